"""Follow the piecewise linear solution as X'y moves along a line.

A walk never changes the tableau. After some pivots its own tableau is the first one, less the rows and
columns that were pivoted on, plus one outer product for each pivot. It is symmetric but for a change of sign
between active and inactive variables.
"""

from stablegrn.arrays import Floats
from stablegrn.compiled import expanded, inlined, step
from stablegrn.methods.loo.lanes import WIDTH, if_greater, load, spread, store
from stablegrn.methods.loo.state import Point, Tableau, Walk
from stablegrn.methods.loo.tableau import INFINITY, is_active, pivot_column
from stablegrn.methods.loo.vectors import add_multiple, combine, copy, maximum, winner

# A column with less than this share of its square outside the active columns' span depends on them.
DEPENDENT = 1e-11
ARRIVED = 1e-13
TINY = 1e-200


@inlined
def set_out(t: Tableau, w: Walk, start: Point) -> None:
    """Begin a walk at `start`, which has the tableau's active set."""
    copy_point(w.point, start, t.now.variables)
    t.now.pivots = 0
    t.now.spare_rank = t.now.samples - (t.now.centring > 0) - t.now.active


@step
def walk(
    t: Tableau, w: Walk, remaining: float, rate: float, feedback: float, most: int
) -> tuple[float, float, bool]:
    """Move along `w.direction` until `remaining`, which falls at `rate`, is zero, or `most` pivots are made.

    `feedback` is 1 if `remaining` is a fold's residual, whose rate changes with each pivot, and else 0.
    Return the distance covered, the last rate, and whether the walk arrived.
    """
    now, distance = t.now, 0.0
    while remaining > ARRIVED:
        j, speed = _first_to_block(w, now.variables)
        if j < 0 and rate <= 0:
            raise FloatingPointError
        arrives = speed * remaining <= rate
        if not arrives and now.pivots >= most:
            return distance, rate, False
        length = remaining / rate if arrives else 1 / speed
        add_multiple(w.point.value, length, w.direction, now.variables)
        distance += length
        if arrives:
            break
        remaining -= length * rate

        entering, heading = not is_active(w.point, j), w.direction[j]
        _build_column(t, w, j, entering)
        pivot = w.pivots[now.pivots, j]
        if entering and ((now.l2 == 0 and now.spare_rank == 0) or pivot < DEPENDENT * now.samples):
            w.point.value[j] = now.l1 if heading > 0 else -now.l1
            w.direction[j] = 0.0  # but for rounding, a dependent column's gradient stands still
        else:
            rate += feedback * (-heading if entering else heading) * heading / pivot
            _exchange(t, w.point, j, entering, heading)
            _pivot(t, w, j, entering)
    return distance, rate, True


@inlined
def copy_point(out: Point, source: Point, variables: int) -> None:
    for at in range(0, variables, WIDTH):
        store(out.value, at, load(source.value, at))
        store(out.low, at, load(source.low, at))
        store(out.high, at, load(source.high, at))


@inlined
def gradient_bound(t: Tableau) -> float:
    return t.now.l1 + t.now.tolerance * t.now.samples


@expanded
def _first_to_block(w: Walk, variables: int) -> tuple[int, float]:
    """Return the variable that meets its bound first and 1 / the distance to there, or (-1, 0)."""
    best, place, here = spread(0.0, 0.0), spread(-1.0, 0.0), spread(0.0, 1.0)
    for at in range(0, variables, WIDTH):
        heading, value = load(w.direction, at), load(w.point.value, at)
        gap = if_greater(heading, 0.0, load(w.point.high, at) - value, value - load(w.point.low, at))
        speed = maximum(heading, 0.0 - heading) / maximum(gap, TINY)
        place, best, here = if_greater(speed, best, here, place), maximum(speed, best), here + float(WIDTH)
    return winner(best, place)


@expanded
def _build_column(t: Tableau, w: Walk, j: int, entering: bool) -> None:
    """Write j's column of the walk's tableau into the next free row of `w.pivots`."""
    role, untouched, pivots = -1.0 if entering else 1.0, True, t.now.pivots
    for k in range(pivots):
        w.weights[k] = role * w.scale[k] * w.pivots[k, j]
        untouched &= w.pivoted[k] != j
    if untouched and w.cached[j] != t.now.version:
        pivot_column(t, w.cache[j], j)
        w.cached[j] = t.now.version
    copy(w.pivots[pivots], w.cache[j] if untouched else t.zeros, t.now.variables)
    apply_pivots(t, w, w.pivots[pivots])


@inlined
def apply_pivots(t: Tableau, w: Walk, response: Floats) -> None:
    """Turn a response of the first tableau into one of the walk's, given each pivot's part in `w.weights`."""
    for k in range(t.now.pivots):
        response[w.pivoted[k]] = 0.0
    combine(response, response, w.weights, w.pivots, t.counting, (0, t.now.pivots), (0, t.now.variables))


@expanded
def _exchange(t: Tableau, point: Point, j: int, entering: bool, heading: float) -> None:
    """Give j its new role, a whole tolerance away from blocking again, so that ties cannot cycle."""
    l1, tolerance = t.now.l1, t.now.tolerance
    if entering:
        point.value[j] = 0.0
        point.low[j], point.high[j] = (-tolerance, INFINITY) if heading > 0 else (-INFINITY, tolerance)
    else:
        point.value[j] = -l1 if heading > 0 else l1
        point.low[j], point.high[j] = -gradient_bound(t), gradient_bound(t)
    t.now.spare_rank += -1 if entering else 1


@expanded
def _pivot(t: Tableau, w: Walk, j: int, entering: bool) -> None:
    """Apply the Gauss-Jordan pivot on j to the direction, and add it to the walk's list."""
    last = t.now.pivots
    inverse = 1 / w.pivots[last, j]
    multiple = w.direction[j] * inverse
    add_multiple(w.direction, -multiple, w.pivots[last], t.now.variables)
    w.direction[j] = multiple
    for k in range(last):
        w.pivots[k, j] = 0.0
    w.pivots[last, j] = -1.0
    w.pivoted[last], w.scale[last] = j, inverse if entering else -inverse
    t.now.pivots += 1
