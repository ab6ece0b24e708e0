"""Keys and values of the rows being generated: one shared prefix, and a slot per row for the rest."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .replay import Stepper
from .runner import Ids, Runner, without_nan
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
        self._buffers: list[Tensor] = []  # [2, tokens, kv heads, width]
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
        """Zeroed, since a masked NaN would still spread."""
        _, room, heads, width = self._buffers[index].shape
        needed = self.slots * self.capacity
        if needed > room:
            self._buffers[index] = self._buffers[index].new_empty(2, max(needed, self._tokens), heads, width)
        return self._buffers[index][:, :needed].view(2, self.slots, heads, self.capacity, width).zero_()

    def add(self, rows: Sequence[Ids]) -> None:
        """Give slots to rows that the path cache holds at these places."""
        if not self._layers:
            for index, stored in enumerate(self._path.layers):
                # Scores split in two are not fused, and half precision would round them.
                dtype = torch.float32 if self.prefix_length else stored.dtype
                self._prefix.append(stored[:, :, : self.prefix_length].to(dtype, copy=True))
                self._buffers.append(stored.new_empty(2, 0, stored.shape[1], stored.shape[3], dtype=dtype))
                self._layers.append(self._cut_into_slots(index))
        own = [places[self.prefix_length :] for places in rows]
        lengths = [len(places) for places in own]
        source = self._runner.on_device(np.concatenate(own))
        slot = self._runner.on_device(np.repeat(len(self.lengths) + np.arange(len(own)), lengths))
        position = self._runner.on_device(np.concatenate([np.arange(length) for length in lengths]))
        for stored, layer in zip(self._path.layers, self._layers, strict=True):
            layer[:, slot, :, position] = stored.permute(2, 0, 1, 3)[source].to(layer.dtype)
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

    def step(self, tokens: Sequence[int]) -> Tensor:
        """Feed each row its next token. The logits last until the next step."""
        if self._stepper is None:
            forward = partial(_forward, self._runner, tuple(self._prefix), tuple(self._layers))
            self._stepper = Stepper(self._runner, forward, self.capacity)
        logits = without_nan(self._stepper(tokens, self.lengths))
        self.lengths = [length + 1 for length in self.lengths]
        return logits


def _forward(runner: Runner, prefix: Sequence[Tensor], layers: Sequence[Tensor], inputs: Tensor, span: int) -> Tensor:
    """One step, all on the device, so that it can be recorded."""
    tokens, lengths = inputs
    rows, prefix_length = len(tokens), prefix[0].shape[2]
    slots = torch.arange(rows, device=runner.device)
    is_past_end = torch.arange(span, device=runner.device) > lengths[:, None, None, None]
    mask = torch.zeros_like(is_past_end, dtype=layers[0].dtype).masked_fill_(is_past_end, -torch.inf)

    def attend(index: int, queries: Tensor, new: Tensor, scale: float) -> Tensor:
        layer = layers[index]
        layer[:, slots, :, lengths] = new.permute(2, 0, 1, 3).to(layer.dtype)
        keys, values = layer[:, :rows, :, :span]
        by_row = queries.permute(2, 0, 1, 3)  # a group's heads stand in for a sequence of queries
        if prefix_length:
            with torch.autocast(runner.device.type, enabled=False):
                output = _attend_with_prefix(by_row.float() * scale, prefix[index], keys, values, mask)
        else:
            output = functional.scaled_dot_product_attention(by_row, keys, values, mask, scale=scale)
        return output.permute(1, 2, 0, 3).to(queries.dtype)

    return runner.logits(tokens, prefix_length + lengths, attend, slots)


def _attend_with_prefix(queries: Tensor, prefix: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """One softmax over both parts. The prefix is read once for all rows."""
    rows, heads, group, width = queries.shape
    length = prefix.shape[2]
    on_prefix = queries.transpose(0, 1).reshape(heads, rows * group, width) @ prefix[0].mT
    on_own = (queries @ keys.mT).add_(mask).transpose(0, 1)
    weights = torch.cat([on_prefix.view(heads, rows, group, length), on_own], -1).softmax(-1)
    from_prefix = weights[..., :length].flatten(1, 2) @ prefix[1]
    from_own = weights[..., length:].transpose(0, 1) @ values
    return from_own.add_(from_prefix.view(heads, rows, group, width).transpose(0, 1))
