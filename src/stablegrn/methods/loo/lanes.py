"""Eight floats that live in the processor's registers.

The solver's vectors have tens of entries, too few for the loops that the compiler vectorises by itself.
`Lanes` is LLVM's portable vector type, with + - * / between two of them or with a float. Nothing here checks
bounds: arrays are padded to a multiple of `WIDTH`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 8
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)


class Lanes(types.Type):
    """The type, as numba knows it."""


_LANES = Lanes("Lanes")
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *arguments)` into a function for kernels, in which an array arrives as its address.

    `result` takes the arguments' types and returns the result's.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def function() -> None: ...

        @lower_builtin(function, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            return emit(builder, *values)

        type_callable(function)(lambda _: result)
        return function

    return define


def _place(builder: Any, start: Any, offset: Any) -> Any:
    return builder.bitcast(builder.gep(start, [offset]), _VECTOR.as_pointer())


def _broadcast(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(ir.Undefined), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))


def _fold_in_half(builder: Any, vector: Any, merge: Callable[[Any, Any], Any]) -> Any:
    while (half := vector.type.count // 2) > 0:
        mask = ir.VectorType(cgutils.int32_t, half)
        low = builder.shuffle_vector(vector, vector, mask(list(range(half))))
        high = builder.shuffle_vector(vector, vector, mask(list(range(half, 2 * half))))
        vector = merge(low, high)
    return builder.extract_element(vector, cgutils.int32_t(0))


@_instruction(lambda values, offset: _LANES)
def load(builder: Any, values: Any, offset: Any) -> Any:
    return builder.load(_place(builder, values, offset), align=8)


@_instruction(lambda values, offset, lanes: types.void)
def store(builder: Any, values: Any, offset: Any, lanes: Any) -> None:
    builder.store(lanes, _place(builder, values, offset), align=8)


@_instruction(lambda array: types.CPointer(array.dtype))
def pointer(builder: Any, array: Any) -> Any:
    """The address of an array's first entry, which is cheaper to pass than the array."""
    return array


@_instruction(lambda start, step: _LANES)
def spread(builder: Any, start: Any, step: Any) -> Any:
    """The lanes start, start + step, start + 2 step and so on."""
    steps = builder.fmul(_broadcast(builder, step), _VECTOR([float(lane) for lane in range(WIDTH)]))
    return builder.fadd(_broadcast(builder, start), steps)


@_instruction(lambda left, right, then, otherwise: _LANES)
def if_greater(builder: Any, *arguments: Any) -> Any:
    """In each lane, `then` if left > right, else `otherwise`. Any of the four may be a float."""
    left, right, then, otherwise = (_broadcast(builder, value) for value in arguments)
    return builder.select(builder.fcmp_ordered(">", left, right), then, otherwise)


@_instruction(lambda lanes: types.float64)
def lane_sum(builder: Any, lanes: Any) -> Any:
    return _fold_in_half(builder, lanes, builder.fadd)


@_instruction(lambda lanes: types.float64)
def lane_max(builder: Any, lanes: Any) -> Any:
    return _fold_in_half(builder, lanes, lambda a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def strip(count: int) -> Any:
    """Make `vectors.combine` for `count` lanes of columns from `at` on. All the sums stay in registers."""

    @_instruction(lambda out, base, weights, matrix, stride, rows, first, last, at: types.void)
    def combine(builder: Any, *arguments: Any) -> None:
        out, base, weights, matrix, stride, rows, first, last, at = arguments
        offsets = [builder.add(at, at.type(lane * WIDTH)) for lane in range(count)]
        sums = [
            cgutils.alloca_once_value(builder, builder.load(_place(builder, base, o), align=8))
            for o in offsets
        ]
        with cgutils.for_range(builder, last, start=first) as loop:
            weight = _broadcast(builder, builder.load(builder.gep(weights, [loop.index])))
            row = builder.gep(matrix, [builder.mul(builder.load(builder.gep(rows, [loop.index])), stride)])
            for total, offset in zip(sums, offsets, strict=True):
                term = builder.fmul(
                    weight, builder.load(_place(builder, row, offset), align=8), flags=["contract"]
                )
                builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for total, offset in zip(sums, offsets, strict=True):
            builder.store(builder.load(total), _place(builder, out, offset), align=8)

    return combine


def _define_operator(operation: Any, name: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, name)(
            *(_broadcast(builder, value) for value in arguments), flags=["contract"]
        )

    type_callable(operation)(lambda _: lambda left, right: _LANES if _LANES in (left, right) else None)
    for operands in [(Lanes, Lanes), (Lanes, types.float64), (types.float64, Lanes)]:
        lower_builtin(operation, *operands)(emit)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")
