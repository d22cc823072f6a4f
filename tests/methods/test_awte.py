import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from stablegrn.errors import InputError
from stablegrn.methods.awte import fit_awte, fit_wte
from stablegrn.methods.estimators.awte import AWTE
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.studies.fang.simulator import simulate_noise


def problem_of(x, y):
    return Problem(x, y, [f"R{k}" for k in range(x.shape[1])], [f"T{k}" for k in range(y.shape[1])])


def equation_8(x, y, adjusted=True):
    """The printed formula for one target, the last regulator being the common one."""

    def split(v):
        return (v > np.median(v)) - 0.5

    common = x[:, -1]
    r = [adjusted * (column @ split(common)) / (common @ split(common)) for column in x.T[:-1]] + [0]
    beta = []
    for k, column in enumerate(x.T):
        tau = np.dot(r[:-1], beta) if k == len(r) - 1 else 0
        u = column - r[k] * common
        beta.append((y - tau * common) @ split(u) / (u @ split(u)))
    return beta


@pytest.mark.parametrize("samples", [20, 400])
def test_both_equal_the_printed_formula(samples):
    data = simulate_noise(np.random.default_rng(samples), samples, 1)
    problem = problem_of(data.x, data.y)
    awte, wte = fit_awte(problem, Run(), "R9"), fit_wte(problem, Run())
    np.testing.assert_allclose(awte.coefficient, [equation_8(data.x, y) for y in data.y.T], 1e-9)
    np.testing.assert_allclose(wte.coefficient, [equation_8(data.x, y, False) for y in data.y.T], 1e-9)


@pytest.mark.parametrize("method", [fit_awte, fit_wte])
@pytest.mark.parametrize("seed", range(10))
def test_adding_constants_changes_nothing_for_odd_n_and_ties(method, seed):
    rng = np.random.default_rng(seed)
    counts = 1.0 * (rng.poisson(2, (33, 6)) + rng.poisson(1, (33, 1)))
    moved = counts + rng.uniform(-1000, 1000, 6)
    before, after = (method(problem_of(values[:, :4], values[:, 4:]), Run()) for values in (counts, moved))
    np.testing.assert_allclose(after.coefficient, before.coefficient, atol=1e-8)
    np.testing.assert_allclose(after.p_value, before.p_value, atol=1e-8)


def test_p_values_are_calibrated_in_the_papers_model():
    rng = np.random.default_rng(1)
    null, common = [], []
    for _ in range(400):
        data = simulate_noise(rng, 400, 1)
        fit = fit_awte(problem_of(data.x, data.y), Run(), "R9")
        null.extend(fit.p_value[data.truth == 0])
        common.extend(((fit.coefficient - data.truth) * fit.score / np.abs(fit.coefficient))[:, 9])
    assert 0.035 < np.mean(np.array(null) < 0.05) < 0.065
    assert np.std(common) == pytest.approx(1, abs=0.08)  # its errors, in standard errors


@pytest.mark.parametrize(("method", "options"), [(fit_awte, {"common": "R9"}), (fit_wte, {})])
def test_standard_errors_agree_with_a_bootstrap(method, options):
    rng = np.random.default_rng(2)
    data = simulate_noise(rng, 1600, 0.5)
    fit = method(problem_of(data.x, data.y), Run(), **options)
    resampled = [
        method(problem_of(data.x[rows], data.y[rows]), Run(), **options).coefficient
        for rows in rng.integers(1600, size=(500, 1600))
    ]
    ratio = np.abs(fit.coefficient) / fit.score / np.std(resampled, axis=0)
    assert np.median(ratio) == pytest.approx(1, abs=0.06)
    np.testing.assert_allclose(ratio, 1, atol=0.25)


def test_it_finds_the_common_regulator_and_the_truth():
    data = simulate_noise(np.random.default_rng(3), 50_000, 0.5)
    fit = fit_awte(problem_of(data.x, data.y), Run())
    assert fit.diagnostics["common"] == "R9"
    assert fit.diagnostics["residual_correlation"] < 0.03 and not fit.notes
    error = np.abs(fit.coefficient - data.truth)
    assert error.mean() < 0.06 and np.max(error * fit.score / np.abs(fit.coefficient)) < 4


def test_a_second_group_of_correlated_regulators_is_reported():
    data = simulate_noise(np.random.default_rng(4), 400, 1, groups=2)
    fit = fit_awte(problem_of(data.x, data.y), Run(), "R9")
    assert fit.diagnostics["residual_correlation"] > 0.7
    assert "R4" in fit.notes[0] and "after allowing for R9" in fit.notes[0]


def test_a_regulator_that_cannot_be_split_is_named():
    x = np.random.default_rng(5).normal(size=(50, 3))
    x[:30, 1] = 9
    with pytest.raises(InputError, match="R1 cannot be split"):
        fit_wte(problem_of(x, x[:, :1] ** 2), Run())


@parametrize_with_checks([AWTE()])
def test_the_estimator_follows_scikit_learn(estimator, check):
    check(estimator)


def test_the_estimator_takes_the_common_regulator_by_name_or_position():
    data = simulate_noise(np.random.default_rng(6), 100, 1)
    x = pd.DataFrame(data.x, columns=list("ABCDEFGHIJ"))
    fit = fit_awte(problem_of(data.x, data.y), Run(), "R2")
    for common in ("C", 2, -8):
        model = AWTE(common).fit(x, data.y)
        assert model.common_ == 2
        np.testing.assert_allclose(model.coef_, fit.coefficient)
        np.testing.assert_allclose(model.p_values_, fit.p_value)
    np.testing.assert_allclose(model.predict(x).mean(axis=0), data.y.mean(axis=0))
    assert AWTE().fit(x, data.y[:, 0]).p_values_.shape == (10,)


@pytest.mark.parametrize("common", ["K", 10, 1.5])
def test_an_unknown_common_regulator_is_refused(common):
    data = simulate_noise(np.random.default_rng(7), 100, 1)
    with pytest.raises(InputError, match=str(common)):
        AWTE(common).fit(data.x, data.y)


def test_the_estimator_names_a_constant_regulator_and_gives_a_constant_target_no_edge():
    x = np.random.default_rng(8).normal(size=(50, 3))
    for value in (0, 0.1):
        assert AWTE().fit(x, np.full(50, value)).p_values_.min() > 0.5
    x[:, 1] = 4
    with pytest.raises(InputError, match="x1 is constant"):
        AWTE().fit(x, x[:, 0])
