"""The solver against refitting every fold, and against itself without its short cuts."""

import numpy as np
import pytest
from scipy.optimize import nnls

from stablegrn.methods.loo import solver as solver_module
from stablegrn.methods.loo.solver import Solver, checked_mixes
from stablegrn.methods.loo.state import lay_out
from stablegrn.prepare.scaling import standardise

MIXES = checked_mixes([0.2, 1.0])


def draw(samples, regulators, seed=0):
    rng = np.random.default_rng([seed, samples, regulators])
    x = rng.normal(size=(samples, regulators)) + 0.5 * rng.normal(size=(samples, 1)) + 1
    return x, x[:, :3].sum(axis=1) + rng.normal(size=samples)


def scaled(x, y, intercept=True):
    return standardise(x, intercept).values, standardise(y[:, None], intercept).values[:, 0]


def tune(x, y, mixes=MIXES, intercept=True, **options):
    return Solver(lay_out(x, mixes), mixes, intercept).tune(y, **options)


def grid(x, y, mix):
    return np.abs(y @ x).max() / (len(x) * mix) * np.geomspace(1, 1e-2 if len(x) < x.shape[1] else 1e-4, 100)


def refit(x, y, mix, penalty):
    """An exact method that ties do not upset: the dual is a least-distance problem, which NNLS solves."""
    samples, regulators = x.shape
    stacked = np.vstack([x, np.sqrt(samples * penalty * (1 - mix)) * np.eye(regulators)])
    limits = np.concatenate([y @ x, -y @ x]) - samples * penalty * mix
    system = np.vstack([np.hstack([stacked, -stacked]), limits])
    u = nnls(system, np.eye(len(system))[-1], maxiter=10_000)[0]
    return (u[:regulators] - u[regulators:]) / (1 - limits @ u)


def refitted_errors(x, y, mix, penalties, intercept=True):
    errors = np.zeros(len(penalties))
    for fold in range(len(x)):
        xs, ys = np.delete(x, fold, axis=0), np.delete(y, fold)
        x0, y0 = intercept * xs.mean(axis=0), intercept * ys.mean()
        fits = np.array([refit(xs - x0, ys - y0, mix, penalty) for penalty in penalties])
        errors += (y[fold] - y0 - fits @ (x[fold] - x0)) ** 2
    return errors / len(x)


def assert_optimal(x, y, tuned, tolerance=1e-8):
    b, l1 = tuned.coefficient, tuned.penalty * tuned.mix
    gradient = (y - x @ b) @ x / len(x) - (tuned.penalty - l1) * b
    assert np.all(np.abs(gradient) <= l1 + tolerance)
    np.testing.assert_allclose(gradient[b != 0], l1 * np.sign(b[b != 0]), atol=tolerance, rtol=0)


def assert_same_choice(one, other):
    assert (one.mix, one.penalty) == pytest.approx((other.mix, other.penalty), rel=1e-12)
    assert one.error == pytest.approx(other.error, rel=1e-6)


@pytest.mark.parametrize(("shape", "intercept"), [((16, 5), True), ((9, 14), True), ((8, 12), False)])
def test_whole_grid_and_choice_match_refitting(shape, intercept):
    x, y = scaled(*draw(*shape), intercept)
    expected = np.array([refitted_errors(x, y, mix, grid(x, y, mix), intercept) for mix in MIXES])
    np.testing.assert_allclose(tune(x, y, intercept=intercept, prune=False).errors, expected, atol=1e-7)

    tuned = tune(x, y, intercept=intercept)
    m, k = np.unravel_index(expected.argmin(), expected.shape)
    assert (tuned.mix, tuned.penalty) == pytest.approx((MIXES[m], grid(x, y, MIXES[m])[k]))
    np.testing.assert_allclose(tuned.coefficient, refit(x, y, tuned.mix, tuned.penalty), atol=1e-8)


def collinear(x, y):
    x[:, 3] = x[:, 0] - 2 * x[:, 1]
    return x, y


def duplicated(x, y):
    x[:, 3], x[:, 4] = x[:, 0], -3 * x[:, 1]
    return x, y


def high_leverage(x, y):
    x[0] *= 300
    return x, y


def column_of_one_row(x, y):
    x[:, 3], y[0] = np.arange(len(x)) == 0, 20
    return x, y


def constant_column(x, y):
    x[:, 3] = 0.1
    return x, y


def repeated_rows(x, y):
    x[1], y[1], x[3] = x[0], y[0], x[2]
    return x, y


def no_noise(x, y):
    return x, x[:, 0] - x[:, 1]


@pytest.mark.parametrize("shape", [(14, 6), (10, 10), (9, 20)])
@pytest.mark.parametrize(
    "spoil",
    [collinear, duplicated, high_leverage, column_of_one_row, constant_column, repeated_rows, no_noise],
)
def test_awkward_designs_match_refitting(spoil, shape):
    x, y = scaled(*spoil(*draw(*shape)))
    whole, pruned = tune(x, y, prune=False), tune(x, y)
    for mix, errors in zip(MIXES, whole.errors, strict=True):
        expected = refitted_errors(x, y, mix, grid(x, y, mix)[::11])
        np.testing.assert_allclose(errors[::11], expected, atol=1e-6, rtol=1e-6)
    assert_same_choice(pruned, whole)
    assert_optimal(x, y, pruned)


