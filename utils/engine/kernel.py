"""Masked attention on a CPU. Unlike PyTorch's, it reads only the keys that are seen, and is fast for few queries.

A block of queries lies across the lanes, and goes through its keys a tile at a time with a running softmax.
A block of few queries is folded: each takes `fold` lanes, which hold as many of its numbers at once.
"""

import math
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numba import literally, njit, prange
from numpy.polynomial import Chebyshev, Polynomial
from numpy.typing import NDArray

from .lanes import LANES, as_exponent, fill, load, maximum, prefetch, store, sum_runs, where

Array = NDArray[Any]
Lanes = Any

_TILE = 64  # keys
_SUMS = 8  # enough independent ones to hide a multiplication's latency
_FOLD_OF_FOUR, _FOLD_OF_EIGHT = LANES // 4, LANES // 8  # for blocks of so many queries
# A polynomial for (2**x - 1) / x, as exact as float32 is.
_SERIES = tuple(Chebyshev.interpolate(lambda x: (2**x - 1) / x, 5, (-0.5, 0.5)).convert(kind=Polynomial).coef[::-1])
_compiled = njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Keys(NamedTuple):
    """Where in a cache the tokens look."""

    slots: Array  # each token's
    first: int
    visible: Array  # [tokens, places from the first on]


class Softmax(NamedTuple):
    """Attention over the keys so far."""

    queries: Array  # [tokens, heads, width]
    scale: float
    outputs: Array  # as the queries
    logsums: Array  # [tokens, heads]: the logarithm of the summed weights


class _Room(NamedTuple):
    """One thread's working memory."""

    queries: Array
    sums: Array  # of weighted values
    tile_sums: Array
    scores: Array
    tile: Array
    highest: Array
    total: Array  # of the weights
    places: Array  # of the keys that the block sees
    viewers: Array  # for each of them, a bit for each lane that sees it


@_compiled
def _exp(exponent: Lanes) -> Lanes:
    """For exponents up to 0. A result too small for a normal float32 is 0."""
    in_twos = maximum(fill(-127), exponent * fill(1 / math.log(2)))
    whole = in_twos + fill(2**23 + 127)  # rounds, and leaves the biased exponent in the last bits
    rest, series = in_twos - (whole - fill(2**23 + 127)), fill(0)
    for coefficient in _SERIES:
        series = series * rest + fill(coefficient)
    return (series * rest + fill(1)) * as_exponent(whole)


@_compiled
def _multiply(
    sums: Array, rows: int, tile: Array, across: int, along: int, factors: Array, depth: int, fold: int
) -> None:
    """sums[row] is the sum of factors[step] * tile[row * across + step * along]."""
    literally(fold)
    for first in range(0, rows, _SUMS):
        a = b = c = d = e = f = g = h = fill(0)
        for step in range(depth):
            factor, at = load(factors, step * LANES, LANES), first * across + step * along
            a = a + factor * load(tile, at, fold)
            b = b + factor * load(tile, at + across, fold)
            c = c + factor * load(tile, at + 2 * across, fold)
            d = d + factor * load(tile, at + 3 * across, fold)
            e = e + factor * load(tile, at + 4 * across, fold)
            f = f + factor * load(tile, at + 5 * across, fold)
            g = g + factor * load(tile, at + 6 * across, fold)
            h = h + factor * load(tile, at + 7 * across, fold)
        for row in range(_SUMS):
            store(sums, (first + row) * LANES, (a, b, c, d, e, f, g, h)[row])


@_compiled
def _read(room: _Room, cached: Array, origin: int, first: int, count: int, ahead: int) -> None:
    """Rows of the cache, as float32. Meanwhile the rows that lie `ahead` of them are sent for."""
    tile, width = room.tile, cached.shape[-1]
    for row in range(count):
        source = origin + room.places[first + row] * width
        if width < LANES:
            for at in range(width):
                store(tile, row * width + at, load(cached, source + at, 1))
        else:
            for step in range(0, width, LANES):
                at = min(step, width - LANES)
                prefetch(cached, source + at + ahead)
                store(tile, row * width + at, load(cached, source + at, LANES))


