"""Ridge, lasso and elastic net as methods: scaling, candidates and the edge test, against plain numpy."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import Ridge

from stablegrn.errors import InputError
from stablegrn.methods.estimators.elastic_net import LooElasticNet
from stablegrn.methods.registry import fit_network
from stablegrn.methods.ridge import STATIC_PENALTIES_PER_SAMPLE
from stablegrn.methods.run import Run
from stablegrn.methods.sparse import MIXES, TESTS, fit_each_test
from stablegrn.prepare.problem import Problem

METHODS = ["ridge", "lasso", "elastic-net"]


def expression(samples, genes):
    rng = np.random.default_rng([samples, genes])
    values = rng.normal(size=(samples, genes)) + rng.normal(size=(samples, 1))
    values[1:, 1] += values[:-1, 0]
    return (values + 2) * rng.uniform(0.1, 10, genes), [f"g{gene}" for gene in range(genes)]


def static(samples, genes, **options):
    values, names = expression(samples, genes)
    return Problem(values[:, :-1], values[:, -4:], names[:-1], names[-4:], **options)


def lagged(times, genes):
    values, names = expression(times, genes)
    return Problem.from_series([values], names)


def plain_ridge(x, y, problem):
    def solve(x, y, penalty):
        return np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1]), x.T @ y)

    def left_out(fold, penalty):
        xs, ys = np.delete(x, fold, axis=0), np.delete(y, fold)
        x0, y0 = problem.intercept * xs.mean(axis=0), problem.intercept * ys.mean()
        return y[fold] - y0 - (x[fold] - x0) @ solve(xs - x0, ys - y0, penalty)

    penalties = [100, 10, 1, 0.1, 0.001] if problem.lagged else len(x) * STATIC_PENALTIES_PER_SAMPLE
    penalty = min(penalties, key=lambda penalty: sum(left_out(fold, penalty) ** 2 for fold in range(len(x))))
    k = np.linalg.inv(x.T @ x + penalty * np.eye(x.shape[1]))
    return solve(x, y, penalty), np.diag(k @ x.T @ x @ k), np.trace(x @ k @ x.T)


def plain_sparse(x, y, problem, mixes, test):
    model = LooElasticNet(mixes, fit_intercept=problem.intercept).fit(x, y)
    b, a, w, penalty = model.coef_, model.l1_ratio_, np.ones(x.shape[1]), len(x) * model.alpha_
    if test == "textbook":
        gram = x[:, b != 0].T @ x[:, b != 0]
        k = np.linalg.inv(gram + penalty * np.diag(a / np.abs(b[b != 0]) + 1 - a))
        w[b != 0] = np.diag(k @ gram @ k)
    else:
        ridge = Ridge(penalty, fit_intercept=False).fit(x, y).coef_
        k = np.linalg.inv(x.T @ x + penalty * np.linalg.pinv(np.diag(np.abs(ridge))))
        w = np.diag(k @ x.T @ x @ k)
    return b, w, np.count_nonzero(b)


def plain_network(problem, method, test="printed"):
    problem = replace(problem, **dict(zip("xy", problem.adjusted(), strict=True)))
    x, y = (values - problem.intercept * values.mean(axis=0) for values in (problem.x, problem.y))
    sx, sy = np.sqrt(np.mean(x**2, axis=0)), np.sqrt(np.mean(y**2, axis=0))
    score, p_value = np.zeros((len(sy), len(sx))), np.full((len(sy), len(sx)), np.nan)
    rss, freedom = np.zeros(len(sy)), np.zeros(len(sy))
    for target, name in enumerate(problem.targets):
        used = np.array([problem.lagged or regulator != name for regulator in problem.regulators])
        xs, ys = (x / sx)[:, used], (y / sy)[:, target]
        if method == "ridge":
            b, w, size = plain_ridge(xs, ys, problem)
        else:
            b, w, size = plain_sparse(xs, ys, problem, 1.0 if method == "lasso" else MIXES, test)
        d, squares = len(x) - problem.intercept - problem.spent - size, np.sum((ys - xs @ b) ** 2)
        d += size * (test == "printed, n - 1")
        t_freedom = d if method == "ridge" or test == "textbook" else max(size, 1)
        score[target, used], p_value[target, used] = b, 1
        if d >= 1:
            p_value[target, used] = 2 * stats.t.sf(np.abs(b) / np.sqrt(w * squares / d), t_freedom)
            rss[target], freedom[target] = squares * sy[target] ** 2, d
    return score * sy[:, None] / sx, np.abs(score), p_value, rss, freedom


PROBLEMS = {
    "static": static(25, 7),
    "static, wide": static(12, 20),
    "no intercept": static(25, 7, intercept=False),
    "covariates": static(25, 7, covariates=np.random.default_rng(0).normal(size=(25, 2))),
    "lagged": lagged(20, 6),
    "lagged, wide": lagged(9, 19),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", PROBLEMS)
def test_network_matches_plain_numpy(name, method):
    fit = fit_network(PROBLEMS[name], method, Run())
    coefficient, score, p_value, rss, freedom = plain_network(PROBLEMS[name], method)
    np.testing.assert_allclose(fit.coefficient, coefficient, rtol=1e-6, atol=1e-8)
    np.testing.assert_allclose(fit.score, score, atol=1e-8)
    np.testing.assert_allclose(fit.p_value, p_value, rtol=1e-5)
    tested = ~np.isnan(p_value)
    np.testing.assert_allclose(fit.q_value[tested], stats.false_discovery_control(p_value[tested]), rtol=1e-5)
    assert np.isnan(fit.q_value[~tested]).all()
    assert fit.diagnostics["residual_sd"] == pytest.approx(np.sqrt(rss.sum() / freedom.sum()))
    assert fit.diagnostics["untestable"] == np.count_nonzero(freedom == 0)


@pytest.mark.parametrize("name", ["lagged", "lagged, wide"])
def test_each_reading_of_the_test_matches_plain_numpy(name):
    fits = fit_each_test(PROBLEMS[name], Run(), MIXES)
    for test in TESTS:
        _, _, p_value, rss, freedom = plain_network(PROBLEMS[name], "elastic-net", test)
        np.testing.assert_allclose(fits[test].p_value, p_value, rtol=1e-5)
        assert fits[test].diagnostics["residual_sd"] == pytest.approx(np.sqrt(rss.sum() / freedom.sum()))


def test_untestable_targets_are_counted_in_a_note():
    fit = fit_network(PROBLEMS["lagged, wide"], "elastic-net", Run())
    saturated = np.count_nonzero(fit.coefficient, axis=1) >= 7
    assert saturated.any()
    assert f"{saturated.sum()} of 19 targets" in fit.notes[0]
    assert not fit.selected[saturated].any()


@pytest.mark.parametrize("method", METHODS)
def test_threads_change_nothing(method):
    problem = lagged(12, 140 if method == "ridge" else 30)
    one, two = (fit_network(problem, method, Run(threads=threads)) for threads in (1, 2))
    np.testing.assert_array_equal(one.coefficient, two.coefficient)
    np.testing.assert_array_equal(one.q_value, two.q_value)


@pytest.mark.parametrize("method", METHODS)
def test_units_change_nothing(method):
    problem = PROBLEMS["lagged"]
    rescaled = replace(problem, x=1e-160 * problem.x, y=1e-160 * (problem.y + 100))
    one, other = (fit_network(each, method, Run()) for each in (problem, rescaled))
    np.testing.assert_allclose(other.p_value, one.p_value, rtol=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_a_target_that_is_the_only_regulator_has_no_candidate(method):
    values, names = expression(15, 2)
    fit = fit_network(Problem(values[:, :1], values, names[:1], names), method, Run())
    assert fit.score[0, 0] == 0
    assert np.isnan(fit.p_value[0, 0])
    assert 0 < fit.p_value[1, 0] <= 1


@pytest.mark.parametrize("method", METHODS)
def test_a_gene_that_the_covariates_explain_gets_no_edge(method):
    values, names = expression(20, 5)
    values[:, 0] = np.arange(20) % 2 * 3.3
    fit = fit_network(Problem(values, values, names, names, covariates=values[:, :1] / 7), method, Run())
    assert not fit.score[0].any()
    assert not fit.score[:, 0].any()


@pytest.mark.parametrize("mixes", [[], [0], [0.5, 1.5], [np.nan]])
def test_impossible_mixes_are_refused(mixes):
    with pytest.raises(InputError, match="mixing values"):
        fit_network(PROBLEMS["lagged"], "elastic-net", Run(), mixes=mixes)


@pytest.mark.parametrize("method", METHODS)
def test_one_row_is_refused(method):
    with pytest.raises(InputError, match="at least 2 samples"):
        fit_network(lagged(2, 3), method, Run())