def test_lasso_with_as_many_variables_as_the_rows_allow():
    x, y = scaled(*draw(10, 10))
    penalty = grid(x, y, 1)[-1]
    assert np.count_nonzero(refit(x, y, 1, penalty)) == 9
    assert tune(x, y, prune=False).errors[0, -1] == pytest.approx(refitted_errors(x, y, 1, [penalty])[0])


def test_tied_steps_in_an_orthogonal_design():
    x = np.array([[1 - 2 * (row >> bit & 1) for bit in range(4)] for row in range(16)], dtype=float)
    x, y = scaled(x, x.sum(axis=1) + x.prod(axis=1))
    tuned = tune(x, y)
    l1, l2 = tuned.penalty * tuned.mix, tuned.penalty * (1 - tuned.mix)
    np.testing.assert_allclose(tuned.coefficient, (y @ x / 16 - l1) / (1 + l2))
    assert_same_choice(tuned, tune(x, y, prune=False))


def test_many_samples_match_refitting():
    x, y = scaled(*draw(300, 6))
    errors = tune(x, y, prune=False).errors
    np.testing.assert_allclose(errors[0, ::33], refitted_errors(x, y, 1, grid(x, y, 1)[::33]), atol=1e-9)


@pytest.mark.parametrize("shape", [(30, 10), (30, 100), (50, 50), (70, 100), (20, 400), (150, 60), (700, 8)])
@pytest.mark.parametrize("mixes", [[1.0], [0.1, 0.5, 0.9]])
def test_pruning_changes_nothing(shape, mixes):
    for seed in range(3):
        x, y = scaled(*draw(*shape, seed))
        whole, pruned = (tune(x, y, checked_mixes(mixes), prune=prune) for prune in (False, True))
        kept = np.isfinite(pruned.errors)
        assert not kept.all()
        np.testing.assert_allclose(pruned.errors[kept], whole.errors[kept], atol=1e-8, rtol=0)
        assert_same_choice(pruned, whole)


@pytest.mark.parametrize("shape", [(30, 100), (40, 25), (20, 400)])
@pytest.mark.parametrize("mix", [0.1, 0.9, 1.0])
def test_coasting_never_overstates_a_residual(shape, mix):
    x, y = scaled(*draw(*shape))
    y, mixes = np.roll(y, 1), checked_mixes(mix)
    solver = Solver(lay_out(x, mixes), mixes, True)
    solver.tune(y)
    bounds = solver._space.folds.ahead
    assert bounds.any()
    for k, fold in np.argwhere(bounds)[:: max(np.count_nonzero(bounds) // 12, 1)]:
        xs, ys = np.delete(x, fold, axis=0), np.delete(y, fold)
        b = refit(xs - xs.mean(axis=0), ys - ys.mean(), mix, grid(x, y, mix)[k])
        size = abs(y[fold] - ys.mean() - (x[fold] - xs.mean(axis=0)) @ b)
        assert (size - 1e-7 if mix == 1 else 0) <= bounds[k, fold] <= size + 1e-7


def test_screening_and_growing_the_workspace_change_nothing(monkeypatch):
    x, y = scaled(*draw(20, 400))
    screened = tune(x, y, prune=False)
    monkeypatch.setattr(solver_module, "FIRST_ROOM", 4)
    monkeypatch.setattr(solver_module, "FIRST_DEPTH", 32)
    np.testing.assert_array_equal(tune(x, y, prune=False).errors, screened.errors)
    monkeypatch.setattr(solver_module, "SCREEN_FROM", 1000)
    np.testing.assert_allclose(tune(x, y, prune=False).errors, screened.errors, atol=1e-8)


@pytest.mark.parametrize("shape", [(25, 40), (20, 400), (200, 5)])
def test_a_fit_does_not_depend_on_the_one_before(shape):
    x, y = scaled(*draw(*shape))
    solver = Solver(lay_out(x, MIXES), MIXES, True)
    solver.tune(x[:, 0].copy(), excluded=0)
    np.testing.assert_array_equal(solver.tune(y).errors, tune(x, y).errors)


def test_constant_response_gives_the_empty_model():
    tuned = tune(*scaled(draw(10, 4)[0], np.full(10, 0.1)))
    assert not tuned.coefficient.any()
    assert tuned.error == 0


def test_ties_go_to_the_sparser():
    x, y = scaled(*draw(2, 3))  # a fold of one row predicts its own y at every grid point
    tuned = tune(x, y)
    assert tuned.mix == 1
    assert not tuned.coefficient.any()


@pytest.mark.parametrize("kind", ["counts", "binary", "near twins", "low rank"])
def test_degenerate_data_ends_at_an_optimum(kind):
    rng = np.random.default_rng(5)
    for _ in range(40):
        samples, regulators = rng.integers(2, 20), rng.choice([1, 3, 10, 40, 210])
        shape, blur = (samples, regulators + 1), 10.0 ** -rng.integers(2, 15)
        values = {
            "counts": rng.poisson(0.4, shape),
            "binary": rng.integers(0, 2, shape),
            "near twins": rng.normal(size=shape)[:, np.arange(shape[1]) // 2] + blur * rng.normal(size=shape),
            "low rank": rng.normal(size=(samples, 2)) @ rng.normal(size=(2, shape[1]))
            + blur * rng.random(shape),
        }[kind]
        x, y = scaled(values[:, :-1], values[:, -1])
        assert_optimal(x, y, tune(x, y), tolerance=1e-6)
