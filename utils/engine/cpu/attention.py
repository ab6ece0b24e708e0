"""Masked attention on a CPU. Unlike PyTorch's, it reads only the keys that are seen, and is fast for few queries."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numba import literally, prange
from torch import Tensor

from ..attention import Call
from .arrays import as_array, by_token
from .compiling import allocating, compiled, entry_point, parallel_entry_point
from .lanes import LANES, Array, fill, load, store
from .products import as_factor, per_lane
from .softmax import Block, new_block, take_in

_FOLD_OF_FOUR, _FOLD_OF_EIGHT = LANES // 4, LANES // 8  # for blocks of so many queries
_NOTHING_YET = -1e30  # a logarithm; -inf would give NaN when it is taken from itself


class Keys(NamedTuple):
    """Where in a cache the tokens look."""

    slots: Array  # each token's
    first: int
    visible: Array  # [tokens, places from the first on]


class _Softmax(NamedTuple):
    """Attention over the keys so far."""

    queries: Array  # [tokens, heads, width]
    scale: float
    outputs: Array  # as the queries, in float32
    logsums: Array  # [tokens, heads]: the logarithm of the summed weights


@compiled
def _find_keys(block: Block, visible: Array, start: int, end: int, group: int, fold: int) -> Any:
    """List the keys that any query of a block sees, and give their number."""
    places, viewers, seen = block.places, block.viewers, np.uint64(0)
    viewers.fill(0)
    for token in range(start // group, -(-end // group)):
        low, high = max(start, token * group) - start, min(end, (token + 1) * group) - start
        lanes, sight = np.int32((1 << high * fold) - (1 << low * fold)), visible[token]
        for key in range(len(sight)):
            viewers[key] |= lanes if sight[key] else 0
    for key in range(visible.shape[1]):
        places[seen], viewers[seen] = key, viewers[key]
        seen += np.uint64(viewers[key] != 0)
    places[seen], viewers[seen] = places[0], 0  # makes an odd number even
    return np.intp(seen) + np.intp(seen) % 2


@compiled
def _extend_block(
    softmax: _Softmax, cached: Array, keys: Keys, block: Block, head: int, start: int, end: int, fold: int
) -> None:
    """The queries of a kv head are numbered token by token. Those from `start` to `end` look at one slot."""
    literally(fold)
    (queries, scale, outputs, logsums), (_, _, heads, capacity, width) = softmax, cached.shape
    group, depth = queries.shape[1] // heads, width // per_lane(cached)

    def row_and_lane(query: int) -> tuple[int, int]:
        return (query // group * heads + head) * group + query % group, (query - start) * fold

    for query in range(start, end):
        row, lane = row_and_lane(query)
        store(block.highest, lane, load(logsums, row, 1), fold)
        for step in range(depth // fold):
            at = row * width + step * fold
            factor = as_factor(load(queries, at, fold), load(queries, at + width - depth, fold), cached)
            store(block.queries, step * LANES + lane, factor, fold)
        for step in range(width // fold):
            store(block.outputs, step * LANES + lane, load(outputs, row * width + step * fold, fold), fold)

    keys_at = ((keys.slots[start // group] * heads + head) * capacity + keys.first) * width
    take_in(block, cached, keys_at, _find_keys(block, keys.visible, start, end, group, np.intp(fold)), scale, fold)

    for query in range(start, end):
        row, lane = row_and_lane(query)
        store(logsums, row, fill(block.highest[lane] + np.log(block.total[lane])), 1)
        for step in range(width // fold):
            store(outputs, row * width + step * fold, load(block.outputs, step * LANES + lane, fold), fold)


@allocating
def _extend_share(softmax: _Softmax, cached: Array, keys: Keys, thread: int, threads: int) -> None:
    """Threads take the blocks in turn."""
    heads, width, slots = cached.shape[2], cached.shape[4], keys.slots
    group, depth = softmax.queries.shape[1] // heads, width // per_lane(cached)
    block, turn, queries = new_block(width, keys.visible.shape[1]), 0, len(slots) * group
    for head in range(heads):
        end = np.intp(0)
        while end < queries:
            start, end = end, end + 1
            while end < min(queries, start + LANES) and slots[end // group] == slots[start // group]:
                end += 1
            if (turn := turn + 1) % threads != thread:
                continue
            if end - start <= 4 and depth % _FOLD_OF_FOUR == 0:  # each branch is compiled for its own constant
                _extend_block(softmax, cached, keys, block, head, start, end, _FOLD_OF_FOUR)
            elif end - start <= 8 and depth % _FOLD_OF_EIGHT == 0:
                _extend_block(softmax, cached, keys, block, head, start, end, _FOLD_OF_EIGHT)
            else:
                _extend_block(softmax, cached, keys, block, head, start, end, 1)


@parallel_entry_point
def _extend(softmax: _Softmax, cached: Array, keys: Keys, threads: int) -> None:
    """Take a cache's visible keys into a softmax."""
    (queries, scale, outputs, logsums), (slots, first, visible) = softmax, keys  # a parallel loop takes no such tuples
    finished = 0
    for thread in prange(threads):
        own = _Softmax(queries, scale, outputs, logsums)
        _extend_share(own, cached, Keys(slots, first, visible), np.intp(thread), threads)
        finished += 1
    if finished < threads:  # Numba drops an error that is raised on another thread
        raise MemoryError


@entry_point
def _store(cached: Array, slots: Array, places: Array, *halves: Array) -> None:
    for half, new in enumerate(halves):
        for token, head in np.ndindex(new.shape[:2]):
            source, target = new[token, head], cached[half, slots[token], head, places[token]]
            for at in range(len(source)):
                target[at] = source[at]


def attend_on_cpu(call: Call, cached: Tensor, places: Array, keys: Keys, *others: tuple[Tensor, Keys]) -> Tensor:
    """Store the call's keys and values at their places, then take one softmax over this cache and any others.

    A cache is [2, slots, kv heads, capacity, width], and the width is even.
    """
    queries, *new = (by_token(part.to(cached.dtype)) for part in (call.queries, call.keys, call.values))
    if len(queries) != len(places) or any(part.shape != (len(places), *cached.shape[2::2]) for part in new):
        raise ValueError("its attention's inputs do not fit the cache")  # the kernel checks no bounds
    _store(as_array(cached), keys.slots, places, *new)
    logsums = np.empty(queries.shape[:2], np.float32)
    logsums[:] = _NOTHING_YET if call.sinks is None else call.sinks.detach().float().numpy()
    softmax = _Softmax(queries, float(call.scale), np.zeros(queries.shape, np.float32), logsums)
    for stored, its_keys in ((cached, keys), *others):
        _extend(softmax, as_array(stored), its_keys, torch.get_num_threads())
    return torch.from_numpy(softmax.outputs[None]).to(call.queries.dtype)
