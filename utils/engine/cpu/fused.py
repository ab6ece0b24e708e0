"""Norms and rotary embeddings on a CPU, each in one pass over its numbers where transformers makes eight or ten.

In half precision they round wherever transformers does. Each gives None for inputs that it does not cover.
"""

from typing import Any

import numpy as np
from torch import Tensor, nn

from .arrays import as_array, as_tensor, by_token
from .compiling import entry_point
from .lanes import LANES, Array, fill, first_lane, load, rounded, store, sum_runs


@entry_point
def _normalise(inputs: Array, weight: Array, epsilon: float) -> Array:
    outputs, width = np.empty_like(inputs), len(weight)
    for row in range(0, inputs.size, width):
        squares = fill(0)
        for at in range(row, row + width, LANES):
            squares = squares + load(inputs, at, LANES) * load(inputs, at, LANES)
        share = fill(1 / np.sqrt(first_lane(sum_runs(squares, LANES)) / width + epsilon))
        for at in range(0, width, LANES):
            unit = rounded(load(inputs, row + at, LANES) * share, inputs)
            store(outputs, row + at, unit * load(weight, at, LANES), LANES)
    return outputs


def rms_norm(layer: Any, inputs: Tensor, *extras: Any) -> Tensor | None:
    weight, epsilon = getattr(layer, "weight", None), getattr(layer, "variance_epsilon", None)
    if extras or epsilon is None or type(weight) is not nn.Parameter:
        return None
    if weight.dtype != inputs.dtype or weight.shape != inputs.shape[-1:] or weight.shape[0] % LANES:
        return None
    return as_tensor(_normalise(as_array(inputs.contiguous()), as_array(weight.contiguous()), epsilon))


@entry_point
def _rotate(inputs: Array, cosines: Array, sines: Array) -> Array:
    outputs, (tokens, heads, width) = np.empty_like(inputs), inputs.shape
    for token in range(tokens):
        for head in range(heads):
            row, angles = (token * heads + head) * width, token * width
            for at in range(0, width, LANES):
                partner, sign = (at + width // 2, -1) if at < width // 2 else (at - width // 2, 1)
                own = rounded(load(inputs, row + at, LANES) * load(cosines, angles + at, LANES), inputs)
                other = rounded(load(inputs, row + partner, LANES) * load(sines, angles + at, LANES), inputs)
                store(outputs, row + at, own + fill(sign) * other, LANES)
    return outputs


def rotary(_: Any, queries: Tensor, keys: Tensor, *angles: Any) -> tuple[Tensor, ...] | None:
    """The angles' cosines and sines are [1, tokens, width]."""
    shape, parts = (1, *queries.shape[2:]), (queries, keys, *angles)
    if len(angles) != 2 or len(shape) != 3 or shape[2] % (2 * LANES):
        return None
    if any(part.dtype != queries.dtype or (part.shape[0], *part.shape[-2:]) != shape for part in parts):
        return None
    cosines, sines = (as_array(part.contiguous()) for part in angles)
    return tuple(as_tensor(_rotate(by_token(part), cosines, sines).swapaxes(0, 1)[None]) for part in (queries, keys))
