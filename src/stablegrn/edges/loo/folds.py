"""The leave-one-out error at one grid point, or proof that it exceeds a budget."""

from math import sqrt

from stablegrn.edges.loo.lanes import WIDTH, if_greater, load, spread, store
from stablegrn.edges.loo.screening import admit_steepest, steepest_outside
from stablegrn.edges.loo.state import Design, Fitted, Folds, OutOfDepthError, Screen, Tableau, Walk
from stablegrn.edges.loo.tableau import FORCE, INFINITY, WEIGHTS, fold_direction, is_active, solve_negated
from stablegrn.edges.loo.vectors import (
    add_multiple,
    combine,
    copy,
    dot,
    inlined,
    largest,
    maximum,
    rescale,
    step,
)
from stablegrn.edges.loo.walk import TINY, gradient_bound, walk

# With this many samples for each active variable, most folds end on their first piece.
SURVEY_FROM = 3


@step
def squared_error(
    design: Design, screen: Screen, t: Tableau, w: Walk, fitted: Fitted, folds: Folds, budget: float
) -> float:
    """Return the sum of squared leave-one-out residuals, or infinity once it is sure to exceed `budget`."""
    now = t.now
    if dot(fitted.residual, fitted.residual, now.samples) > budget:
        return INFINITY
    if not now.screened and (now.samples >= SURVEY_FROM * now.active):
        _survey(t, fitted, folds)
    else:
        _start_from_residuals(fitted, folds, now.samples)
    for i in range(now.samples, len(folds.bound)):
        folds.bound[i] = folds.promise[i] = 0.0
    total = dot(folds.bound, folds.bound, now.samples)
    while total <= budget:
        fold, _ = largest(folds.promise, now.samples)
        if fold < 0:
            return total
        others = total - folds.bound[fold] ** 2
        limit = sqrt(budget - others)
        size = _leave_out(design, screen, t, w, fitted, fold, limit)
        folds.promise[fold], folds.last[fold] = (
            0.0,
            size**2 if size <= limit else max(size**2, folds.last[fold]),
        )
        if size > limit:
            break
        total = others + size**2
    return INFINITY


@inlined
def _start_from_residuals(fitted: Fitted, folds: Folds, samples: int) -> None:
    """No fold's residual is smaller than the in-sample one."""
    for at in range(0, samples, WIDTH):
        residual = load(fitted.residual, at)
        square = residual * residual
        store(folds.bound, at, residual)
        store(folds.promise, at, maximum(load(folds.last, at) - square, square + TINY))


@inlined
def _leave_out(
    design: Design, screen: Screen, t: Tableau, w: Walk, fitted: Fitted, fold: int, limit: float
) -> float:
    """Return the size of a fold's residual, or a lower bound on it that exceeds `limit`."""
    residual = fitted.residual[fold]
    side = 1.0 if residual > 0 else -1.0
    while True:
        rate = fold_direction(t, w.direction, fold)
        rescale(w.direction, -side, w.direction, t.now.variables)
        shift, remaining, pivots = walk(t, w, fitted.point, abs(residual), rate, limit, True)
        if pivots == len(w.pivoted):
            raise OutOfDepthError
        if not t.now.screened or _passes_screen(design, screen, t, w, fitted, fold, side * shift):
            return shift + remaining
        admit_steepest(design, screen, t, fitted, t.now.l1)


@step
def _passes_screen(
    design: Design, screen: Screen, t: Tableau, w: Walk, fitted: Fitted, fold: int, shift: float
) -> bool:
    """Is the end of the walk optimal for the regulators outside the working set too?"""
    copy(screen.residual, fitted.y, t.now.samples)
    screen.residual[fold] -= shift
    for j in range(t.now.variables):
        if is_active(w.point, j):
            add_multiple(screen.residual, -w.point.value[j], t.columns[j], t.now.samples)
    return steepest_outside(design, screen, t) <= gradient_bound(t)


@step
def _survey(t: Tableau, fitted: Fitted, folds: Folds) -> None:
    """Walk the first piece of all folds at once, one fold in each lane."""
    now, point, stride = t.now, fitted.point, folds.directions.shape[1]
    if now.surveyed != now.version:
        _first_pieces(t, folds)
    rising, falling = t.work[WEIGHTS], t.work[FORCE]
    for j in range(now.variables):
        rising[j] = 1 / max(point.high[j] - point.value[j], TINY)
        falling[j] = -1 / max(point.value[j] - point.low[j], TINY)
    for at in range(0, now.samples, WIDTH):
        residual, rate = load(fitted.residual, at), load(folds.rate, at)
        side, size = if_greater(residual, 0.0, -1.0, 1.0), maximum(residual, 0.0 - residual)
        speed = spread(0.0, 0.0)
        for j in range(now.variables):
            heading = side * load(folds.directions, j * stride + at)
            speed = maximum(maximum(heading * rising[j], heading * falling[j]), speed)
        unblocked = size / maximum(rate, 1e-9)
        blocked = if_greater(rate, 1e-9, speed * unblocked, 2.0)
        bound = if_greater(blocked, 1.0, size + (1.0 - rate) / maximum(speed, 1.0 / unblocked), unblocked)
        bound = if_greater(rate, 1e-9, bound, size)
        store(folds.bound, at, bound)
        store(
            folds.promise,
            at,
            if_greater(blocked, 1.0, maximum(unblocked * unblocked - bound * bound, TINY), 0.0),
        )


@inlined
def _first_pieces(t: Tableau, folds: Folds) -> None:
    """Do what `fold_direction` does in column space, for all folds."""
    now, weights, unit = t.now, t.work[WEIGHTS], t.work[FORCE]
    active, samples = (0, now.active), (0, now.samples)
    now.surveyed = now.version
    folds.rate[:] = 1 - now.centring
    for k in range(now.active):
        j = t.active[k]
        rescale(unit, 0.0, t.zeros, now.active)
        unit[k] = -1.0
        solve_negated(t, weights, unit, now.active)
        direction, column = folds.directions[j], t.columns[j]
        combine(direction, t.zeros, weights, t.columns, t.active, active, samples)
        for at in range(0, now.samples, WIDTH):
            store(folds.rate, at, load(folds.rate, at) - load(direction, at) * load(column, at))
    for j in range(now.variables):
        if t.sign[j] == 0:
            for k in range(now.active):
                weights[k] = -t.gram[j, t.active[k]]
            combine(folds.directions[j], t.columns[j], weights, folds.directions, t.active, active, samples)
