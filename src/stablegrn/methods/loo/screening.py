"""Keep most of a wide design out of the walks, and check afterwards that none of it was needed."""

from math import sqrt

from stablegrn.compiled import step
from stablegrn.methods.loo.lanes import WIDTH, lane_max, load, spread, store
from stablegrn.methods.loo.state import Fitted, OutOfRoomError, Regulators, Screen, Tableau, Walk
from stablegrn.methods.loo.tableau import WEIGHTS, is_active
from stablegrn.methods.loo.vectors import combine, copy, dot, largest, maximum, rescale
from stablegrn.methods.loo.walk import TINY, gradient_bound

# When a check fails, the regulators nearest their bounds are admitted together: they would be next.
ADMITTED_AT_ONCE = 8
NEAR_BOUND = 0.9
# Beyond this share of the bound, the radius clears too few regulators, and all gradients are computed anew.
WIDEST_RADIUS = 0.4
ROUNDING = 1e-12


@step
def admit(design: Regulators, screen: Screen, t: Tableau, fitted: Fitted, regulator: int) -> None:
    """Make `regulator` an inactive variable of the all-rows solution, whose residual must be up to date."""
    j, samples = t.now.variables, t.now.samples
    if j == len(screen.regulator):
        raise OutOfRoomError
    t.now.variables += 1
    t.now.version += 1
    screen.regulator[j], screen.outside[regulator] = regulator, 0.0
    column = t.columns[j]
    copy(column, design.columns[regulator], samples)
    for i in range(samples):
        t.rows[i, j] = column[i]
    for k in range(j + 1):
        t.gram[j, k] = t.gram[k, j] = dot(column, t.columns[k], samples)
    fitted.cross[j] = dot(column, fitted.y, samples)
    fitted.point.value[j] = dot(column, fitted.residual, samples)
    fitted.point.low[j], fitted.point.high[j] = -gradient_bound(t), gradient_bound(t)


@step
def holds_outside(design: Regulators, screen: Screen, t: Tableau, fold: int) -> bool:
    """Is every outside regulator's gradient at `screen.residual` within its bound?

    A fold's residual is nearly a multiple of the one at its last check. By the Cauchy-Schwarz inequality,
    no gradient is further than `radius` from the same multiple of its old value, which clears most of them.
    """
    samples, regulators, bound = t.now.samples, len(design.columns), gradient_bound(t)
    residual, known, known_gradient = (
        screen.residual,
        screen.known_residual[fold],
        screen.known_gradient[fold],
    )
    square, product = dot(residual, residual, samples), dot(residual, known, samples)
    multiple = product / max(dot(known, known, samples), TINY)
    radius = sqrt(samples * (max(square - multiple * product, 0.0) + ROUNDING * square))
    if radius > WIDEST_RADIUS * bound:
        copy(known, residual, samples)
        combine(known_gradient, t.zeros, known, design.rows, t.counting, (0, samples), (0, regulators))
        multiple, radius = 1.0, (1 - NEAR_BOUND) * bound
    steepest = 0.0
    for at in range(0, regulators, WIDTH):
        guess = multiple * load(known_gradient, at) * load(screen.outside, at)
        store(screen.gradient, at, spread(0.0, 0.0))
        if lane_max(maximum(guess, 0.0 - guess)) + radius > bound:
            for regulator in range(at, min(at + WIDTH, regulators)):
                if abs(multiple * known_gradient[regulator]) * screen.outside[regulator] + radius > bound:
                    screen.gradient[regulator] = abs(dot(design.columns[regulator], residual, samples))
                    steepest = max(steepest, screen.gradient[regulator])
    return steepest <= bound


@step
def admit_steepest(design: Regulators, screen: Screen, t: Tableau, fitted: Fitted, l1: float) -> None:
    for _ in range(ADMITTED_AT_ONCE):
        regulator, slope = largest(screen.gradient, len(design.columns))
        if slope <= NEAR_BOUND * l1:
            return
        screen.gradient[regulator] = 0.0
        admit(design, screen, t, fitted, regulator)


@step
def passes_screen(
    design: Regulators,
    screen: Screen,
    t: Tableau,
    w: Walk,
    fitted: Fitted,
    fold: int,
    scale: float,
    shift: float,
) -> bool:
    """Check a walk's end, whose y is `scale` * (y - `shift` in that fold), and admit what it lacks."""
    rescale(screen.residual, scale, fitted.y, t.now.samples)
    screen.residual[fold] -= scale * shift
    count, weights = 0, t.work[WEIGHTS]
    for j in range(t.now.variables):
        screen.used[count], weights[count] = j, -w.point.value[j]
        count += is_active(w.point, j)
    combine(screen.residual, screen.residual, weights, t.columns, screen.used, (0, count), (0, t.now.samples))
    for i in range(t.now.samples):
        screen.residual[i] += scale * shift * t.now.centring
    if holds_outside(design, screen, t, fold):
        return True
    admit_steepest(design, screen, t, fitted, t.now.l1)
    return False
