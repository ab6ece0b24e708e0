"""Walk sorted token sequences as a tree, computing each distinct prefix once.

Sorted sequences visit their tree depth first, so only one root-to-leaf path of keys and values has
to be kept. The new tokens go through the model in packs, each token masked to its own ancestors.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .attention import Call, additive_mask
from .cpu.attention import Keys, attend_on_cpu
from .runner import Ids, Runner, without_nan

NO_IDS: Ids = np.empty(0, dtype=np.int64)


def tree_order(sequence: Ids) -> bytes:
    """A sort key that puts sequences with a common prefix side by side."""
    return sequence.tobytes()


def common_length(first: Ids, second: Ids) -> int:
    length = min(len(first), len(second))
    differences = np.flatnonzero(first[:length] != second[:length])
    return int(differences[0]) if len(differences) else length


def shared_lengths(sequences: Sequence[Ids], before: Ids = NO_IDS) -> list[int]:
    """How many tokens each sequence has in common with the one before it."""
    return list(map(common_length, [before, *sequences], sequences))


@dataclass
class Pack:
    """New tokens for one forward pass. In the cache they follow `base` tokens of the path."""

    cache: "PathCache"
    base: int
    size: int = 0
    runs: list[tuple[Ids, Ids]] = field(default_factory=list)  # tokens, and their ancestors' places
    finished: list[tuple[int, Ids]] = field(default_factory=list)  # a sequence, and its tokens' places
    _masks: dict[int | None, Tensor] = field(default_factory=dict)  # by window

    def logits(self, wanted: Sequence[int] | Ids) -> Tensor:
        tokens = np.concatenate([tokens for tokens, _ in self.runs])
        attend = self._attend_by_kernel if self.cache.runner.uses_kernel else self._attend_by_torch
        return without_nan(self.cache.runner.logits(tokens, self._positions, attend, wanted))

    @cached_property
    def _positions(self) -> Ids:
        return np.concatenate([len(above) + np.arange(len(tokens)) for tokens, above in self.runs])

    @cached_property
    def _visible(self) -> Tensor:
        """A run's tokens see its ancestors and, causally, each other."""
        seen = np.zeros((len(self.runs), self.base + self.size), dtype=bool)
        start = self.base
        for row, (tokens, above) in zip(seen, self.runs, strict=True):
            row[above] = row[start : start + len(tokens)] = True
            start += len(tokens)
        runner = self.cache.runner
        run_of_token = np.repeat(np.arange(len(self.runs)), [len(tokens) for tokens, _ in self.runs])
        return torch.from_numpy(seen).to(runner.device)[runner.on_device(run_of_token)].tril(self.base)

    def _within(self, window: int | None) -> Tensor:
        """What is visible of the last keys, as far back as any token's window reaches."""
        if not window:
            return self._visible
        first = min(max(0, int(self._positions.min()) - window + 1), self.base)
        positions = self.cache.runner.on_device(np.concatenate([np.arange(first, self.base), self._positions]))
        return self._visible[:, first:] & (positions > positions[-self.size :, None] - window)

    def _attend_by_kernel(self, call: Call) -> Tensor:
        if (visible := self._masks.get(call.window)) is None:
            visible = self._masks[call.window] = self._within(call.window)
        end = self.base + self.size
        keys = Keys(np.zeros(self.size, np.int64), end - visible.shape[1], visible.numpy())
        return attend_on_cpu(call, self.cache.layer(call)[:, None], np.arange(self.base, end), keys)

    def _attend_by_torch(self, call: Call) -> Tensor:
        new, stored, end = call.keys_and_values(), self.cache.layer(call), self.base + self.size
        stored[:, :, self.base : end] = new
        if self.base == 0 and len(self.runs) == 1 and end <= (call.window or end) and call.has_plain_softmax:
            return _attend_fused(call, new, mask=None)
        if (mask := self._masks.get(call.window)) is None:
            mask = self._masks[call.window] = additive_mask(~self._within(call.window), stored.dtype)
        attend = _attend_fused if call.has_plain_softmax else _attend_stepwise
        return attend(call, stored[:, :, end - mask.shape[1] : end], mask)


def _attend_fused(call: Call, cached: Tensor, mask: Tensor | None) -> Tensor:
    queries = call.grouped_queries()
    keys, values = cached[:, :, None].expand(-1, -1, queries.shape[1], -1, -1)
    return call.answer(
        functional.scaled_dot_product_attention(queries, keys, values, mask, is_causal=mask is None, scale=call.scale)
    )


def _attend_stepwise(call: Call, cached: Tensor, mask: Tensor) -> Tensor:
    queries = call.grouped_queries()
    scores = (queries.flatten(1, 2) @ cached[0].mT).mul_(call.scale).view(*queries.shape[:3], -1)
    return call.answer((call.weights(scores, mask).flatten(1, 2) @ cached[1]).view(queries.shape))


class PathCache:
    """Keys and values of the last sequence walked, and of the pack in flight."""

    def __init__(self, runner: Runner, pack_tokens: int) -> None:
        self.runner = runner
        self.layers: list[Tensor] = []  # [2, kv heads, capacity, width]
        self.path = NO_IDS
        self._pack_tokens = pack_tokens
        self._capacity = 0

    def layer(self, call: Call) -> Tensor:
        if call.layer == len(self.layers):
            like = call.keys_and_values()
            self.layers.append(like.new_empty(2, like.shape[1], self._capacity, like.shape[3]))
        return self.layers[call.layer]

    def packs(self, sequences: Sequence[Ids], shared: Sequence[int]) -> Iterator[Pack]:
        """Each must be run before the next is asked for. `shared` counts the tokens not to compute."""
        self._reserve(max(map(len, sequences)) + self._pack_tokens)
        places = np.arange(len(self.path))
        pack: Pack | None = None
        for number, (sequence, done) in enumerate(zip(sequences, shared, strict=True)):
            places = places[:done]
            while done < len(sequence):
                if pack is None or pack.size == self._pack_tokens:
                    if pack is not None:
                        yield pack
                    places = self._compact(places)
                    pack = Pack(self, base=done)
                tokens = sequence[done : done + self._pack_tokens - pack.size]
                pack.runs.append((tokens, places))
                places = np.concatenate([places, pack.base + pack.size + np.arange(len(tokens))])
                pack.size += len(tokens)
                done += len(tokens)
            if pack is not None:
                pack.finished.append((number, places))
        if pack is not None:
            yield pack
        self._compact(places)
        self.path = sequences[-1]

    def _compact(self, places: Ids) -> Ids:
        """Move a path's tokens to the front of the cache."""
        in_order = np.arange(len(places))
        if (settled := common_length(places, in_order)) < len(places):
            moved = self.runner.on_device(places[settled:])
            for stored in self.layers:
                stored[:, :, settled : len(places)] = stored.index_select(2, moved)
        return in_order

    def _reserve(self, capacity: int) -> None:
        if capacity > self._capacity:
            for index, stored in enumerate(self.layers):
                self.layers[index] = functional.pad(stored, (0, 0, 0, capacity - self._capacity))
            self._capacity = capacity
