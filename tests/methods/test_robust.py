import numpy as np
import pytest

from stablegrn.methods.registry import fit_network
from stablegrn.methods.regression import Regression
from stablegrn.methods.robust.projection import Projection, Weights
from stablegrn.methods.robust.score import ScoreBasis
from stablegrn.methods.run import Run
from stablegrn.metrics.accuracy import iner
from stablegrn.prepare.problem import Problem
from stablegrn.studies.fang.simulator import simulate_noise


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def fit(x, y, method="robust", **fields):
    names = [f"R{k}" for k in range(x.shape[1])], [f"T{k}" for k in range(y.shape[1])]
    return fit_network(Problem(x, y, *names, **fields), method, Run())


def test_the_projection_matches_refitting_without_each_sample(rng):
    x, covariates, values = rng.normal(size=(25, 3)), rng.normal(size=(25, 2)), rng.random((2, 25))
    y = np.column_stack([x[:, 1], rng.normal(size=25)])
    problem = Problem(x, y, ["A", "B", "C"], ["B", "D"], covariates=covariates)
    design = Regression.of(problem)
    projection = Projection(Weights.of(design), design.left_out)
    solution = projection.solve(y.T)
    for target, kept in enumerate([[0, 2], [0, 1, 2]]):
        full, response = np.hstack([x[:, kept], covariates, np.ones((25, 1))]), y[:, target]
        linear = np.linalg.pinv(full)[: len(kept)]
        refits = [np.linalg.lstsq(np.delete(full, row, 0), np.delete(response, row))[0] for row in range(25)]
        average = linear**2 @ values[target] / np.sum(linear**2, axis=1)
        np.testing.assert_allclose((solution.coefficient / design.length)[target, kept], linear @ response)
        np.testing.assert_allclose(solution.residual[target], response - np.vecdot(full, refits))
        np.testing.assert_allclose(projection.average(values)[target, kept], average)


def test_the_efficient_score_nears_the_information_bound(rng):
    residual = rng.standard_t(3, (1, 200_000))
    score = residual - ScoreBasis(residual).efficient_excess()
    assert score.var() == pytest.approx(1.5, rel=0.06)  # (3 + 3) / (3 + 1); least squares has 3


def test_the_spread_proof_score_ignores_a_stretch_about_the_mean(rng):
    residual = rng.lognormal(0, 0.7, (1, 100_000))
    basis = ScoreBasis(residual)
    order = np.argsort(residual[0])

    def response_to_stretch(excess):
        stretched = residual.mean() + 1.01 * (residual - residual.mean())
        score = (residual - excess)[0]
        return (np.interp(stretched, residual[0, order], score[order]).mean() - score.mean()) / 0.01

    assert abs(response_to_stretch(basis.efficient_excess())) > 0.5
    assert abs(response_to_stretch(basis.spread_proof().excess)) < 0.03


@pytest.mark.parametrize("level", [0.5, 4])
def test_it_has_far_less_error_than_awte_under_the_papers_noise(rng, level):
    draws = [simulate_noise(rng, 400, level) for _ in range(60)]
    robust, awte = (
        np.median([iner(fit(data.x, data.y, method).coefficient, data.truth) for data in draws])
        for method in ("robust", "awte")
    )
    assert awte > 3.5 * robust


def test_it_costs_little_under_normal_noise(rng):
    x, y = rng.normal(size=(100, 10)), rng.normal(size=(100, 500))
    assert np.sum(fit(x, y).coefficient ** 2) < 1.05 * np.sum(fit(x, y, "ols").coefficient ** 2)


@pytest.mark.parametrize("samples", [40, 200])
@pytest.mark.parametrize("spread", [lambda x: 1, lambda x: np.exp(x / 2), lambda x: 0.2 + np.abs(x)])
def test_p_values_are_calibrated(rng, samples, spread):
    p_value = [
        fit(x, spread(x[:, :1]) * rng.standard_t(5, (samples, 100))).p_value[:, 0]
        for x in rng.normal(size=(30, samples, 5))
    ]
    assert 0.025 < np.mean(np.array(p_value) < 0.05) < 0.075


