"""Arithmetic on padded vectors. Each function works on `length` entries, rounded up to whole lanes."""

from typing import Any

from stablegrn.arrays import Floats, Ints
from stablegrn.compiled import inlined, step
from stablegrn.methods.loo.lanes import (
    WIDTH,
    if_greater,
    lane_max,
    lane_sum,
    load,
    pointer,
    spread,
    store,
    strip,
)

STRIP = 6 * WIDTH  # the most columns whose sums fit in the registers

_strip1, _strip2, _strip3, _strip4, _strip5, _strip6 = (strip(count) for count in range(1, 7))


@step
def _combine(
    out: Any, base: Any, weights: Any, matrix: Any, stride: int, rows: Any, span: Any, part: Any
) -> None:
    (first, last), (at, stop) = span, part
    while at < stop:
        lanes = (stop - at + WIDTH - 1) // WIDTH
        lanes = lanes if lanes * WIDTH <= STRIP else 5 if lanes > 8 else 4  # a narrow strip is no quicker
        if lanes == 1:
            _strip1(out, base, weights, matrix, stride, rows, first, last, at)
        elif lanes == 2:
            _strip2(out, base, weights, matrix, stride, rows, first, last, at)
        elif lanes == 3:
            _strip3(out, base, weights, matrix, stride, rows, first, last, at)
        elif lanes == 4:
            _strip4(out, base, weights, matrix, stride, rows, first, last, at)
        elif lanes == 5:
            _strip5(out, base, weights, matrix, stride, rows, first, last, at)
        else:
            _strip6(out, base, weights, matrix, stride, rows, first, last, at)
        at += lanes * WIDTH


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
    """out = base + the sum of weights[k] * matrix[rows[k]] over k in `span`, for the columns in `part`."""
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
    return winner(best, place)


@inlined
def winner(best: Any, place: Any) -> tuple[int, float]:
    top = lane_max(best)
    return int(lane_max(if_greater(top, best, -1.0, place))), top
