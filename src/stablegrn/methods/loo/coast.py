"""Carry a fold's solution on to the next penalties, which takes far fewer pivots than walking it again.

Dividing both penalties by s is the same as multiplying y and the solution by s, and dividing l2 alone by s.
The tableau keeps its l2. Adding l2 (s - 1) b to X'y would make up for that, but b is not known yet, so an
*offset* stands in for (s - 1) b. For the lasso the result is exact. Otherwise the offset's error bounds the
error of the fold's residual, which leaves a lower bound on its size.
"""

from math import sqrt

from stablegrn.arrays import Floats
from stablegrn.compiled import expanded, inlined, step
from stablegrn.methods.loo.lanes import WIDTH, if_greater, lane_sum, load, spread, store
from stablegrn.methods.loo.screening import passes_screen
from stablegrn.methods.loo.state import Fitted, Folds, OutOfDepthError, Regulators, Screen, Tableau, Walk
from stablegrn.methods.loo.tableau import FORCE, PASSING, respond
from stablegrn.methods.loo.vectors import add_multiple, copy, dot, rescale
from stablegrn.methods.loo.walk import TINY, apply_pivots, walk

LEG = 3  # grid points from one choice of the offset's drift to the next
EXTRA_PIVOTS = 12  # that a fold may make, beyond as many again as its walk took
MOST_DOUBT = 0.07  # as a share of the residual
ROUNDING = 1e-13
LARGEST = 1e300  # a bound beyond this is infinite
# Leaving out a row whose rate is less than this would cost the tableau too many digits.
LEAST_RATE = 1e-5


@step
def coast(
    design: Regulators,
    screen: Screen,
    t: Tableau,
    w: Walk,
    fitted: Fitted,
    folds: Folds,
    fold: int,
    rate: float,
    path: Floats,
    k: int,
) -> None:
    """Fill `folds.ahead` after grid point `k`, from the end of the fold's walk, for as long as that pays."""
    now = t.now
    most = 2 * now.pivots + EXTRA_PIVOTS
    if most >= len(w.pivoted):
        raise OutOfDepthError
    if rate < LEAST_RATE:
        return
    _drop_row(t, w, rate)
    s, reach = 1.0, _reach(design, t, fold)
    rescale(w.offset, 0.0, t.zeros, now.variables)
    _observe(t, w, fold, s, 0.0)
    for ahead in range(k + 1, len(path)):
        if ahead == k + 1 or (now.l2 > 0 and (ahead - k - 1) % LEG == 0):
            _aim(t, w, s, path[k] / path[min(ahead + LEG, len(path)) - 1])
        length = path[k] / path[ahead] - s
        if not walk(t, w, length, 1.0, 0.0, most)[2]:
            return
        s += length
        predicted, mismatch = _observe(t, w, fold, s, length)
        residual, doubt = (fitted.y[fold] - predicted) / (1 - now.centring), reach * mismatch
        if now.screened and not passes_screen(design, screen, t, w, fitted, fold, s, residual):
            return
        folds.ahead[ahead, fold] = max(abs(residual) - doubt, folds.ahead[ahead, fold])
        folds.last[fold], now.coasted = residual**2, max(now.coasted, ahead + 1)
        if doubt > MOST_DOUBT * abs(residual):
            return


@expanded
def _reach(design: Regulators, t: Tableau, fold: int) -> float:
    """How far an error of 1 in the offset can move the fold's prediction, from its ridge leverage."""
    if t.now.l2 == 0:
        return 0.0
    leverage = spread(0.0, 0.0)
    for at in range(0, len(design.eigenvalues), WIDTH):
        leverage = leverage + load(design.leverages[fold], at) / (load(design.eigenvalues, at) + t.now.l2)
    return sqrt(t.now.l2 * (1 / max(1 - t.now.centring - lane_sum(leverage) - ROUNDING, TINY) - 1))


@expanded
def _drop_row(t: Tableau, w: Walk, rate: float) -> None:
    """Make the walk's tableau the fold's own. That is one more outer product, on no new variable."""
    last = t.now.pivots
    copy(w.pivots[last], w.direction, t.now.variables)
    w.pivoted[last], w.scale[last] = w.pivoted[0], 1 / rate
    t.now.pivots += 1
    t.now.spare_rank -= 1


@expanded
def _aim(t: Tableau, w: Walk, s: float, end: float) -> None:
    """Choose the offset's drift so that it should be right at `end`, and aim along the path."""
    now, force, passing = t.now, t.work[FORCE], t.work[PASSING]
    for at in range(0, now.variables, WIDTH):
        low, high, offset = load(w.point.low, at), load(w.point.high, at), load(w.offset, at)
        sign = if_greater(high, LARGEST, 1.0, if_greater(-LARGEST, low, -1.0, 0.0))
        guess = (load(w.coefficient, at) + (end - s) * load(w.trend, at)) * sign * sign
        drift = ((end - 1) * guess - offset) * (1 / (end - s))
        change = (now.l1 / s) * sign + now.l2 * (drift - offset * (1 / s))
        store(w.drift, at, drift)
        store(force, at, change * sign * sign)
        store(passing, at, change - change * sign * sign + load(w.point.value, at) * (1 / s))
    for pivot in range(now.pivots):
        w.weights[pivot] = w.scale[pivot] * dot(w.pivots[pivot], force, now.variables)
    for pivot in range(now.pivots):
        force[w.pivoted[pivot]] = 0.0
    respond(t, w.direction, force)
    apply_pivots(t, w, w.direction)
    add_multiple(w.direction, 1.0, passing, now.variables)


@inlined
def _observe(t: Tableau, w: Walk, fold: int, s: float, length: float) -> tuple[float, float]:
    """Record a move of `length` to `s`. Return x'b for the fold's row, and |(s - 1) b - offset|."""
    predicted, mismatch, row = spread(0.0, 0.0), spread(0.0, 0.0), t.rows[fold]
    for at in range(0, t.now.variables, WIDTH):
        span = load(w.point.high, at) - load(w.point.low, at)
        coefficient = if_greater(span, LARGEST, load(w.point.value, at) * (1 / s), 0.0)
        offset = load(w.offset, at) + length * load(w.drift, at)
        store(w.trend, at, (coefficient - load(w.coefficient, at)) * (1 / length if length > 0 else 0.0))
        store(w.coefficient, at, coefficient)
        store(w.offset, at, offset)
        miss = (s - 1) * coefficient - offset
        predicted, mismatch = predicted + coefficient * load(row, at), mismatch + miss * miss
    return lane_sum(predicted), sqrt(lane_sum(mismatch))