@pytest.mark.parametrize("samples", [40, 100, 400])
@pytest.mark.parametrize("strength", [0.1, 0.2, 0.4, 1])
def test_skewed_noise_with_unequal_spread_makes_no_edge(rng, samples, strength):
    p_value = [
        fit(x, np.exp(strength * x[:, :1]) * (rng.chisquare(1, (samples, 50)) - 1)).p_value[:, 0]
        for x in rng.normal(size=(30, samples, 3))
    ]
    assert np.mean(np.array(p_value) < 0.05) < 0.1


def test_it_estimates_the_effect_on_the_mean_and_not_on_the_bulk(rng):
    x = rng.uniform(-1, 1, (20_000, 1))
    y = (1 + x / 2) * rng.lognormal(size=(20_000, 5))
    np.testing.assert_allclose(fit(x, y).coefficient, np.exp(0.5) / 2, atol=0.1)


@pytest.mark.parametrize("floor_noise", [0, 1])
def test_zero_inflated_and_bimodal_targets_get_least_squares(rng, floor_noise):
    x = rng.normal(size=(300, 2))
    on = rng.random((300, 40)) < 0.5 + 0.05 * x[:, :1]
    y = on * rng.normal(12, 1, on.shape) + floor_noise * rng.normal(size=on.shape)
    robust = fit(x, y)
    np.testing.assert_allclose(robust.coefficient, fit(x, y, "ols").coefficient)
    assert robust.notes[0].startswith("40 of 40 targets")


def test_a_regulator_of_rare_large_values_is_found(rng):
    x = rng.normal(size=(3000, 2))
    y = 15 * (rng.random((3000, 20)) < 0.02 * (x[:, :1] > 0.8) * 5) + rng.normal(size=(3000, 20))
    robust = fit(x, y)
    np.testing.assert_allclose(robust.coefficient[:, 0], fit(x, y, "ols").coefficient[:, 0], rtol=0.3)
    assert robust.selected[:, 0].all()


@pytest.mark.parametrize("size", [30, 1e5])
@pytest.mark.parametrize("in_regulator_too", [False, True])
def test_one_wild_sample_neither_makes_nor_hides_an_edge(rng, size, in_regulator_too):
    x = rng.normal(size=(200, 3))
    y = 0.5 * x[:, :1] + rng.normal(size=(200, 100))
    y[0] += size
    x[0, 1] += min(size, 1000) * in_regulator_too
    robust = fit(x, y)
    assert robust.selected[:, 0].mean() > 0.95 and robust.selected[:, 1].mean() < 0.08
    np.testing.assert_allclose(np.median(robust.coefficient, axis=0), [0.5, 0, 0], atol=0.08)


def test_a_regulator_seen_in_three_samples_makes_no_edge(rng):
    x = np.column_stack([rng.normal(size=200), np.arange(200) < 3])
    assert np.mean(fit(x, rng.lognormal(size=(200, 2000))).p_value[:, 1] < 0.001) <= 0.001


def test_covariates_may_be_large_and_hold_a_batch_of_one(rng):
    x, y = rng.normal(size=(100, 3)), rng.standard_t(2, (100, 20))
    batches = np.column_stack([np.arange(100) == 0, np.arange(100) % 2]).astype(float)
    shifted = y + batches @ rng.normal(0, 100, (2, 20))
    np.testing.assert_allclose(
        fit(x, shifted, covariates=batches).score, fit(x, y, covariates=batches).score, 1e-4
    )


def test_with_few_samples_it_is_least_squares_and_says_so(rng):
    x, y = rng.normal(size=(12, 3)), rng.standard_t(2, (12, 5))
    robust = fit(x, y)
    np.testing.assert_allclose(robust.coefficient, fit(x, y, "ols").coefficient)
    assert "too few samples" in robust.notes[0]
