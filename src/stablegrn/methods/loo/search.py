"""Search one target's grid, and fit all rows at the best point."""

from functools import partial

from stablegrn.arrays import Floats
from stablegrn.compiled import expanded, kernel
from stablegrn.methods.loo.folds import squared_error
from stablegrn.methods.loo.path import move_to, restart
from stablegrn.methods.loo.screening import admit
from stablegrn.methods.loo.state import Regulators, Workspace
from stablegrn.methods.loo.tableau import INFINITY, clear_outer
from stablegrn.methods.loo.vectors import dot

# Errors within this share of each other are tied.
TIE = 1e-10
SCOUT_STRIDE = 12
UNSEEN = -1.0


@partial(kernel, _nrt=False)  # it allocates nothing, like the steps that it calls
def search(
    design: Regulators,
    space: Workspace,
    mixes: Floats,
    path: Floats,
    prune: bool,
    errors: Floats,
    coefficient: Floats,
) -> tuple[int, int]:
    """Fill `errors` (mixes x path) and `coefficient`, and return the place of the best grid point.

    `mixes` falls, and so does `path`, which holds lambda * mix. `space` comes with its target, and with the
    candidates marked as outside. With `prune`, a grid point that cannot win may get an infinite error.
    """
    screen, t, w, fitted, folds = space
    _begin(design, space)
    samples, best = t.now.samples, INFINITY
    errors[:] = UNSEEN
    for sweep in range(-1, len(mixes)):  # the first is a coarse one, to find a low error early
        m, stride = max(sweep, 0), SCOUT_STRIDE if sweep < 0 else 1
        if sweep != 0:
            folds.ahead[: t.now.coasted] = 0.0
            t.now.coasted = 0
        ridge = (1 - mixes[m]) / mixes[m]
        restart(t, fitted, samples * path[0], (samples - 1) * path[0] * ridge)
        for k in range(0, len(path), stride):
            if errors[m, k] != UNSEEN:
                continue
            errors[m, k], budget = INFINITY, best * (1 + 2 * TIE) if prune else INFINITY
            if k >= t.now.coasted or dot(folds.ahead[k], folds.ahead[k], samples) <= budget:
                l1 = (samples - 1) * path[k]
                move_to(design, screen, t, w, fitted, l1, l1 * ridge)
                errors[m, k] = squared_error(design, screen, t, w, fitted, folds, path, k, budget)
                best = min(best, errors[m, k])

    m, k = _sparsest_within(errors, best * (1 + TIE))
    l1, ridge = samples * path[k], (1 - mixes[m]) / mixes[m]
    restart(t, fitted, samples * path[0], l1 * ridge)
    move_to(design, screen, t, w, fitted, l1, l1 * ridge)
    coefficient[:] = 0.0
    for j in t.active[: t.now.active]:
        if t.sign[j] * fitted.point.value[j] > 100 * t.now.tolerance:
            coefficient[screen.regulator[j]] = fitted.point.value[j]
    return m, k


@expanded
def _begin(design: Regulators, space: Workspace) -> None:
    """Forget the last target. Without screening, admit every candidate."""
    screen, t, _, fitted, folds = space
    t.now.variables = t.now.active = 0
    clear_outer(t)
    for matrix in (t.rows, t.gram, screen.known_residual):  # padding that is zero never blocks a walk
        matrix[:] = 0.0
    for vector in (t.sign, fitted.cross, fitted.point.value, fitted.point.low, fitted.point.high, folds.last):
        vector[:] = 0.0
    folds.effort[:] = 1.0
    if not t.now.screened:
        for regulator in range(len(design.columns)):
            if screen.outside[regulator] > 0:
                admit(design, screen, t, fitted, regulator)


@expanded
def _sparsest_within(errors: Floats, limit: float) -> tuple[int, int]:
    for k in range(errors.shape[1]):
        for m in range(errors.shape[0]):
            if errors[m, k] <= limit:
                return m, k
    raise FloatingPointError
