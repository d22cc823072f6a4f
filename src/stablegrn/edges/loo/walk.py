"""Follow the piecewise linear solution as X'y moves along a line."""

from stablegrn.arrays import Floats
from stablegrn.edges.loo.lanes import WIDTH, if_greater, load, store
from stablegrn.edges.loo.state import Point, Tableau, Walk
from stablegrn.edges.loo.tableau import INFINITY, is_active, pivot_column
from stablegrn.edges.loo.vectors import add_multiple, copy, inlined, largest, maximum, rescale, step

# A column with less than this share of its square outside the active columns' span depends on them.
DEPENDENT = 1e-11
ARRIVED = 1e-13
TINY = 1e-200


@step
def walk(
    t: Tableau, w: Walk, start: Point, remaining: float, rate: float, limit: float, is_fold: bool
) -> tuple[float, float, int]:
    """Move from `start` along `w.direction` until `remaining`, which falls at `rate`, is zero.

    In a fold `remaining` is the residual, whose rate changes with each pivot. The walk stops short once it
    is sure to go further than `limit`, or has no room for another pivot.
    Return the distance covered, what remains, and the number of pivots.
    """
    variables, active = t.now.variables, t.now.active
    copy_point(w.point, start, variables)
    distance, pivots = 0.0, 0
    while remaining > ARRIVED and pivots < len(w.pivoted):
        j, speed = _first_to_block(w, variables)
        arrives = speed * remaining <= rate
        if j < 0 and rate <= 0:
            raise FloatingPointError
        length = remaining / rate if arrives else 1 / speed
        add_multiple(w.point.value, length, w.direction, variables)
        distance += length
        remaining = 0.0 if arrives else remaining - length * rate
        if arrives or distance + remaining > limit:
            break

        _build_column(t, w, j, pivots)
        column, entering, heading = w.pivots[pivots], not is_active(w.point, j), w.direction[j]
        saturated = t.now.l2 == 0 and active >= t.now.samples - (t.now.centring > 0)
        if entering and (saturated or column[j] < DEPENDENT * t.now.samples):
            w.point.value[j] = t.now.l1 if heading > 0 else -t.now.l1
            w.direction[j] = 0.0  # all but for rounding, a dependent column's gradient stands still
            continue
        if is_fold:
            rate += (-heading if entering else heading) * heading / column[j]
        active += 1 if entering else -1
        _exchange(t, w.point, j, entering, heading)
        _eliminate(w.direction, column, j, variables)
        w.pivoted[pivots] = j
        pivots += 1
    return distance, remaining if remaining > ARRIVED else 0.0, pivots


@inlined
def copy_point(out: Point, source: Point, variables: int) -> None:
    for at in range(0, variables, WIDTH):
        store(out.value, at, load(source.value, at))
        store(out.low, at, load(source.low, at))
        store(out.high, at, load(source.high, at))


@inlined
def _first_to_block(w: Walk, variables: int) -> tuple[int, float]:
    for at in range(0, variables, WIDTH):
        heading, value = load(w.direction, at), load(w.point.value, at)
        gap = if_greater(heading, 0.0, load(w.point.high, at) - value, value - load(w.point.low, at))
        store(w.speed, at, maximum(heading, 0.0 - heading) / maximum(gap, TINY))
    for j in range(variables, -(-variables // WIDTH) * WIDTH):
        w.speed[j] = 0.0
    return largest(w.speed, variables)


@inlined
def _exchange(t: Tableau, point: Point, j: int, entering: bool, heading: float) -> None:
    """Put j on its bound in its new role, a whole tolerance from blocking again, so that ties cannot cycle."""
    l1, tolerance = t.now.l1, t.now.tolerance
    if entering:
        point.value[j] = 0.0
        point.low[j], point.high[j] = (-tolerance, INFINITY) if heading > 0 else (-INFINITY, tolerance)
    else:
        point.value[j] = -l1 if heading > 0 else l1
        point.high[j] = gradient_bound(t)
        point.low[j] = -point.high[j]


@inlined
def gradient_bound(t: Tableau) -> float:
    return t.now.l1 + t.now.tolerance * t.now.samples


@inlined
def _eliminate(response: Floats, column: Floats, j: int, variables: int) -> None:
    """Update a response for the Gauss-Jordan pivot on j."""
    multiple = response[j] / column[j]
    add_multiple(response, -multiple, column, variables)
    response[j] = multiple


@inlined
def _build_column(t: Tableau, w: Walk, j: int, pivots: int) -> None:
    """Write j's column after the walk's pivots so far into the next free row of `w.pivots`."""
    variables, column = t.now.variables, w.pivots[pivots]
    since = pivots - 1
    while since >= 0 and w.pivoted[since] != j:
        since -= 1
    if since >= 0:
        inverse = 1 / w.pivots[since, j]
        rescale(column, -inverse, w.pivots[since], variables)
        column[j] = inverse
    else:
        if w.cached[j] != t.now.version:
            pivot_column(t, w.cache[j], j)
            w.cached[j] = t.now.version
        copy(column, w.cache[j], variables)
    for k in range(since + 1, pivots):
        _eliminate(column, w.pivots[k], w.pivoted[k], variables)
