"""A Numba type for a short vector of float32, which LLVM lowers for whatever processor it runs on.

Numba vectorises innermost loops only, so without it a matrix product cannot keep its sums in registers.
Arrays are indexed as if flat, and nothing checks their bounds.
Numba's cache does not watch this file: after a change here, touch `kernel.py`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, models, overload, register_model

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
LANES = 32 if "+avx512f" in _FEATURES else 8  # eight sums of this many must fit in the registers
LOADS_FLOAT16 = "-f16c" not in _FEATURES  # otherwise LLVM looks for a helper that is not there, and aborts
_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any, count: int) -> Any:
    if array_type.layout != "C":
        raise TypeError("lanes need a contiguous array")
    element = builder.gep(context.make_array(array_type)(context, builder, array).data, [index])
    return builder.bitcast(element, ir.VectorType(context.get_data_type(array_type.dtype), count).as_pointer())


def _shuffled(builder: Any, vector: Any, source_of_lane: Callable[[int], int]) -> Any:
    return builder.shuffle_vector(vector, vector, _INTS([source_of_lane(lane) for lane in range(LANES)]))


def _filled(builder: Any, number: Any) -> Any:
    single = builder.insert_element(ir.VectorType(number.type, 1)(None), number, _INT(0))
    return _shuffled(builder, single, lambda _: 0)


@intrinsic
def fill(_: Any, number: Any) -> Any:
    return _lanes(types.float32), lambda _, builder, __, given: _filled(builder, given[0])


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, index: Any, count: Any) -> Any:
    """`count` numbers, repeated to fill the lanes. An int16 stands for a bfloat16, and a uint16 for a float16."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        numbers = builder.load(_address(context, builder, array, given[0], given[1], count.literal_value), align=1)
        numbers = _shuffled(builder, numbers, lambda lane: lane % count.literal_value)
        if array.dtype == types.float32:
            return numbers
        if array.dtype == types.uint16:
            return builder.fpext(builder.bitcast(numbers, ir.VectorType(ir.HalfType(), LANES)), _FLOATS)
        return builder.bitcast(builder.shl(builder.zext(numbers, _INTS), _INTS(16)), _FLOATS)

    return _lanes(array, types.intp, count), emit


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> None:
        builder.store(given[2], _address(context, builder, array, given[0], given[1], LANES), align=1)

    return types.void(array, types.intp, _lanes), emit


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

    return _lanes(_lanes, length), emit


@intrinsic
def where(_: Any, bits: Any, chosen: Any, otherwise: Any) -> Any:
    """The lowest bit is the first lane's."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        own = builder.and_(_filled(builder, given[0]), _INTS([1 << lane for lane in range(LANES)]))
        return builder.select(builder.icmp_unsigned("!=", own, _INTS(0)), *given[1:])

    return _lanes(types.int32, _lanes, _lanes), emit


def _binary(emit: Callable[..., Any]) -> Any:
    def typed(_: Any, left: Any, right: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda _, builder, __, given: emit(builder, *given)

    return intrinsic(typed)


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    apply = _binary(lambda builder, left, right: getattr(builder, instruction)(left, right, flags=["contract"]))
    overload(operation)(lambda left, right: (lambda left, right: apply(left, right)) if left == _lanes else None)


for _operation, _instruction in ((operator.add, "fadd"), (operator.sub, "fsub"), (operator.mul, "fmul")):
    _define(_operation, _instruction)

# A NaN on the right is kept.
maximum = _binary(lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right))


@intrinsic
def as_exponent(_: Any, lanes: Any) -> Any:
    """The numbers whose exponent fields are these numbers' last bits."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.bitcast(builder.shl(builder.bitcast(given[0], _INTS), _INTS(23)), _FLOATS)

    return _lanes(_lanes), emit
