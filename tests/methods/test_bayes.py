import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from stablegrn.errors import InputError
from stablegrn.methods.bayes import method, model, posterior
from stablegrn.methods.bayes.edges import bayesian_fdr
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.metrics.accuracy import Counts
from stablegrn.prepare.problem import Problem
from stablegrn.studies.rajapakse.simulator import draw_network, simulate_series


def fit_bayes(problem, run):
    return fit_network(problem, "bayes", run)


def names(count, prefix="g"):
    return [f"{prefix}{index}" for index in range(count)]


def static(x, y, **more):
    return Problem(x, y, names(x.shape[1], "r"), names(y.shape[1], "t"), **more)


def course(series):
    return Problem.from_series([series], names(series.shape[1]), kinetic=True)


def chance(fit):
    return fit.about_pairs["probability"]


def scale_free(genes=30, times=40, hubs="regulators"):
    rng = np.random.default_rng(1)
    truth = draw_network(rng, genes, hubs)
    return simulate_series(rng, truth, times), truth


def planted(rows=80, regulators=20, targets=30):
    rng = np.random.default_rng(2)
    truth = rng.choice([0, 1, -1], (targets, regulators), p=[1 - 2 / regulators, *[1 / regulators] * 2])
    x = rng.standard_normal((rows, regulators))
    return x, x @ truth.T + 0.5 * rng.standard_normal((rows, targets)), truth


def independent(rng, memory, tail, genes=40, times=47):
    values = rng.standard_t(tail, (times + 50, genes))
    for time in range(1, len(values)):
        values[time] += memory * values[time - 1]
    return values[50:]


@pytest.mark.parametrize("hubs", ["regulators", "targets"])
def test_recovers_a_scale_free_network(hubs):
    series, truth = scale_free(hubs=hubs)
    fit = fit_bayes(course(series), Run())
    assert Counts.of(fit.selected, truth != 0).f_measure > 0.9
    assert np.abs(fit.coefficient - truth)[truth != 0].mean() < 0.12
    assert fit.p_value is None
    assert not fit.notes


@pytest.mark.parametrize("regulators", [20, 600])
def test_recovers_a_static_network(regulators):
    x, y, truth = planted(regulators=regulators)
    fit = fit_bayes(static(x, y), Run())
    np.testing.assert_array_equal(chance(fit) > 0.9, truth != 0)
    np.testing.assert_allclose(fit.coefficient, truth, atol=0.25)


def test_recovers_a_dense_network():
    rng = np.random.default_rng(3)
    x = rng.standard_normal((300, 12))
    assert fit_bayes(static(x, x.sum(axis=1)[:, None] + rng.standard_normal((300, 20))), Run()).selected.all()


def test_probabilities_are_calibrated_when_edges_are_weak():
    rng = np.random.default_rng(4)
    truth = rng.normal(0, 0.6, (400, 30)) * (rng.random((400, 30)) < 0.06)
    x = rng.standard_normal((40, 30))
    fit = fit_bayes(static(x, x @ truth.T + rng.standard_normal((40, 400))), Run())
    doubtful = (chance(fit) > 0.2) & (chance(fit) < 0.9)
    assert doubtful.sum() > 100
    assert (truth != 0)[doubtful].mean() == pytest.approx(chance(fit)[doubtful].mean(), abs=0.1)
    assert Counts.of(fit.selected, truth != 0).fdr < 0.1


@pytest.mark.parametrize(("memory", "tail"), [(0, 1000), (0.9, 1000), (0, 2)])
def test_independent_genes_have_no_edges(memory, tail):
    rng, run = np.random.default_rng(5), Run(ranked=False)
    found = [fit_bayes(course(independent(rng, memory, tail)), run).selected.sum() for _ in range(3)]
    assert np.mean(found) < 1.5


def test_a_shared_outlier_is_no_edge():
    values = np.random.default_rng(6).standard_t(3, (40, 30))
    values[0, :2] = 40
    assert chance(fit_bayes(static(values[:, :1], values[:, 1:]), Run()))[0, 0] < 0.9


@pytest.mark.parametrize(("rows", "mean"), [(12, 0.2), (60, 0.03)])
def test_mostly_zero_genes_that_coincide_are_no_edges(rows, mean):
    values = np.log1p(np.random.default_rng(0).poisson(mean, (rows, 60)))
    values = values[:, values.any(axis=0)]
    genes = names(values.shape[1])
    assert not fit_bayes(Problem(values, values, genes, genes), Run()).selected.any()


