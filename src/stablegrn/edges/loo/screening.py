"""Keep most of a wide design out of the walks, and check afterwards that none of it was needed."""

from stablegrn.edges.loo.lanes import WIDTH, load, store
from stablegrn.edges.loo.state import Design, Fitted, OutOfRoomError, Screen, Tableau
from stablegrn.edges.loo.vectors import combine, copy, dot, largest, maximum, step
from stablegrn.edges.loo.walk import gradient_bound

# When a check fails, the regulators nearest their bounds are admitted together: they would be next.
ADMITTED_AT_ONCE = 8
NEAR_BOUND = 0.9


@step
def admit(design: Design, screen: Screen, t: Tableau, fitted: Fitted, regulator: int) -> None:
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
    t.sign[j] = 0.0
    fitted.cross[j] = dot(column, fitted.y, samples)
    fitted.point.value[j] = dot(column, fitted.residual, samples)
    fitted.point.low[j], fitted.point.high[j] = -gradient_bound(t), gradient_bound(t)


@step
def steepest_outside(design: Design, screen: Screen, t: Tableau) -> float:
    """Size up the gradient at `screen.residual` of each regulator outside, and return the largest."""
    regulators, gradient = len(design.columns), screen.gradient
    combine(gradient, t.zeros, screen.residual, design.rows, t.counting, (0, t.now.samples), (0, regulators))
    for at in range(0, regulators, WIDTH):
        slope = load(gradient, at) * load(screen.outside, at)
        store(gradient, at, maximum(slope, 0.0 - slope))
    return largest(gradient, regulators)[1]


@step
def admit_steepest(design: Design, screen: Screen, t: Tableau, fitted: Fitted, l1: float) -> None:
    for _ in range(ADMITTED_AT_ONCE):
        regulator, slope = largest(screen.gradient, len(design.columns))
        if slope <= NEAR_BOUND * l1:
            return
        screen.gradient[regulator] = 0.0
        admit(design, screen, t, fitted, regulator)
