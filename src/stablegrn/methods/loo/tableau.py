"""How the solution responds to a change in X'y while its active set A stays the same.

The response to a change c is inverse(K) c_A for the active coefficients, where K = X_A'X_A + l2 I, and
c - X'X_A inverse(K) c_A for the other variables' gradients. Once A is as large as the number of samples,
the smaller matrix N = X_A X_A' + l2 I is factored instead: that is row space.
"""

from stablegrn.arrays import Floats
from stablegrn.compiled import expanded, inlined, step
from stablegrn.methods.loo.lanes import WIDTH, if_greater, load, store
from stablegrn.methods.loo.state import Point, Tableau
from stablegrn.methods.loo.vectors import STRIP, add_multiple, combine, dot, rescale

INFINITY = float("inf")
SMALLEST_PIVOT = 1e-14

# The rows of `Tableau.work`. The last three belong to the callers of this file.
_GIVEN, _HALFWAY, _SOLVED, WEIGHTS, FORCE, PASSING = range(6)


@inlined
def solve_negated(t: Tableau, out: Floats, given: Floats, size: int) -> None:
    """out = -inverse(M) given, where M is the leading `size` rows and columns of the factored matrix."""
    halfway = t.work[_HALFWAY]
    for at in range(0, size, STRIP):
        stop = min(at + STRIP, size)
        combine(halfway, t.zeros, given, t.upper, t.counting, (0, stop), (at, stop))
    for at in range(0, size, STRIP):
        combine(out, t.zeros, halfway, t.lower, t.counting, (at, size), (at, min(at + STRIP, size)))


@step
def refactor(t: Tableau, point: Point, l2: float) -> None:
    """Factor the system for the active set of `point`, keeping the leading rows that still hold."""
    now = t.now
    kept = _list_active(t, point)
    row_space = l2 > 0 and now.active >= now.samples
    if row_space:
        _update_outer(t)
    if row_space or now.row_space or l2 != now.l2:
        kept = 0
    now.row_space, now.l2 = row_space, l2
    now.version += 1
    for size in range(kept, now.samples if row_space else now.active):
        if row_space:
            border, corner = t.outer[size], t.outer[size, size]
        else:
            products = t.gram[t.active[size]]
            _gather(t, products, size)
            border, corner = t.work[_GIVEN], products[t.active[size]]
        row = t.lower[size]
        solve_negated(t, row, border, size)
        weight = -1 / max(corner + l2 + dot(row, border, size), SMALLEST_PIVOT)
        row[size] = 1.0
        for k in range(size + 1):
            t.upper[k, size] = weight * row[k]


@expanded
def _list_active(t: Tableau, point: Point) -> int:
    """Bring the active list and the signs up to date. Return how many leading entries are as before."""
    count, unchanged = 0, t.now.active
    for k in range(t.now.active):
        j = t.active[k]
        if is_active(point, j):
            t.active[count] = j
            count += 1
        else:
            unchanged = min(unchanged, k)
    for j in range(t.now.variables):
        sign = (point.high[j] == INFINITY) - (point.low[j] == -INFINITY)
        if (t.sign[j] == 0) & (sign != 0):
            t.active[count] = j
            count += 1
        t.sign[j] = sign
    t.now.active = count
    return unchanged


@inlined
def is_active(point: Point, j: int) -> bool:
    return point.high[j] - point.low[j] == INFINITY


@expanded
def _update_outer(t: Tableau) -> None:
    for j in range(t.now.variables):
        change = abs(t.sign[j]) - t.in_outer[j]
        if change != 0:
            t.in_outer[j] += change
            for i in range(t.now.samples):
                add_multiple(t.outer[i], change * t.columns[j, i], t.columns[j], i + 1)


@step
def clear_outer(t: Tableau) -> None:
    """Centred columns leave N nearly singular along the constant vector, so 1 1' is added to it."""
    t.in_outer[:] = 0.0
    t.outer[:] = 1.0 if t.now.centring > 0 else 0.0


@inlined
def _gather(t: Tableau, values: Floats, count: int) -> None:
    for k in range(count):
        t.work[_GIVEN, k] = values[t.active[k]]


@inlined
def _respond_by_columns(t: Tableau, out: Floats, change: Floats) -> float:
    """Write the response to `change`, and return change_A' inverse(K) change_A."""
    size, given, solved = t.now.active, t.work[_GIVEN], t.work[_SOLVED]
    _gather(t, change, size)
    solve_negated(t, solved, given, size)
    combine(out, change, solved, t.gram, t.active, (0, size), (0, t.now.variables))
    for k in range(size):
        out[t.active[k]] = -solved[k]
    return -dot(solved, given, size)


@inlined
def _respond_by_rows(t: Tableau, out: Floats, factor: float) -> None:
    """Write `factor` times the response to X'v, given -inverse(N) v in the scratch row for solutions."""
    now = t.now
    combine(out, t.zeros, t.work[_SOLVED], t.rows, t.counting, (0, now.samples), (0, now.variables))
    for at in range(0, now.variables, WIDTH):
        sign = load(t.sign, at)
        store(out, at, load(out, at) * if_greater(sign * sign, 0.0, -factor, -factor * now.l2))


@expanded
def fold_direction(t: Tableau, out: Floats, fold: int) -> float:
    """Write the response to a unit rise in y[fold], and return the rate at which its residual rises."""
    now = t.now
    if not now.row_space:
        return 1 - now.centring - _respond_by_columns(t, out, t.rows[fold])
    solved, samples = t.work[_SOLVED], now.samples
    combine(solved, t.zeros, t.upper[fold], t.lower, t.counting, (fold, samples), (0, samples))
    _respond_by_rows(t, out, 1.0)
    return -now.l2 * (solved[fold] + now.centring / (now.l2 + samples))


@expanded
def pivot_column(t: Tableau, out: Floats, j: int) -> None:
    """Write the response to a unit force on j if it is active, else to the column of K for j."""
    now = t.now
    entering = t.sign[j] == 0
    if now.row_space:
        solve_negated(t, t.work[_SOLVED], t.columns[j], now.samples)
        _respond_by_rows(t, out, 1.0 if entering else -1 / now.l2)
        out[j] += now.l2 if entering else 1 / now.l2
    else:
        unit = t.work[WEIGHTS]
        rescale(unit, 0.0, t.zeros, now.variables)
        unit[j] = 1.0
        _respond_by_columns(t, out, t.gram[j] if entering else unit)
        out[j] += now.l2 if entering else 0.0


@expanded
def respond(t: Tableau, out: Floats, change: Floats) -> None:
    """Write the response to any change in X'y."""
    now = t.now
    if not now.row_space:
        _respond_by_columns(t, out, change)
        return
    in_rows = t.work[WEIGHTS]
    _gather(t, change, now.active)
    combine(in_rows, t.zeros, t.work[_GIVEN], t.columns, t.active, (0, now.active), (0, now.samples))
    solve_negated(t, t.work[_SOLVED], in_rows, now.samples)
    _respond_by_rows(t, out, -1 / now.l2)
    for at in range(0, now.variables, WIDTH):
        sign = load(t.sign, at)
        store(out, at, load(out, at) + load(change, at) * if_greater(sign * sign, 0.0, 1 / now.l2, 1.0))
