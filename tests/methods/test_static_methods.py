"""What every method that fits all regulators at once must do."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from stablegrn.errors import InputError
from stablegrn.methods import regression
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

each_method = pytest.mark.parametrize("method", ["awte", "wte", "ols", "robust"])


def problem_of(x, y, **fields):
    return Problem(x, y, [f"R{k}" for k in range(x.shape[1])], [f"T{k}" for k in range(y.shape[1])], **fields)


def draw(samples=201, regulators=4, targets=6):
    rng = np.random.default_rng(1)
    x = rng.chisquare(3, (samples, regulators))
    x[:, 1:] += 0.7 * x[:, :1]
    return x, x @ rng.normal(size=(regulators, targets)) + rng.standard_t(3, (samples, targets))


@each_method
def test_units_and_origins_change_nothing_but_the_coefficients(method):
    x, y = draw()
    x_unit, y_unit = np.array([1e-8, 1, 1e8, 3]), np.logspace(-9, 9, 6)
    plain = fit_network(problem_of(x, y), method, Run())
    moved = fit_network(problem_of((x + 100) * x_unit, (y - 1000) * y_unit), method, Run())
    np.testing.assert_allclose(moved.score, plain.score, rtol=1e-6)
    np.testing.assert_allclose(moved.coefficient * x_unit / y_unit[:, None], plain.coefficient, rtol=1e-6)


@each_method
def test_the_order_of_samples_and_genes_changes_nothing(method):
    x, y = draw()
    plain = fit_network(problem_of(x, y), method, Run())
    turned = fit_network(problem_of(x[::-1, ::-1], y[::-1, ::-1]), method, Run())
    np.testing.assert_allclose(turned.score[::-1, ::-1], plain.score, rtol=1e-6)


@each_method
def test_threads_and_blocks_change_nothing(method, monkeypatch):
    problem = problem_of(*draw(targets=50))
    whole = fit_network(problem, method, Run())
    monkeypatch.setattr(regression, "BLOCK_VALUES", 1)
    one, two = (fit_network(problem, method, Run(threads=threads)) for threads in (1, 2))
    np.testing.assert_array_equal(one.q_value, two.q_value)
    np.testing.assert_allclose(one.score, whole.score, rtol=1e-8)


@each_method
def test_a_target_is_left_out_of_its_own_regression(method):
    x, _ = draw()
    genes = ["A", "B", "C", "D"]
    fit = fit_network(Problem(x, x, genes, genes), method, Run())
    assert not fit.coefficient.diagonal().any() and not fit.score.diagonal().any()
    assert np.isnan(fit.p_value.diagonal()).all() and np.isnan(fit.q_value.diagonal()).all()
    for own, gene in enumerate(genes):
        others = [name for name in genes if name != gene]
        common = fit.diagnostics.get("common")
        options = {"common": common} if common in others else {}
        alone = fit_network(
            Problem(np.delete(x, own, 1), x[:, [own]], others, [gene]), method, Run(), **options
        )
        np.testing.assert_allclose(np.delete(fit.coefficient[own], own), alone.coefficient[0], 1e-7)
        np.testing.assert_allclose(np.delete(fit.score[own], own), alone.score[0], 1e-7)


@each_method
def test_a_lone_regulator_is_no_candidate_for_itself(method):
    x, y = draw(regulators=1, targets=1)
    fit = fit_network(Problem(x, np.hstack([x, y]), ["A"], ["A", "B"]), method, Run())
    assert fit.selected.tolist() == [[False], [True]]


@each_method
def test_self_pairs_are_candidates_in_a_time_series(method):
    series = np.random.default_rng(2).normal(size=(300, 3))
    for step in range(1, 300):
        series[step] += 0.7 * series[step - 1]
    fit = fit_network(Problem.from_series([series], ["A", "B", "C"]), method, Run())
    np.testing.assert_allclose(fit.coefficient.diagonal(), 0.7, atol=0.15)
    assert fit.selected.diagonal().all()


@each_method
def test_a_batch_effect_makes_no_edge_once_it_is_a_covariate(method):
    rng = np.random.default_rng(3)
    batch = (np.arange(200) % 2.0)[:, None]
    x, y = rng.normal(size=(200, 1)) + 3 * batch, rng.standard_t(3, (200, 200)) + 3 * batch
    assert fit_network(problem_of(x, y), method, Run()).selected.all()
    assert np.mean(fit_network(problem_of(x, y, covariates=batch), method, Run()).p_value < 0.05) < 0.1


@each_method
def test_an_exact_fit_has_a_finite_score(method):
    x = np.random.default_rng(4).normal(size=(60, 3))
    fit = fit_network(problem_of(x, 2 * x[:, :1] + 1), method, Run())
    assert np.isfinite(fit.score).all() and fit.selected[0, 0]
    if method in ("ols", "robust"):
        np.testing.assert_allclose(fit.coefficient, [[2, 0, 0]], atol=1e-10)
        assert fit.selected.sum() == 1


@each_method
def test_too_few_samples_are_refused(method):
    with pytest.raises(InputError, match=r"4 regulators.*there are 4.*'bayes'"):
        fit_network(problem_of(*draw(samples=4)), method, Run())


@each_method
@pytest.mark.parametrize(("weights", "named"), [([0, 2, 0], "R1,"), ([1, 0, -1], "R0, R2,")])
def test_collinear_regulators_are_named(method, weights, named):
    x, y = draw()
    x[:, 3] = x[:, :3] @ weights + 5
    with pytest.raises(InputError, match=f"R3 is a linear function of {named} so"):
        fit_network(problem_of(x, y), method, Run())


@each_method
def test_a_gene_that_is_a_covariate_is_named(method):
    problem = problem_of(*draw())
    for values, gene in [(problem.x, "R2"), (problem.y, "T2")]:
        with pytest.raises(InputError, match=f"explain all the variation of {gene}"):
            fit_network(replace(problem, covariates=values[:, [2]]), method, Run())


def test_a_method_refuses_what_it_cannot_use():
    x, y = np.random.default_rng(0).normal(size=(2, 20, 2))
    with pytest.raises(InputError, match=r"'awte' cannot use `intercept`.*ols, ridge"):
        fit_network(problem_of(x, y, intercept=False), "awte", Run())
    with pytest.raises(InputError, match=r"no option 'mixes'\. It has common"):
        fit_network(problem_of(x, y), "awte", Run(), mixes=[1])


@pytest.mark.parametrize("intercept", [True, False])
def test_least_squares_is_the_textbook_t_test(intercept):
    x, y = draw(samples=30)
    covariates = np.random.default_rng(5).normal(size=(30, 2)) if intercept else None
    fit = fit_network(problem_of(x, y, covariates=covariates, intercept=intercept), "ols", Run())

    full = np.hstack([x, covariates, np.ones((30, 1))]) if intercept else x
    coefficient, squares, *_ = np.linalg.lstsq(full, y)
    freedom = 30 - full.shape[1]
    t = coefficient.T / np.sqrt(np.outer(squares / freedom, np.linalg.inv(full.T @ full).diagonal()))
    p_value = 2 * stats.t.sf(np.abs(t[:, :4]), freedom)
    np.testing.assert_allclose(fit.coefficient, coefficient[:4].T)
    np.testing.assert_allclose(fit.coefficient / fit.standard_error, t[:, :4])
    np.testing.assert_allclose(fit.p_value, p_value)
    np.testing.assert_allclose(fit.q_value.ravel(), stats.false_discovery_control(p_value.ravel()))


@pytest.mark.parametrize("freedom", [400, 3000, 10**6])
def test_the_fast_p_values_are_students(freedom):
    for highest, error in [(10, 1e-11), (35, 1e-4)]:
        score = np.linspace(0, highest, 2000)
        np.testing.assert_allclose(
            regression.two_sided_p(score, freedom), 2 * stats.t.sf(score, freedom), error
        )
    assert not regression.two_sided_p(np.logspace(3, 200, 2000), freedom).any()
