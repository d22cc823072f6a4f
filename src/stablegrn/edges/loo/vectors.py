"""Arithmetic on padded vectors. Each function works on `length` entries, rounded up to whole lanes."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from stablegrn.arrays import Floats, Ints
from stablegrn.edges.loo.lanes import (
    WIDTH,
    if_greater,
    lane_max,
    lane_sum,
    load,
    loader,
    pointer,
    spread,
    store,
)

Function = TypeVar("Function", bound=Callable[..., Any])

STRIP = 4 * WIDTH

# Without numba's runtime a kernel cannot allocate, and so counts no references to its arrays.
NO_ALLOCATION: dict[str, Any] = {"_nrt": False}
_INNER = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True, **NO_ALLOCATION}


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    return cast(Function, numba.njit(**_INNER)(function))


def inlined(function: Function) -> Function:
    """Compile a step into each of its callers."""
    return cast(Function, numba.njit(forceinline=True, **_INNER)(function))


def _strip(width: int) -> Any:
    """Make `combine` for `width` columns, whose sums all stay in registers."""
    read = loader(width)

    def strip(
        out: Any, base: Any, weights: Any, matrix: Any, stride: int, rows: Any, span: Any, at: int
    ) -> None:
        total = read(base, at)
        for k in range(span[0], span[1]):
            total = total + weights[k] * read(matrix, rows[k] * stride + at)
        store(out, at, total)

    return inlined(strip)


_strip1, _strip2, _strip3, _strip4, _strip5 = (_strip(lanes * WIDTH) for lanes in range(1, 6))


@step
def _combine(
    out: Any, base: Any, weights: Any, matrix: Any, stride: int, rows: Any, span: Any, part: Any
) -> None:
    at, stop = part
    while at < stop:
        left = stop - at
        if STRIP < left <= STRIP + WIDTH:
            _strip5(out, base, weights, matrix, stride, rows, span, at)
            return
        if left > 3 * WIDTH:
            _strip4(out, base, weights, matrix, stride, rows, span, at)
        elif left > 2 * WIDTH:
            _strip3(out, base, weights, matrix, stride, rows, span, at)
        elif left > WIDTH:
            _strip2(out, base, weights, matrix, stride, rows, span, at)
        else:
            _strip1(out, base, weights, matrix, stride, rows, span, at)
        at += STRIP


@inlined
def combine(
    out: Floats,
    base: Floats,
    weights: Floats,
    matrix: Floats,
    rows: Ints,
    span: tuple[int, int],
    part: tuple[int, int],
) -> None:
    """out = base + the sum of weights[k] * matrix[rows[k]], for k in range(*span) and columns in range(*part)."""
    _combine(
        pointer(out),
        pointer(base),
        pointer(weights),
        pointer(matrix),
        matrix.shape[1],
        pointer(rows),
        span,
        part,
    )


@inlined
def copy(out: Floats, source: Floats, length: int) -> None:
    for at in range(0, length, WIDTH):
        store(out, at, load(source, at))


@inlined
def rescale(out: Floats, factor: float, source: Floats, length: int) -> None:
    for at in range(0, length, WIDTH):
        store(out, at, factor * load(source, at))


@inlined
def add_multiple(out: Floats, factor: float, source: Floats, length: int) -> None:
    for at in range(0, length, WIDTH):
        store(out, at, load(out, at) + factor * load(source, at))


@inlined
def dot(left: Floats, right: Floats, length: int) -> float:
    total = spread(0.0, 0.0)
    for at in range(0, length, WIDTH):
        total = total + load(left, at) * load(right, at)
    return lane_sum(total)


@inlined
def maximum(left: Any, right: Any) -> Any:
    return if_greater(left, right, left, right)


@inlined
def largest(values: Floats, length: int) -> tuple[int, float]:
    """Return the place and the value of the largest entry, or (-1, 0) if none is positive."""
    best, place, here = spread(0.0, 0.0), spread(-1.0, 0.0), spread(0.0, 1.0)
    for at in range(0, length, WIDTH):
        lanes = load(values, at)
        place = if_greater(lanes, best, here, place)
        best = maximum(lanes, best)
        here = here + float(WIDTH)
    top = lane_max(best)
    return int(lane_max(if_greater(top, best, -1.0, place))), top
