"""The leave-one-out error at one grid point, or proof that it exceeds a budget."""

from stablegrn.arrays import Floats
from stablegrn.compiled import expanded, step
from stablegrn.methods.loo.coast import coast
from stablegrn.methods.loo.lanes import WIDTH, if_greater, load, spread, store
from stablegrn.methods.loo.screening import passes_screen
from stablegrn.methods.loo.state import Fitted, Folds, OutOfDepthError, Regulators, Screen, Tableau, Walk
from stablegrn.methods.loo.tableau import FORCE, INFINITY, WEIGHTS, fold_direction, solve_negated
from stablegrn.methods.loo.vectors import combine, dot, largest, maximum, rescale
from stablegrn.methods.loo.walk import TINY, set_out, walk

# With this many samples for each active variable, most folds end on their first piece.
SURVEY_FROM = 5
# The most promising fold is sought among this many at a time.
BLOCK = 128
# A walk of fewer pivots is cheaper to repeat than to coast.
COAST_FROM = 4
# What coasting leaves to gain from a fold, as a share of what an unknown one offers.
COASTED_GAIN = 0.02
LEAST_RATE = 1e-9


@step
def squared_error(
    design: Regulators,
    screen: Screen,
    t: Tableau,
    w: Walk,
    fitted: Fitted,
    folds: Folds,
    path: Floats,
    k: int,
    budget: float,
) -> float:
    """Return the sum of squared leave-one-out residuals, or infinity once it is sure to exceed `budget`."""
    now = t.now
    if dot(fitted.residual, fitted.residual, now.samples) > budget:
        return INFINITY
    surveyed = not now.screened and now.samples >= SURVEY_FROM * now.active
    if surveyed:
        _survey(t, fitted, folds)
    else:
        _recall(t, fitted, folds, folds.ahead[k])
    may_coast = budget < INFINITY and not surveyed and k + 2 < len(path)
    total = dot(folds.bound, folds.bound, now.samples)
    for first in range(0, now.samples, BLOCK):
        while total <= budget:
            fold = first + largest(folds.promise[first:], min(BLOCK, now.samples - first))[0]
            if fold < first:
                break
            size, rate = _leave_out(design, screen, t, w, fitted, fold)
            total += size**2 - folds.bound[fold] ** 2
            folds.promise[fold], folds.last[fold], folds.effort[fold] = 0.0, size**2, now.pivots + 2
            if may_coast and now.pivots >= COAST_FROM and folds.ahead[k + 2, fold] == 0:
                coast(design, screen, t, w, fitted, folds, fold, rate, path, k)
    return total if total <= budget else INFINITY


@expanded
def _recall(t: Tableau, fitted: Fitted, folds: Folds, coasted: Floats) -> None:
    """Start from the in-sample residuals, which are never the larger, and from what coasting found."""
    exact_above = 0.0 if t.now.l2 == 0 else INFINITY
    for at in range(0, t.now.samples, WIDTH):
        residual, known = load(fitted.residual, at), load(coasted, at)
        bound = maximum(maximum(residual, 0.0 - residual), known)
        gain = maximum(load(folds.last, at) - bound * bound, residual * residual)
        gain = if_greater(known, 0.0, COASTED_GAIN * gain, gain)
        store(folds.bound, at, bound)
        store(folds.promise, at, if_greater(known, exact_above, 0.0, gain / load(folds.effort, at) + TINY))
    for padding in range(t.now.samples, len(folds.promise)):
        folds.promise[padding] = 0.0


@expanded
def _leave_out(
    design: Regulators, screen: Screen, t: Tableau, w: Walk, fitted: Fitted, fold: int
) -> tuple[float, float]:
    """Shift y[fold] until its residual is zero. Return the size of the shift, and the last piece's rate."""
    residual = fitted.residual[fold]
    side = 1.0 if residual > 0 else -1.0
    while True:
        set_out(t, w, fitted.point)
        rate = fold_direction(t, w.direction, fold)
        rescale(w.direction, -side, w.direction, t.now.variables)
        shift, rate, arrived = walk(t, w, abs(residual), rate, 1.0, len(w.pivoted))
        if not arrived:
            raise OutOfDepthError
        if not t.now.screened or passes_screen(design, screen, t, w, fitted, fold, 1.0, side * shift):
            return shift, rate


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
        unblocked = size / maximum(rate, LEAST_RATE)
        blocked = if_greater(rate, LEAST_RATE, speed * unblocked, 2.0)
        bound = if_greater(blocked, 1.0, size + (1.0 - rate) / maximum(speed, 1.0 / unblocked), unblocked)
        bound = if_greater(rate, LEAST_RATE, bound, size)
        store(folds.bound, at, bound)
        store(
            folds.promise,
            at,
            if_greater(blocked, 1.0, maximum(unblocked * unblocked - bound * bound, TINY), 0.0),
        )


@expanded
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
