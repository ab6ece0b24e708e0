"""A linear layer whose weights are laid out in panels, each with an output to a lane.

It fetches the next panel while it multiplies by one. oneDNN does these in turn, and in a step they take about as long.
"""

import numpy as np
import torch
from numba import prange
from torch import Tensor, nn

from ..memory import large_empty
from .arrays import as_array, as_tensor
from .compiling import compiled, parallel_entry_point
from .lanes import LANES, Array, load, store
from .products import PAIRS_BFLOAT16, SUMS, row_starts, sums_of_products


@compiled
def _multiply_by_panel(inputs: Array, panels: Array, panel: int, bias: Array, outputs: Array) -> None:
    (tokens, depth), width = inputs.shape, outputs.shape[1]
    factors, pace = panels[panel], -(-LANES * SUMS // max(tokens, SUMS))
    for first in range(0, tokens, SUMS):
        ahead = (factors.size + first // SUMS * depth * pace, pace)
        sums = sums_of_products(factors, depth, inputs, row_starts(first, tokens, depth), 1, 1, outputs, ahead)
        for row in range(min(SUMS, tokens - first)):
            store(outputs, (first + row) * width + panel * LANES, sums[row] + load(bias, panel * LANES, LANES), LANES)


@parallel_entry_point
def _linear(inputs: Array, panels: Array, bias: Array) -> Array:
    outputs = np.empty((len(inputs), len(bias)), bias.dtype)
    for panel in prange(len(panels)):
        _multiply_by_panel(inputs, panels, np.intp(panel), bias, outputs)
    return outputs


class Panels:
    """The layer's outputs must fill whole panels, and its inputs must be of even width."""

    def __init__(self, layer: nn.Linear) -> None:
        weight = layer.weight.contiguous()
        self._is_paired = PAIRS_BFLOAT16 and weight.dtype == torch.bfloat16
        # torch refuses this view for a weight that starts at an odd place in a larger buffer.
        factors = torch.from_numpy(as_array(weight).view(np.float32)) if self._is_paired else weight
        factors = factors.view(len(weight) // LANES, LANES, -1).mT
        self._panels = as_array(large_empty(factors, *factors.shape).copy_(factors))
        self._bias = as_array(weight.new_zeros(len(weight)) if layer.bias is None else layer.bias.contiguous())

    def __call__(self, inputs: Tensor) -> Tensor:
        inputs = inputs.contiguous()
        rows = as_array(inputs).view(np.float32) if self._is_paired else inputs.float().numpy()
        outputs = _linear(rows.reshape(-1, self._panels.shape[1]), self._panels, self._bias)
        return as_tensor(outputs.reshape(*rows.shape[:-1], len(self._bias)))
