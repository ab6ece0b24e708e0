"""Attention for one block of queries, which lies across the lanes and goes through its keys a tile at a time.

A block of few queries is folded: each takes `fold` lanes, which hold as many of its numbers at once.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import literally
from numpy.polynomial import Chebyshev, Polynomial

from .compiling import allocating, compiled
from .lanes import LANES, Array, Lanes, as_exponent, fill, load, maximum, prefetch, rounded, store, sum_runs, where
from .products import SUMS, as_factor, per_lane, row_starts, sums_of_products

_TILE = 64  # keys
# A polynomial for (2**x - 1) / x, as exact as float32 is.
_SERIES = tuple(Chebyshev.interpolate(lambda x: (2**x - 1) / x, 5, (-0.5, 0.5)).convert(kind=Polynomial).coef[::-1])


class Block(NamedTuple):
    """One thread's working memory."""

    queries: Array  # as factors
    outputs: Array  # over the keys so far
    highest: Array
    total: Array  # of the weights, as a multiple of the highest
    places: Array  # of the keys that the block sees, an even number of them
    viewers: Array  # for each of them, a bit for each lane that sees it
    scores: Array
    tile: Array


@allocating
def _aligned(vectors: int) -> Array:
    """Starting on a cache line, or each load would take two."""
    numbers = np.zeros(vectors * LANES + 16, np.float32)
    return numbers[-np.intp(numbers.ctypes.data) % 64 // 4 :]


@allocating
def new_block(width: int, keys: int) -> Block:
    return Block(
        queries=_aligned(width),
        outputs=_aligned(width),
        highest=_aligned(1),
        total=_aligned(1),
        places=np.empty(keys + 1, np.int32),
        viewers=np.empty(keys + 1, np.int32),
        scores=_aligned(_TILE),
        tile=_aligned(_TILE * width // LANES),
    )


@compiled
def _exp(exponent: Lanes) -> Lanes:
    """For exponents up to 0. A result too small for a normal float32 is 0."""
    in_twos = maximum(fill(-127), exponent * fill(1 / math.log(2)))
    whole = in_twos + fill(2**23 + 127)  # rounds, and leaves the biased exponent in the last bits
    rest, series = in_twos - (whole - fill(2**23 + 127)), fill(0)
    for coefficient in _SERIES:
        series = series * rest + fill(coefficient)
    return (series * rest + fill(1)) * as_exponent(whole)


@compiled
def _read(tile: Array, row: int, count: int, cached: Array, first: int, second: int, ahead: int) -> None:
    """Fill a row with factors from two places in the cache. Meanwhile what lies `ahead` of them is sent for."""
    if count < LANES:
        for at in range(count):
            factor = as_factor(load(cached, first + at, 1), load(cached, second + at, 1), cached)
            store(tile, row * count + at, factor, 1)
    else:
        for step in range(0, count, LANES):
            at = min(step, count - LANES)
            prefetch(cached, first + at + ahead)
            if per_lane(cached) == 2:
                prefetch(cached, second + at + ahead)
            factor = as_factor(load(cached, first + at, LANES), load(cached, second + at, LANES), cached)
            store(tile, row * count + at, factor, LANES)


@compiled
def _score(block: Block, cached: Array, keys_at: int, first: int, count: int, scale: float, fold: int) -> None:
    """In pairs, a key's first half goes with its second."""
    literally(fold)
    width, highest = cached.shape[-1], load(block.highest, 0, LANES)
    depth = width // per_lane(cached)
    for key in range(0, count, SUMS):  # reading a few at a time keeps memory busy during the products
        for row in range(min(SUMS, count - key)):
            at = keys_at + block.places[first + key + row] * width
            _read(block.tile, key + row, depth, cached, at, at + width - depth, cached.size // 2)
        starts, idle = row_starts(key, count, depth), (block.queries, 0, 0)
        sums = sums_of_products(block.queries, depth // fold, block.tile, starts, np.intp(fold), fold, cached, idle)
        for row in range(SUMS):
            if key + row < count:
                score = where(block.viewers[first + key + row], sum_runs(sums[row], fold) * fill(scale), fill(-np.inf))
                store(block.scores, (key + row) * LANES, score, LANES)
                highest = maximum(highest, score)
    store(block.highest, 0, highest, LANES)


@compiled
def _add_values(block: Block, cached: Array, values_at: int, first: int, count: int, kept: Lanes, fold: int) -> None:
    """In pairs, a value goes with the next, and their weights are rounded, as in PyTorch's attention."""
    literally(fold)
    width, together, scores, places = cached.shape[-1], per_lane(cached), block.scores, block.places
    highest, total = load(block.highest, 0, LANES), load(block.total, 0, LANES) * kept
    for row in range(count // together):
        key, partner = row * together, (row + 1) * together - 1
        weight, other = _exp(load(scores, key * LANES, LANES) - highest), fill(0)
        if together == 2:
            weight = rounded(weight, cached)
            other = rounded(_exp(load(scores, partner * LANES, LANES) - highest), cached)
        total = total + (weight + other)
        store(scores, row * LANES, as_factor(weight, other, cached), LANES)
        at, also_at = values_at + places[first + key] * width, values_at + places[first + partner] * width
        _read(block.tile, row, width, cached, at, also_at, _TILE * width - cached.size // 2)
    store(block.total, 0, total, LANES)
    for step in range(0, width // fold, SUMS):
        starts = row_starts(step, width // fold, np.intp(fold))
        sums = sums_of_products(scores, count // together, block.tile, starts, width, fold, cached, (scores, 0, 0))
        for row in range(SUMS):
            if step + row < width // fold:
                at = (step + row) * LANES
                store(block.outputs, at, load(block.outputs, at, LANES) * kept + sums[row], LANES)


@compiled
def take_in(block: Block, cached: Array, keys_at: int, seen: int, scale: float, fold: int) -> None:
    """Go on with a running softmax, whose weights so far sum to the exponential of `highest`."""
    literally(fold)
    store(block.total, 0, fill(1), LANES)
    for first in range(0, seen, _TILE):
        count, before = min(_TILE, seen - first), load(block.highest, 0, LANES)
        _score(block, cached, keys_at, first, count, scale, fold)
        kept = _exp(before - load(block.highest, 0, LANES))
        _add_values(block, cached, keys_at + cached.size // 2, first, count, kept, fold)
    for at in range(0, cached.shape[-1] // fold * LANES, LANES):
        store(block.outputs, at, load(block.outputs, at, LANES) / load(block.total, 0, LANES), LANES)
