"""A linear layer whose weights are laid out in panels, each with an output to a lane.

It fetches the next panel while it multiplies by one. oneDNN does these in turn, and in a step they take about as long.
"""

import numpy as np
import torch
from numba import prange
from torch import Tensor

from ..memory import aligned_empty
from .arrays import KERNEL_DTYPES, as_array, as_tensor
from .compiling import compiled, parallel_entry_point
from .lanes import LANES, SQUARE, Array, load, prefetch, store, transpose
from .products import PAIRS_BFLOAT16, SUMS, row_starts, sums_of_products


@compiled
def _from_columns(columns: Array, first: int, panel: Array) -> None:
    for step in range(len(panel)):
        at = step * columns.shape[1] + first
        prefetch(columns, at + 2 * LANES)
        store(panel, step * LANES, load(columns, at, LANES), LANES)


@compiled
def _from_rows(rows: Array, panel: Array) -> None:
    depth = len(panel)
    for lane in range(0, LANES, SQUARE):
        for step in range(0, depth, SQUARE):
            transpose(rows, lane * depth + step, depth, panel, step * LANES + lane)


@compiled
def _multiply(inputs: Array, panel: Array, source: Array, column: int, bias: Array, outputs: Array) -> None:
    """Meanwhile what lies after `source` is sent for, since the next panel comes from there."""
    (tokens, depth), width = inputs.shape, outputs.shape[1]
    pace = -(-LANES * SUMS // max(tokens, SUMS))
    for first in range(0, tokens, SUMS):
        ahead = (source, source.size + first // SUMS * depth * pace, pace)
        sums = sums_of_products(panel, depth, inputs, row_starts(first, tokens, depth), 1, 1, outputs, ahead)
        for row in range(min(SUMS, tokens - first)):
            store(outputs, (first + row) * width + column, sums[row] + load(bias, column, LANES), LANES)


@parallel_entry_point
def _linear(inputs: Array, weight: Array, panels: Array, bias: Array, is_transposed: bool, threads: int) -> Array:
    """`weight` is empty if `panels` holds it already. With room for only one panel each, threads reuse theirs."""
    outputs, count = np.empty((len(inputs), len(bias)), bias.dtype), -(-len(bias) // LANES)
    for share in prange(threads):
        thread = np.intp(share)
        for number in range(count * thread // threads, count * (thread + 1) // threads):
            first = min(number * LANES, len(bias) - LANES)  # the last panel may overlap the one before
            source = panel = panels[number if len(panels) == count else thread]
            if len(weight) and is_transposed:
                _from_columns(weight, first, panel)
            elif len(weight):
                source = weight[first : first + LANES]
                _from_rows(source, panel)
            _multiply(inputs, panel, source, first, bias, outputs)
    return outputs


def _is_paired(weight: Tensor) -> bool:
    return PAIRS_BFLOAT16 and weight.dtype == torch.bfloat16


def fits_panels(weight: Tensor) -> bool:
    """A pair's two numbers must lie side by side."""
    outputs, inputs = weight.shape
    is_dense = weight.is_contiguous() or (weight.T.is_contiguous() and not _is_paired(weight))
    return weight.dtype in KERNEL_DTYPES and is_dense and outputs >= LANES and inputs % (2 * SQUARE) == 0


class Panels:
    """A panel is laid out just before its use. With `keeps`, all stay, as a second copy of the weights."""

    def __init__(self, weight: Tensor, bias: Tensor | None, *, keeps: bool) -> None:
        self._keeps, self._is_paired, self._is_transposed = keeps, _is_paired(weight), not weight.is_contiguous()
        factors = as_array(weight).view(np.float32) if self._is_paired else as_array(weight)
        self._weight, self._depth = factors.T if self._is_transposed else factors, factors.shape[1]
        self._kept: Array | None = None
        self._bias = as_array(weight.new_zeros(len(weight)) if bias is None else bias.contiguous())

    def __call__(self, inputs: Tensor) -> Tensor:
        inputs, threads = inputs.contiguous(), torch.get_num_threads()
        rows = as_array(inputs).view(np.float32) if self._is_paired else inputs.float().numpy()
        if (panels := self._kept) is None:
            count = -(-len(self._bias) // LANES) if self._keeps else threads
            panels = aligned_empty(self._weight.dtype, count, self._depth, LANES)
        flat = rows.reshape(-1, self._depth)
        outputs = _linear(flat, self._weight, panels, self._bias, self._is_transposed, threads)
        if self._keeps:
            self._weight, self._kept = self._weight[:0], panels
        return as_tensor(outputs.reshape(*rows.shape[:-1], len(self._bias)))
