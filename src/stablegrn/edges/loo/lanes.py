"""A short vector of floats that lives in the processor's registers.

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
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8


class Lanes(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.DoubleType(), lanes.width))


def _address(context: Any, builder: Any, kind: Any, values: Any, offset: Any, lanes: Lanes) -> Any:
    start = (
        values
        if isinstance(kind, types.CPointer)
        else context.make_array(kind)(context, builder, values).data
    )
    return builder.bitcast(builder.gep(start, [offset]), context.get_value_type(lanes).as_pointer())


def _broadcast(builder: Any, value: Any, width: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    blank = ir.Constant(ir.VectorType(value.type, width), ir.Undefined)
    first = builder.insert_element(blank, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(cgutils.int32_t, width), None))


def loader(width: int) -> Any:
    """Make `load(values, offset)`, which reads `width` floats from an array or a pointer."""

    def load(_: Any, values: Any, offset: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, values, *arguments, Lanes(width)), align=8)

        return Lanes(width)(values, types.intp), emit

    return intrinsic(load)


def _store(_: Any, values: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, values, *arguments[:2], lanes), align=8)

    return types.void(values, types.intp, lanes), emit


def _pointer(_: Any, array: Any) -> Any:
    """The address of an array's first entry, which is cheaper to pass than the array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), emit


def _spread(_: Any, start: Any, step: Any) -> Any:
    """The lanes start, start + step, start + 2 step and so on."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        starts, steps = (_broadcast(builder, value, WIDTH) for value in arguments)
        return builder.fadd(
            starts, builder.fmul(steps, ir.Constant(steps.type, list(map(float, range(WIDTH)))))
        )

    return Lanes(WIDTH)(types.float64, types.float64), emit


def _if_greater(_: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """In each lane, `then` if left > right, else `otherwise`. Any of the four may be a float."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, b, yes, no = (_broadcast(builder, value, WIDTH) for value in arguments)
        return builder.select(builder.fcmp_ordered(">", a, b), yes, no)

    return Lanes(WIDTH)(left, right, then, otherwise), emit


def _reduction(merge: Callable[[Any, Any, Any], Any]) -> Any:
    def reduce(_: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            (vector,) = arguments
            while (half := vector.type.count // 2) > 0:
                mask = ir.VectorType(cgutils.int32_t, half)
                low = builder.shuffle_vector(vector, vector, ir.Constant(mask, list(range(half))))
                high = builder.shuffle_vector(vector, vector, ir.Constant(mask, list(range(half, 2 * half))))
                vector = merge(builder, low, high)
            return builder.extract_element(vector, cgutils.int32_t(0))

        return types.float64(lanes), emit

    return intrinsic(reduce)


def _define(operation: Any, instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Lanes | None:
        return next((side for side in (left, right) if isinstance(side, Lanes)), None)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = (_broadcast(builder, value, signature.return_type.width) for value in arguments)
        return getattr(builder, instruction)(left, right, flags=["contract"])

    type_callable(operation)(lambda _: result_type)
    for operands in [(Lanes, Lanes), (Lanes, types.float64), (types.float64, Lanes)]:
        lower_builtin(operation, *operands)(emit)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

load: Any = loader(WIDTH)
store: Any = intrinsic(_store)
pointer: Any = intrinsic(_pointer)
spread: Any = intrinsic(_spread)
if_greater: Any = intrinsic(_if_greater)
lane_sum: Any = _reduction(lambda builder, a, b: builder.fadd(a, b))
lane_max: Any = _reduction(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
