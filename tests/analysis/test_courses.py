import logging

import numpy as np
import pandas as pd
import pytest
from planted import assert_recovered, named, regulators_of, regulons, selected

from stablegrn import InputError, fit_dynamic, infer_dynamic
from stablegrn.prepare.regressions import dynamic_problem

REGULATORS = ["R0", "R1", "R2", "R3"]
TRUTH = {(f"R{target % 4}", f"T{target}") for target in range(8)}
UNEVEN = [0, 1, 2, 4, 6, 7, 10, 12, 15, 16, 20, 24]


def series(rng, times, decay=2.0, start=None):
    """Each of 4 regulators jumps at each time, and 2 targets relax towards it. 4 more genes are noise."""
    values = rng.normal(size=(len(times), 16))
    values[0, 4:12] = np.tile(values[0, :4], 2)
    values[0] = values[0] if start is None else start
    for row, kept in enumerate(np.exp(-np.diff(times) / decay)):
        values[row + 1, 4:12] = kept * values[row, 4:12] + (1 - kept) * np.tile(values[row, :4], 2)
    return named(values, 4, times)


def measured(rng, table):
    return table + 0.15 * rng.normal(size=table.shape)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def uneven():
    rng = np.random.default_rng(1)
    tables = [measured(rng, series(rng, times)) for times in (UNEVEN, UNEVEN[:8], np.arange(3, 40, 2.5))]
    return tables, fit_dynamic(tables, REGULATORS, threads=1)


def test_uneven_times_and_unequal_series(uneven):
    edges = uneven[1].edges
    assert_recovered(edges, TRUTH)
    assert edges.loc[edges["selected"], "coefficient"].median() == pytest.approx(1, abs=0.25)


def test_targets_that_respond_within_a_step_are_ranked_though_not_selected(rng):
    table, truth, _ = regulons(rng, samples=40, regulators=8, size=10, others=20)
    edges = infer_dynamic(table.set_axis(range(40)), regulators_of(table))
    assert len(selected(edges)) <= 2
    assert len(selected(edges.head(80).assign(selected=True)) & truth) >= 60


def test_the_unit_of_time_threads_and_order_change_only_the_response_times(uneven):
    tables, result = uneven
    seconds = [table.set_axis(3600 * table.index + 50).iloc[::-1, ::-1] for table in tables]
    other = fit_dynamic(seconds, REGULATORS, threads=2)
    pd.testing.assert_frame_equal(other.edges, result.edges)
    before, after = (one.tables["targets"]["response_time"] for one in (result, other))
    np.testing.assert_allclose(after, 3600 * before)


@pytest.mark.parametrize("decay", [1.5, 5.0])
def test_response_times_are_recovered_where_there_is_a_regulator(rng, decay):
    tables = [measured(rng, series(rng, np.arange(0, 30, 1.5), decay)) for _ in range(3)]
    times = fit_dynamic(tables, REGULATORS).tables["targets"].set_index("gene")["response_time"]
    driven = times.index.isin([target for _, target in TRUTH])
    assert times[driven].count() >= 6 and times[~driven].count() <= 1
    assert times[driven].median() == pytest.approx(decay, rel=0.3)


def test_missing_samples_and_values(uneven, caplog):
    tables = [table.copy() for table in uneven[0]]
    tables[0].iloc[5], tables[2].iloc[4, 6] = np.nan, np.nan
    assert_recovered(infer_dynamic([tables[0], tables[1].drop(index=4), tables[2]], REGULATORS), TRUTH)
    assert "Dropped 1 sample" in caplog.text and "Filled 1 missing value" in caplog.text


@pytest.mark.parametrize("followed", [True, False])
def test_replicates_are_subjects_or_harvests_and_none_is_averaged_away(rng, followed, caplog):
    course = series(rng, np.cumsum(np.resize([1, 2, 3], 24)))
    replicates = [measured(rng, course) + followed * rng.normal(0, 0.3, 16) for _ in range(3)]
    with caplog.at_level(logging.INFO, "stablegrn"):
        edges = infer_dynamic(replicates if followed else pd.concat(replicates).sort_index(), REGULATORS)
    assert_recovered(edges, TRUTH)
    assert f"{3 if followed else 1} time series" in caplog.text and "over 72 samples" in caplog.text


@pytest.mark.parametrize("shared", [1, 3])
def test_samples_that_start_several_arms_count_once(rng, shared):
    arms = [measured(rng, series(rng, UNEVEN)) for _ in range(3)]
    for arm in arms:
        arm.iloc[:shared] = arms[0].iloc[:shared]
    problem = dynamic_problem(arms, None, None, None, "none")
    assert len(problem.y) == shared + 3 * (len(UNEVEN) - shared)
    assert np.count_nonzero(problem.course.previous == shared - 1) == 3
    assert problem.course.series[:shared].all()


def test_an_unrecorded_stimulus_is_reported_on_its_genes_and_makes_no_edges(rng):
    times = np.arange(16)
    pulse = np.where(times <= 8, 1 - np.exp(-times / 2), np.exp(-(times - 8) / 2))
    values = 0.4 * rng.normal(size=(3, 16, 20))
    values[:2, :, [0, 4, 5, 6, 7]] += 3 * pulse[:, None]
    result = fit_dynamic([named(one, 4, times) for one in values], REGULATORS)
    assert set(result.tables["targets"].query("stimulus > 0.5")["gene"]) == {"R0", "T0", "T1", "T2", "T3"}
    assert not selected(result.edges)


def test_steady_states_join_a_series_that_is_too_short_alone(rng, caplog):
    short = measured(rng, series(rng, [0, 2, 4, 8, 16]))
    edges = infer_dynamic(short, REGULATORS)
    assert not selected(edges) and "too small to support any edge" in caplog.text
    ranked = edges.set_index(["regulator", "target"])["score"].rank(pct=True)
    assert len(ranked) == 60 and ranked[sorted(TRUTH)].mean() > 0.65
    steady = measured(rng, pd.concat([series(rng, [np.nan]) for _ in range(25)]))
    assert_recovered(infer_dynamic([short, steady], REGULATORS), TRUTH)


def test_stability_keeps_the_course(uneven):
    edges = infer_dynamic(uneven[0], REGULATORS, stability=2)
    pd.testing.assert_frame_equal(edges.drop(columns="stability"), uneven[1].edges.drop(columns="stability"))
    stability = edges.groupby("selected")["stability"].mean()
    assert stability[True] > 0.7 and stability[False] < 0.1


@pytest.mark.parametrize(
    ("times", "options", "message"),
    [
        ([0, 1, 2], {}, "Too few samples: there are 3"),
        ([np.nan] * 12, {}, "No series has two time points"),
        (UNEVEN, {"method": "lasso"}, "unevenly spaced"),
        (range(12), {"method": "ridge", "perturbed": ["R0"] + [""] * 11}, "cannot use `perturbed`.* bayes"),
        (
            range(12),
            {"method": "ridge", "prior": pd.DataFrame({"regulator": ["R0"], "target": ["T0"]})},
            "cannot use `prior`.* bayes",
        ),
    ],
)
def test_refusals(rng, times, options, message):
    with pytest.raises(InputError, match=message):
        infer_dynamic(named(rng.normal(size=(len(times), 6)), 2, times), **options)