@_compiled
def _take_in(room: _Room, cached: Array, keys_at: int, seen: int, fold: int) -> None:
    """Add the keys that a block sees to its sums."""
    literally(fold)
    width, to_values, scores = cached.shape[-1], cached.size // 2, room.scores
    steps = -(-width // fold)
    highest, total = load(room.highest, 0, LANES), fill(1)
    for first in range(0, seen, _TILE):
        count, before = min(_TILE, seen - first), highest
        _read(room, cached, keys_at, first, count, to_values)
        _multiply(scores, count, room.tile, width, np.intp(fold), room.queries, steps, fold)
        for key in range(count):
            score = where(room.viewers[first + key], sum_runs(load(scores, key * LANES, LANES), fold), fill(-np.inf))
            store(scores, key * LANES, score)
            highest = maximum(highest, score)
        kept = _exp(before - highest)
        total = total * kept
        for key in range(count):
            weight = _exp(load(scores, key * LANES, LANES) - highest)
            store(scores, key * LANES, weight)
            total = total + weight
        _read(room, cached, keys_at + to_values, first, count, _TILE * width - to_values)
        _multiply(room.tile_sums, steps, room.tile, np.intp(fold), width, scores, count, fold)
        for at in range(0, steps * LANES, LANES):
            store(room.sums, at, load(room.sums, at, LANES) * kept + load(room.tile_sums, at, LANES))
    store(room.highest, 0, highest)
    store(room.total, 0, total)


@_compiled
def _find_keys(room: _Room, visible: Array, start: int, end: int, group: int, fold: int) -> Any:
    """List the keys that any query of a block sees, and give their number."""
    viewers, seen = room.viewers, np.uint64(0)
    viewers.fill(0)
    for token in range(start // group, -(-end // group)):
        low, high = max(start, token * group) - start, min(end, (token + 1) * group) - start
        lanes, sight = np.int32((1 << high * fold) - (1 << low * fold)), visible[token]
        for key in range(len(viewers)):
            viewers[key] |= lanes if sight[key] else 0
    for key in range(len(viewers)):
        room.places[seen], viewers[seen] = key, viewers[key]
        seen += np.uint64(viewers[key] != 0)
    return np.intp(seen)


@_compiled
def _extend_block(softmax: Softmax, cached: Array, keys: Keys, room: _Room, head: int, start: int, end: int) -> None:
    """The queries of a kv head are numbered token by token. Those from `start` to `end` look at one slot."""
    (queries, scale, outputs, logsums), (_, _, heads, capacity, width) = softmax, cached.shape
    group = queries.shape[1] // heads
    fold = _FOLD_OF_FOUR if end - start <= 4 else _FOLD_OF_EIGHT if end - start <= 8 else 1
    shift = int(math.log2(fold))

    def place(query: int, at: int) -> Any:
        return np.uint64((at >> shift) * LANES + (query - start) * fold + (at & (fold - 1)))

    for at in range(0, -(-width // fold) * LANES, LANES):
        store(room.queries, at, fill(0))
    for query in range(start, end):
        token, member = query // group, head * group + query % group
        for at in range(width):
            room.queries[place(query, at)] = queries[token, member, at] * np.float32(scale)
            room.sums[place(query, at)] = outputs[token, member, at]
        for at in range(fold):
            room.highest[place(query, at)] = logsums[token, member]

    seen = _find_keys(room, keys.visible, start, end, group, fold)
    keys_at = ((keys.slots[start // group] * heads + head) * capacity + keys.first) * width
    if fold == 1:  # each branch is compiled for its own constant
        _take_in(room, cached, keys_at, seen, 1)
    elif fold == _FOLD_OF_FOUR:
        _take_in(room, cached, keys_at, seen, _FOLD_OF_FOUR)
    else:
        _take_in(room, cached, keys_at, seen, _FOLD_OF_EIGHT)

    for query in range(start, end):
        token, member = query // group, head * group + query % group
        share = np.float32(1) / room.total[place(query, 0)]
        for at in range(width):
            outputs[token, member, at] = room.sums[place(query, at)] * share
        logsums[token, member] = room.highest[place(query, 0)] - np.log(share)


@_compiled
def _aligned(vectors: int) -> Array:
    """Starting on a cache line, or each load would take two."""
    numbers = np.zeros(vectors * LANES + 16, np.float32)
    return numbers[-np.intp(numbers.ctypes.data) % 64 // 4 :]


@_compiled
def _extend_share(softmax: Softmax, cached: Array, keys: Keys, thread: int, threads: int) -> None:
    """Threads take the blocks in turn."""
    heads, width, slots = cached.shape[2], cached.shape[4], keys.slots
    group, count = softmax.queries.shape[1] // heads, keys.visible.shape[1]
    room = _Room(
        queries=_aligned(width),
        sums=_aligned(width),
        tile_sums=_aligned(width + _SUMS),  # products run on to a whole number of `_SUMS` rows
        scores=_aligned(_TILE),
        tile=_aligned(_TILE * width // LANES + _SUMS),
        highest=_aligned(1),
        total=_aligned(1),
        places=np.empty(count, np.int32),
        viewers=np.empty(count, np.int32),
    )
    turn, queries = 0, len(slots) * group
    for head in range(heads):
        start = np.intp(0)
        while start < queries:
            end = start + 1
            while end < min(queries, start + LANES) and slots[end // group] == slots[start // group]:
                end += 1
            if (turn := turn + 1) % threads == thread:
                _extend_block(softmax, cached, keys, room, head, start, end)
            start = end


@njit(parallel=True)
def extend(softmax: Softmax, cached: Array, keys: Keys, threads: int) -> None:
    """Take a cache's visible keys into a softmax. The cache is [2, slots, kv heads, capacity, width]."""
    (queries, scale, outputs, logsums), (slots, first, visible) = softmax, keys  # a parallel loop takes no such tuples
    finished = 0
    for thread in prange(threads):
        own = Softmax(queries, scale, outputs, logsums)
        _extend_share(own, cached, Keys(slots, first, visible), np.intp(thread), threads)
        finished += 1
    if finished < threads:  # Numba drops an error that is raised on another thread
        raise MemoryError


with suppress(RuntimeError):  # with nowhere to write, each process compiles anew
    extend.enable_caching()
