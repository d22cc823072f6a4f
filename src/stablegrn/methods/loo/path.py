"""Carry the all-rows solution from one pair of penalties to another."""

from stablegrn.compiled import expanded, inlined, step
from stablegrn.methods.loo.lanes import WIDTH, if_greater, load, store
from stablegrn.methods.loo.screening import admit_steepest, holds_outside
from stablegrn.methods.loo.state import Fitted, Regulators, Screen, Tableau, Walk
from stablegrn.methods.loo.tableau import FORCE, INFINITY, WEIGHTS, refactor, respond
from stablegrn.methods.loo.vectors import combine, copy, maximum
from stablegrn.methods.loo.walk import copy_point, gradient_bound, set_out, walk

# How far a coefficient, or a gradient divided by the number of samples, may pass its bound.
TOLERANCE = 1e-12
# Rounding beyond the tolerance sends a variable in and out for ever, so a stalled solve loosens it.
ROUNDS_BEFORE_LOOSENING = 6
LOOSEST_TOLERANCE = 1e-7
PIVOTS_PER_FACTOR = 32


@step
def restart(t: Tableau, fitted: Fitted, l1: float, l2: float) -> None:
    """Go to the empty solution, which holds at `l1`."""
    t.now.l1, t.now.tolerance = l1, TOLERANCE
    for j in range(t.now.variables):
        fitted.point.value[j] = fitted.cross[j]
        fitted.point.low[j], fitted.point.high[j] = -gradient_bound(t), gradient_bound(t)
    copy(fitted.residual, fitted.y, t.now.samples)
    refactor(t, fitted.point, l2)


@step
def move_to(
    design: Regulators, screen: Screen, t: Tableau, w: Walk, fitted: Fitted, l1: float, l2: float
) -> None:
    """Solve at (l1, l2). If a regulator outside the working set is needed, go back, admit it and retry."""
    now = t.now
    previous_l1, previous_l2 = now.l1, now.l2
    while True:
        copy_point(fitted.previous, fitted.point, now.variables)
        _settle(t, w, fitted, l1, l2)
        _update_residual(t, fitted)
        if not now.screened:
            return
        copy(screen.residual, fitted.residual, now.samples)
        if holds_outside(design, screen, t, now.samples):
            return
        now.l1 = previous_l1
        copy_point(fitted.point, fitted.previous, now.variables)
        refactor(t, fitted.point, previous_l2)
        _update_residual(t, fitted)
        admit_steepest(design, screen, t, fitted, l1)


@expanded
def _settle(t: Tableau, w: Walk, fitted: Fitted, l1: float, l2: float) -> None:
    """Take Newton steps until one, made with the right factor, meets no bound: then the point is optimal.

    The first step uses the factor of the old l2. It nearly always finds the new active set, so that
    a grid point is factored once.
    """
    now = t.now
    shrink, now.l1, now.tolerance = l1 / now.l1, l1, TOLERANCE
    rounds = 0
    pivots_per_factor = min(PIVOTS_PER_FACTOR, len(w.pivoted))
    while True:
        _set_bounds(t, fitted, shrink)
        _aim(t, w, fitted, l2)
        set_out(t, w, fitted.point)
        arrived = walk(t, w, 1.0, 1.0, 0.0, pivots_per_factor)[2]
        copy_point(fitted.point, w.point, now.variables)
        if now.pivots == 0 and now.l2 == l2:
            return
        refactor(t, fitted.point, l2)
        shrink = 1.0
        rounds += arrived
        if rounds > ROUNDS_BEFORE_LOOSENING:
            now.tolerance *= 2
            if now.tolerance > LOOSEST_TOLERANCE:
                raise FloatingPointError


@expanded
def _set_bounds(t: Tableau, fitted: Fitted, shrink: float) -> None:
    """Bound the gradients by the current l1, and scale them by `shrink` so that they stay within it."""
    point, bound, tolerance = fitted.point, gradient_bound(t), t.now.tolerance
    for at in range(0, t.now.variables, WIDTH):
        sign, value = load(t.sign, at), load(point.value, at)
        high = if_greater(sign, 0.0, INFINITY, if_greater(0.0, sign, tolerance, bound))
        low = if_greater(0.0, sign, -INFINITY, if_greater(sign, 0.0, -tolerance, -bound))
        value = maximum(value * if_greater(sign * sign, 0.0, 1.0, shrink), low)
        store(point.value, at, if_greater(value, high, high, value))
        store(point.low, at, low)
        store(point.high, at, high)


@expanded
def _aim(t: Tableau, w: Walk, fitted: Fitted, l2: float) -> None:
    """Point the walk at the response to what is left of the optimality conditions."""
    now, force = t.now, t.work[FORCE]
    _negate_coefficients(t, fitted)
    combine(force, fitted.cross, t.work[WEIGHTS], t.gram, t.active, (0, now.active), (0, now.variables))
    for at in range(0, now.variables, WIDTH):
        sign, value = load(t.sign, at), load(fitted.point.value, at)
        store(force, at, load(force, at) - if_greater(sign * sign, 0.0, now.l1 * sign + l2 * value, value))
    respond(t, w.direction, force)


@inlined
def _negate_coefficients(t: Tableau, fitted: Fitted) -> None:
    for k in range(t.now.active):
        t.work[WEIGHTS, k] = -fitted.point.value[t.active[k]]


@inlined
def _update_residual(t: Tableau, fitted: Fitted) -> None:
    _negate_coefficients(t, fitted)
    combine(
        fitted.residual, fitted.y, t.work[WEIGHTS], t.columns, t.active, (0, t.now.active), (0, t.now.samples)
    )
