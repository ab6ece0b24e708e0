"""Keys and values of the rows being generated: one shared prefix, and a slot per row for the rest."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor

from .memory import large_empty
from .replay import Stepper
from .runner import Ids, Runner, without_nan
from .step import Feed, step_logits
from .tree import PathCache


class DecodeCache:
    """Rows fill the first slots with no gaps, so a step works on views and copies nothing."""

    def __init__(self, path: PathCache, prefix_length: int, tokens: int) -> None:
        """Room for `tokens` is set aside once and cut into slots as needed, so memory does not fragment."""
        self._path = path  # every row starts with the prefix, so it stays at the front of the path
        self._runner = path.runner
        self._tokens = tokens
        self.prefix_length = prefix_length
        self._prefix: list[Tensor] = []
        self._buffers: list[Tensor] = []  # [2 * tokens, kv heads, width]
        self._layers: list[Tensor] = []  # views of them: [2, slots, kv heads, capacity, width]
        self.slots = self.capacity = 0
        self.lengths: list[int] = []
        self._stepper: Stepper | None = None

    def resize(self, slots: int, capacity: int) -> None:
        rows, used = len(self.lengths), max(self.lengths, default=0)
        self.slots, self.capacity, self._stepper = slots, capacity, None
        for index, old in enumerate(self._layers):
            kept = old[:, :rows, :, :used].clone()
            self._layers[index] = self._cut_into_slots(index)
            self._layers[index][:, :rows, :, :used] = kept

    def _cut_into_slots(self, index: int) -> Tensor:
        """Zeroed where hidden keys are read, since a masked NaN would still spread."""
        room, heads, width = self._buffers[index].shape
        needed = self.slots * self.capacity
        if 2 * needed > room:
            self._buffers[index] = large_empty(self._buffers[index], 2 * max(needed, self._tokens), heads, width)
        slots = self._buffers[index][: 2 * needed].view(2, self.slots, heads, self.capacity, width)
        return slots if self._runner.uses_kernel else slots.zero_()

    def add(self, rows: Sequence[Ids]) -> None:
        """Give slots to rows that the path cache holds at these places."""
        if not self._layers:
            for index, stored in enumerate(self._path.layers):
                self._prefix.append(stored[:, :, : self.prefix_length].clone(memory_format=torch.contiguous_format))
                self._buffers.append(stored.new_empty(0, stored.shape[1], stored.shape[3]))
                self._layers.append(self._cut_into_slots(index))
        own = [places[self.prefix_length :] for places in rows]
        lengths = [len(places) for places in own]
        source = self._runner.on_device(np.concatenate(own))
        slot = self._runner.on_device(np.repeat(len(self.lengths) + np.arange(len(own)), lengths))
        position = self._runner.on_device(np.concatenate([np.arange(length) for length in lengths]))
        for stored, layer in zip(self._path.layers, self._layers, strict=True):
            layer[:, slot, :, position] = stored.index_select(2, source).permute(2, 0, 1, 3)
        self.lengths += lengths

    def keep(self, kept: Sequence[int]) -> list[int]:
        """Free the other slots by moving the last rows into them. Returns each slot's former number."""
        staying = set(kept)
        movers = [slot for slot in kept if slot >= len(kept)]
        holes = [slot for slot in range(len(kept)) if slot not in staying]
        former = list(range(len(kept)))
        for hole, mover in zip(holes, movers, strict=True):
            former[hole] = mover
        if movers:
            used = max(self.lengths[mover] for mover in movers)
            target, source = self._runner.on_device(holes), self._runner.on_device(movers)
            for layer in self._layers:
                layer[:, target, :, :used] = layer[:, source, :, :used]
        self.lengths = [self.lengths[slot] for slot in former]
        return former

    def step(self, runs: Sequence[Sequence[int]]) -> Tensor:
        """Feed each row its next tokens. The logits last until the next step.

        The caller adds to `lengths` the tokens that it keeps.
        """
        runner, prefix, layers = self._runner, tuple(self._prefix), tuple(self._layers)
        if runner.uses_kernel:
            slots = [slot for slot, run in enumerate(runs) for _ in run]
            places = [self.lengths[slot] + depth for slot, run in enumerate(runs) for depth in range(len(run))]
            feed = Feed(runner.on_device(np.concatenate(runs)), runner.on_device(slots), runner.on_device(places))
            return without_nan(step_logits(runner, prefix, layers, feed, max(places) + 1))
        if self._stepper is None:
            self._stepper = Stepper(runner, partial(_one_token_a_row, runner, prefix, layers), self.capacity)
        return without_nan(self._stepper([token for (token,) in runs], self.lengths))


def _one_token_a_row(
    runner: Runner, prefix: Sequence[Tensor], layers: Sequence[Tensor], inputs: Tensor, span: int
) -> Tensor:
    tokens, lengths = inputs
    slots = torch.arange(len(tokens), device=runner.device)
    return step_logits(runner, prefix, layers, Feed(tokens, slots, lengths), span)