def test_finds_edges_in_small_counts():
    rng = np.random.default_rng(13)
    x = rng.standard_normal((80, 10))
    fit = fit_bayes(static(x, np.log1p(rng.poisson(np.exp(x)))), Run())
    np.testing.assert_array_equal(chance(fit) > 0.9, np.eye(10, dtype=bool))


def test_self_pairs_are_no_candidates():
    series, _ = scale_free()
    for problem in course(series), Problem(series, series, names(30), names(30)):
        fit = fit_bayes(problem, Run())
        np.testing.assert_array_equal(np.isnan(fit.q_value), np.eye(30, dtype=bool))
        assert not fit.score.diagonal().any()
        assert not fit.coefficient.diagonal().any()


def test_an_echo_of_a_targets_own_past_is_no_edge():
    rng = np.random.default_rng(7)
    target = independent(rng, 0.9, 1000, genes=1, times=101)
    echo = target[:-1] + rng.standard_normal((100, 1))
    assert fit_bayes(static(echo, target[1:]), Run()).selected.all()
    assert chance(fit_bayes(course(np.hstack([echo, target[:-1]])), Run()))[1, 0] < 0.5


def test_covariates_are_adjusted_for():
    x, y, _ = planted()
    batch = np.arange(len(x))[:, None] % 2.0
    clean = fit_bayes(static(x, y, covariates=batch), Run())
    shifted = fit_bayes(static(x + 9 * batch, y - 5 * batch, covariates=batch), Run())
    np.testing.assert_allclose(chance(shifted), chance(clean), atol=0.2)  # as another seed would
    np.testing.assert_allclose(shifted.coefficient, clean.coefficient, atol=0.05)


def test_a_gene_that_covariates_explain_has_no_edges():
    x, y, _ = planted(regulators=5, targets=5)
    batch = np.arange(len(x))[:, None] % 2.0
    values, genes = np.hstack([3 * batch + 1, x, y]), ["XIST", *names(10)]
    fit = fit_bayes(Problem(values, values, genes, genes, covariates=batch), Run())
    assert fit.selected.any()
    assert not fit.selected[0].any() and not fit.selected[:, 0].any()


def test_learns_a_saturating_response():
    rng = np.random.default_rng(8)
    x = rng.random((100, 20))
    y = x / (0.1 + x) + 0.05 * rng.standard_normal(x.shape)
    fit = fit_bayes(static(x, y), Run())
    assert fit.diagnostics["bend"] >= 10
    assert "flattens at high levels" in fit.notes[0]
    lines = [np.polyfit(x[:, gene], y[:, gene], 1)[0] for gene in range(20)]
    assert np.median(np.abs(fit.coefficient.diagonal() / lines - 1)) < 0.1  # the curves differ a little


@pytest.mark.parametrize("curve", [np.positive, np.tanh])
def test_units_do_not_matter(curve):
    x, _, truth = planted()
    rng = np.random.default_rng(9)
    x = np.abs(x)
    y = curve(2 * x) @ truth.T + 0.2 * rng.standard_normal((len(x), len(truth)))
    x_unit, y_unit = 10 ** rng.uniform(-6, 6, x.shape[1]), 10 ** rng.uniform(-6, 6, y.shape[1])
    fit, other = fit_bayes(static(x, y), Run()), fit_bayes(static((x - 7) * x_unit, (y + 50) * y_unit), Run())
    assert (fit.diagnostics["bend"] > 0) == (curve is np.tanh)
    np.testing.assert_allclose(other.score, fit.score, atol=1e-6)
    np.testing.assert_allclose(other.coefficient * x_unit / y_unit[:, None], fit.coefficient, atol=1e-4)


def test_column_order_matters_only_as_the_seed_does():
    series, _ = scale_free(times=15)
    order = np.random.default_rng(10).permutation(30)
    fit, other = fit_bayes(course(series), Run()), fit_bayes(course(series[:, order]), Run())
    assert np.quantile(np.abs(other.score - fit.score[np.ix_(order, order)]), 0.98) < 0.15


def test_only_the_seed_changes_the_result(monkeypatch):
    monkeypatch.setattr(posterior, "BLOCK", 8)
    problem = course(scale_free(times=20)[0])
    fit = fit_bayes(problem, Run())
    assert not np.array_equal(fit_bayes(problem, Run(seed=1)).score, fit.score)
    other = fit_bayes(problem, Run(threads=3, progress=True))
    np.testing.assert_array_equal(other.score, fit.score)
    np.testing.assert_array_equal(other.coefficient, fit.coefficient)


