"""A Numba type for a short vector of float32, which LLVM lowers for whatever processor it runs on.

Numba vectorises innermost loops only, so without it a matrix product cannot keep its sums in registers.
Arrays are indexed as if flat, and nothing checks their bounds.
In them an int16 stands for a bfloat16, and a uint16 for a float16.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
LANES = 32 if "+avx512f" in FEATURES else 16  # two registers, so that each number loaded serves two products
LOADS_FLOAT16 = "-f16c" not in FEATURES  # otherwise LLVM looks for a helper that is not there, and aborts
SQUARE = 8  # the side of what is transposed at once
_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)
_HALVES, _SHORTS = ir.VectorType(ir.HalfType(), LANES), ir.VectorType(ir.IntType(16), LANES)


Array = NDArray[Any]
Lanes = Any


class _LanesType(types.Type):  # type: ignore[misc]
    pass


LANES_TYPE = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any, count: int) -> Any:
    if array_type.layout != "C":
        raise TypeError("lanes need a contiguous array")
    element = builder.gep(context.make_array(array_type)(context, builder, array).data, [index])
    return builder.bitcast(element, ir.VectorType(context.get_data_type(array_type.dtype), count).as_pointer())


def picked(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(list(lanes)))


def _shuffled(builder: Any, vector: Any, source_of_lane: Callable[[int], int]) -> Any:
    return picked(builder, vector, [source_of_lane(lane) for lane in range(LANES)])


def _filled(builder: Any, number: Any) -> Any:
    single = builder.insert_element(ir.VectorType(number.type, 1)(None), number, _INT(0))
    return _shuffled(builder, single, lambda _: 0)


@intrinsic
def fill(_: Any, number: Any) -> Any:
    return LANES_TYPE(types.float32), lambda _, builder, __, given: _filled(builder, given[0])


def _widened(builder: Any, numbers: Any, dtype: Any) -> Any:
    if dtype == types.float32:
        return numbers
    if dtype == types.uint16:
        return builder.fpext(builder.bitcast(numbers, _HALVES), _FLOATS)
    return builder.bitcast(builder.shl(builder.zext(numbers, _INTS), _INTS(16)), _FLOATS)


def _narrowed(builder: Any, numbers: Any, dtype: Any) -> Any:
    """To the nearest, and a tie to the even one."""
    if dtype == types.float32:
        return numbers
    if dtype == types.uint16:
        return builder.bitcast(builder.fptrunc(numbers, _HALVES), _SHORTS)
    bits = builder.bitcast(numbers, _INTS)
    half = builder.add(builder.and_(builder.lshr(bits, _INTS(16)), _INTS(1)), _INTS(0x7FFF))
    return builder.trunc(builder.lshr(builder.add(bits, half), _INTS(16)), _SHORTS)


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, index: Any, count: Any) -> Any:
    """`count` numbers, repeated to fill the lanes."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        numbers = builder.load(_address(context, builder, array, given[0], given[1], count.literal_value), align=1)
        return _widened(builder, _shuffled(builder, numbers, lambda lane: lane % count.literal_value), array.dtype)

    return LANES_TYPE(array, types.intp, count), emit


@intrinsic(prefer_literal=True)
def store(_: Any, array: Any, index: Any, lanes: Any, count: Any) -> Any:
    """The first `count` lanes, rounded to what the array stands for."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, _: Any, given: Any) -> None:
        address = _address(context, builder, array, given[0], given[1], count.literal_value)
        numbers = _narrowed(builder, given[2], array.dtype)
        builder.store(picked(builder, numbers, range(count.literal_value)), address, align=1)

    return types.void(array, types.intp, LANES_TYPE, count), emit


@intrinsic
def transpose(_: Any, source: Any, first: Any, across: Any, target: Any, at: Any) -> Any:
    """Copy a square, whose rows lie `across` apart, so that each of its columns goes to some lanes of one vector."""

    def emit(context: Any, builder: Any, _: Any, given: Any) -> None:
        def rows_of(kind: Any, array: Any, start: Any, stride: Any) -> list[Any]:
            starts = (builder.add(start, builder.mul(stride, start.type(row))) for row in range(SQUARE))
            return [_address(context, builder, kind, array, place, SQUARE) for place in starts]

        rows, half = [builder.load(row, align=1) for row in rows_of(source, *given[:3])], SQUARE // 2
        zipped = [lane // 2 + lane % 2 * SQUARE for lane in range(2 * SQUARE)]
        orders = [ir.VectorType(_INT, SQUARE)(order) for order in (zipped[:SQUARE], zipped[SQUARE:])]
        for _ in range(half.bit_length()):
            rows = [builder.shuffle_vector(*rows[row::half], order) for row in range(half) for order in orders]
        for row, address in zip(rows, rows_of(target, given[3], given[4], given[4].type(LANES)), strict=True):
            builder.store(row, address, align=1)

    return types.void(source, types.intp, types.intp, target, types.intp), emit


@intrinsic
def rounded(_: Any, lanes: Any, array: Any) -> Any:
    """As if stored in the array and loaded again."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return _widened(builder, _narrowed(builder, given[0], array.dtype), array.dtype)

    return LANES_TYPE(LANES_TYPE, array), emit


@intrinsic
def first_lane(_: Any, lanes: Any) -> Any:
    return types.float32(LANES_TYPE), lambda _, builder, __, given: builder.extract_element(given[0], _INT(0))


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> None:
        address = builder.bitcast(_address(context, builder, array, given[0], given[1], 1), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(0), _INT(3), _INT(1)])  # to read, soon, as data

    return types.void(array, types.intp), emit


@intrinsic(prefer_literal=True)
def sum_runs(_: Any, lanes: Any, length: Any) -> Any:
    """Each run of `length` lanes, a power of two, holds its sum in every lane."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        total = given[0]
        for level in range(length.literal_value.bit_length() - 1):
            total = builder.fadd(total, _shuffled(builder, total, (1 << level).__xor__))
        return total

    return LANES_TYPE(LANES_TYPE, length), emit


@intrinsic
def where(_: Any, bits: Any, chosen: Any, otherwise: Any) -> Any:
    """The lowest bit is the first lane's."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        own = builder.and_(_filled(builder, given[0]), _INTS([1 << lane for lane in range(LANES)]))
        return builder.select(builder.icmp_unsigned("!=", own, _INTS(0)), *given[1:])

    return LANES_TYPE(types.int32, LANES_TYPE, LANES_TYPE), emit


def _binary(emit: Callable[..., Any]) -> Any:
    def typed(_: Any, left: Any, right: Any) -> Any:
        return LANES_TYPE(LANES_TYPE, LANES_TYPE), lambda _, builder, __, given: emit(builder, *given)

    return intrinsic(typed)


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    apply = _binary(lambda builder, left, right: getattr(builder, instruction)(left, right, flags=["contract"]))
    overload(operation)(lambda left, right: (lambda left, right: apply(left, right)) if left == LANES_TYPE else None)


for _operation, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _operation), _instruction)

# A NaN on the right is kept.
maximum = _binary(lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right))


@intrinsic
def as_exponent(_: Any, lanes: Any) -> Any:
    """The numbers whose exponent fields are these numbers' last bits."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.bitcast(builder.shl(builder.bitcast(given[0], _INTS), _INTS(23)), _FLOATS)

    return LANES_TYPE(LANES_TYPE), emit
