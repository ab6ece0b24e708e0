"""The inner loop of every matrix product here. Where the processor gains by it, bfloat16 is multiplied in pairs."""

from typing import Any

from llvmlite import ir
from numba import literally, types
from numba.core import cgutils
from numba.extending import intrinsic

from .compiling import compiled
from .lanes import FEATURES, LANES, LANES_TYPE, Array, Lanes, fill, load, picked, prefetch

Pace = tuple[Array, int, int]  # what to send for: an array, a first place in it, and the distance to each next
SUMS = 8 if "+avx512f" in FEATURES else 6  # enough to hide a multiplication's latency, and they fit in the registers
# Twice float32's rate on AMD's processors, which alone have SSE4a. Intel's have not been measured.
PAIRS_BFLOAT16 = "+avx512bf16" in FEATURES and "+sse4a" in FEATURES
_WORDS = ir.VectorType(ir.IntType(32), LANES)


def _is_paired(array: Any) -> bool:
    return PAIRS_BFLOAT16 and array.dtype == types.int16


@intrinsic
def per_lane(_: Any, like: Any) -> Any:
    """How many numbers of this array's kind a factor holds in a lane."""
    return types.intp(like), lambda context, *_: context.get_constant(types.intp, 1 + _is_paired(like))


@intrinsic
def as_factor(_: Any, first: Any, second: Any, like: Any) -> Any:
    """From numbers that the array could hold. With one to a lane, the second is left out."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        if not _is_paired(like):
            return given[0]
        low, high = (builder.bitcast(lanes, _WORDS) for lanes in given[:2])
        return builder.bitcast(builder.or_(builder.lshr(low, _WORDS(16)), high), given[0].type)

    return LANES_TYPE(LANES_TYPE, LANES_TYPE, like), emit


@intrinsic
def _add_product(_: Any, total: Any, left: Any, right: Any, like: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        if not _is_paired(like):
            return builder.fadd(given[0], builder.fmul(*given[1:3], flags=["contract"]), flags=["contract"])
        floats, pairs = ir.VectorType(ir.FloatType(), 16), ir.VectorType(ir.IntType(32), 16)
        kind, halves = ir.FunctionType(floats, [floats, pairs, pairs]), []
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx512bf16.dpbf16ps.512")
        for register in (range(16), range(16, 32)):
            parts = (picked(builder, lanes, register) for lanes in given[:3])
            halves.append(builder.call(function, list(map(builder.bitcast, parts, kind.args))))
        return builder.shuffle_vector(*halves, _WORDS(list(range(LANES))))

    return LANES_TYPE(LANES_TYPE, LANES_TYPE, LANES_TYPE, like), emit


@compiled
def row_starts(first: int, rows: int, across: int) -> tuple[int, ...]:
    """Of the rows that are summed together. The last row fills up their number."""

    def at(row: int) -> int:
        return min(first + row, rows - 1) * across

    return at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)


@compiled
def sums_of_products(
    factors: Array, depth: int, rows: Array, starts: tuple[int, ...], along: int, fold: int, like: Array, ahead: Pace
) -> tuple[Lanes, ...]:
    """For each start, the sum of factors[step] * rows[start + step * along], `fold` numbers at a time."""
    literally(fold)
    a = b = c = d = e = f = g = h = fill(0)
    for step in range(depth):
        prefetch(ahead[0], ahead[1] + step * ahead[2])
        factor, at = load(factors, step * LANES, LANES), step * along
        a = _add_product(a, factor, load(rows, starts[0] + at, fold), like)
        b = _add_product(b, factor, load(rows, starts[1] + at, fold), like)
        c = _add_product(c, factor, load(rows, starts[2] + at, fold), like)
        d = _add_product(d, factor, load(rows, starts[3] + at, fold), like)
        e = _add_product(e, factor, load(rows, starts[4] + at, fold), like)
        f = _add_product(f, factor, load(rows, starts[5] + at, fold), like)
        g = _add_product(g, factor, load(rows, starts[6] + at, fold), like)
        h = _add_product(h, factor, load(rows, starts[7] + at, fold), like)
    return (a, b, c, d, e, f, g, h)[:SUMS]  # the compiler drops the others