@pytest.mark.parametrize("gap", [0, 1e-9, 1e-3])
def test_identical_regulators_share_an_edge(gap):
    rng = np.random.default_rng(11)
    x = rng.standard_normal((60, 10))
    x[:, 1] = x[:, 0] + gap * x[:, 1]
    fit = fit_bayes(static(x, 2 * x[:, :1] + rng.standard_normal((60, 1))), Run())
    assert fit.score[0, 0] == pytest.approx(fit.score[0, 1], abs=0.1)
    assert fit.coefficient[0, :2].sum() == pytest.approx(2, abs=0.3)


@pytest.mark.parametrize("rows", [8, 150])
def test_exact_copies_and_sums_stay_finite(rows):
    values = np.random.default_rng(12).standard_normal((rows, 8))
    values[:, 1] = values[:, 2] = values[:, 0]
    values[:, 5] = values[:, 3] + values[:, 4]
    values[:, 6] = np.arange(rows)
    for problem in course(values), Problem(values, values, names(8), names(8)):
        fit = fit_bayes(problem, Run())
        assert np.isfinite(fit.coefficient).all()
        assert ((fit.score >= 0) & (fit.score <= 1)).all()
    assert fit.coefficient[0, 1:3].sum() == pytest.approx(1, abs=0.05)
    np.testing.assert_allclose(fit.coefficient[5, 3:5], 1, atol=0.05)


def test_two_genes_and_six_samples():
    first = np.arange(6.0)
    values = np.column_stack([first, -3 * first + [0.1, -0.2, 0, 0.2, -0.1, 0.1]])
    fit = fit_bayes(Problem(values, values, ["a", "b"], ["a", "b"]), Run())
    assert fit.selected[1, 0]
    assert fit.coefficient[1, 0] == pytest.approx(-3, abs=0.2)


def test_a_lone_gene_has_no_edges():
    assert not fit_bayes(course(scale_free()[0][:, :1]), Run()).score.any()


def test_says_when_it_has_not_converged(monkeypatch):
    problem = course(scale_free(times=15)[0])
    usual = fit_bayes(problem, Run())
    assert not usual.notes
    monkeypatch.setattr(posterior, "VISITS", (8, 8, 0))
    monkeypatch.setattr(method, "UNSETTLED", 1.15 * usual.diagnostics["sampling_error"])
    assert "not converged" in fit_bayes(problem, Run()).notes[-1]


def test_bayesian_fdr():
    q_value = bayesian_fdr(np.array([[0.9, 0, 1], [0.5, 0.9, 0]]))
    np.testing.assert_allclose(q_value, [[0.2 / 3, 1, 0], [0.5, 0.2 / 3, 1]])


def test_a_long_table_keeps_the_most_probable_pairs(monkeypatch):
    problem = static(*planted()[:2])
    whole = fit_bayes(problem, Run())
    monkeypatch.setattr(method, "MOST_LISTED", 100)
    fit = fit_bayes(problem, Run())
    listed = fit.score > 0
    assert listed.sum() == 100
    assert "not listed" in fit.notes[-1]
    assert whole.score[listed].min() > whole.score[~listed].max()
    np.testing.assert_array_equal(fit.selected, whole.selected)


def test_refuses_what_it_cannot_fit(monkeypatch):
    x, y, _ = planted()
    with pytest.raises(InputError, match="needs 3 samples"):
        fit_bayes(static(x[:2], y[:2]), Run())
    monkeypatch.setattr(model, "MOST_WEIGHTED", 1000)
    with pytest.raises(InputError, match="80 samples and 20 regulators are more"):
        fit_bayes(static(x, y), Run())


def test_dream4_multifactorial(public):
    values = np.loadtxt(public("dream4/insilico_size100_2_multifactorial.tsv"), skiprows=1)
    gold = np.loadtxt(public("dream4/DREAM4_GoldStandard_InSilico_Size100_multifactorial_2.tsv"), dtype=str)
    regulator, target, true = (np.char.lstrip(gold, "G").astype(int) - [1, 1, 0]).T
    fit = fit_bayes(Problem.of(values, names(100)), Run())
    assert average_precision_score(true, fit.score[target, regulator]) > 0.25
