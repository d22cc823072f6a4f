import logging

import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError, infer_dynamic, infer_static
from stablegrn.prepare import regressions as design


def noise(rows, genes="ABCD", seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, len(genes))), columns=list(genes))


def selected(edges):
    return {edge.regulator + edge.target for edge in edges.itertuples() if edge.selected}


def coefficient(edges, regulator, target):
    return edges.set_index(["regulator", "target"]).loc[(regulator, target), "coefficient"]


@pytest.fixture
def table():
    return noise(80).assign(C=lambda table: table["C"] - 2 * table["A"])


def test_the_default_finds_a_planted_edge_and_its_sign(table):
    edges = infer_static(table, ["a", "b"], ["C", "D"])
    assert list(edges) == [
        "regulator",
        "target",
        "coefficient",
        "score",
        "p_value",
        "q_value",
        "stability",
        "selected",
        "probability",
    ]
    assert selected(edges) == {"AC"}
    assert coefficient(edges, "A", "C") == pytest.approx(-2, abs=0.3)


def test_a_batch_makes_no_edge_once_adjusted_for():
    batch = pd.DataFrame({"batch": [1, 2, 3] * 30}, [f"S{number}" for number in range(90)])
    table = noise(90, "AB").set_axis(batch.index).add(4.0 * (batch["batch"] == 2), axis=0)
    assert selected(infer_static(table, ["A"], method="ols")) == {"AB"}
    edges = infer_static(table, ["A"], method="ols", covariates=batch.sample(frac=1, random_state=0))
    assert not selected(edges)
    terms = np.column_stack([table["A"], pd.get_dummies(batch["batch"])])
    assert coefficient(edges, "A", "B") == pytest.approx(np.linalg.lstsq(terms, table["B"])[0][0])


def test_a_gene_that_only_marks_the_batch_is_dropped(table, caplog):
    batch = pd.DataFrame({"batch": ["x", "y"] * 40})
    edges = infer_static(table.assign(E=[0.5, 1.5] * 40), method="ols", covariates=batch)
    assert "E" not in {*edges["regulator"], *edges["target"]}
    assert "the covariates explain fully: E" in caplog.text


def test_depth_is_judged_from_the_whole_table_of_counts():
    random = np.random.default_rng(1)
    logs = random.normal(6, 0.4, (60, 150))
    logs[:, 1] += logs[:, 0] - 6
    counts = pd.DataFrame(random.poisson(np.exp(logs + random.normal(0, 1, (60, 1))))).add_prefix("G")
    assert selected(infer_static(counts, ["G0"], ["G1", "G2", "G3"], method="ols")) == {"G0G1"}


def test_stability_tells_a_strong_edge_from_noise_whatever_the_threads(table):
    rare_batch = pd.DataFrame({"batch": ["x"] + ["y"] * 79})
    options = {"regulators": ["A", "B"], "method": "ols", "stability": 20, "covariates": rare_batch}
    edges = infer_static(table, threads=1, **options)
    assert edges["stability"].iloc[0] == 1 and edges["stability"].iloc[1:].max() < 0.5
    pd.testing.assert_frame_equal(edges, infer_static(table, threads=2, **options))


def test_the_order_of_genes_changes_nothing_and_the_table_is_left_alone(table):
    table.iloc[0, 0] = np.nan
    before = table.copy()
    edges = infer_static(table, method="ols")
    pd.testing.assert_frame_equal(edges, infer_static(table.iloc[:, ::-1], method="ols"), check_exact=True)
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize("rows", [8, 80])
def test_the_default_method_is_the_same_at_every_size_and_is_named(table, rows, caplog):
    with caplog.at_level(logging.INFO, "stablegrn"):
        assert infer_static(table.head(rows), ["A"]).attrs["method"] == "bayes"
    assert f"over {rows} samples with bayes" in caplog.text


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda table: table.head(7), {}, "Too few samples: there are 7"),
        (lambda table: table.to_numpy(), {}, "Expected a pandas DataFrame"),
        (lambda table: table.assign(B="high"), {}, "text where numbers belong, under B"),
        (lambda table: table.assign(B=np.inf), {}, "infinite values, first for B"),
        (lambda table: table.assign(B=1e200 * table["B"]), {}, "B"),
        (lambda table: table.assign(A=0), {"regulators": ["A"]}, "No pair.*constant.*: A"),
        (lambda table: table * np.nan, {}, "No pair"),
        (lambda table: table[["A"]], {}, "No pair"),
        (lambda table: table, {"regulators": ["X"]}, r"None of the regulators \(X\)"),
        (lambda table: table, {"targets": []}, "the list is empty"),
        (lambda table: table, {"method": "lass"}, "no method 'lass'"),
        (lambda table: table, {"transform": "ln"}, "no transform 'ln'"),
        (lambda table: table, {"stability": -1}, "stability is -1"),
        (lambda table: table, {"threads": 0}, "threads is 0"),
        (lambda table: table, {"seed": None}, "seed is None"),
        (lambda table: table, {"covariates": noise(79)}, "no row for 1"),
        (lambda table: table.head(10), {"covariates": noise(10)}, "4 more for these covariates"),
        (
            lambda _: noise(10, "ABCDEFGH"),
            {"method": "ols", "stability": 2},
            "Stability refits on 8 of the 10",
        ),
    ],
)
def test_bad_input(table, change, options, message):
    with pytest.raises(InputError, match=message):
        infer_static(change(table), **options)


def test_too_many_pairs(table, monkeypatch):
    monkeypatch.setattr("stablegrn.prepare.table.MAX_PAIRS", 15)
    with pytest.raises(InputError, match="4 regulators x 4 targets is over the limit"):
        infer_static(table)


@pytest.fixture
def series():
    tables = [noise(15, "ABC", seed) for seed in range(3)]
    return [table.assign(B=table["B"] + 2 * table["A"].shift(fill_value=0)) for table in tables]


def test_series_are_lagged_within_their_borders(series):
    before = np.concatenate([table.to_numpy()[:-1] for table in series])
    after = np.concatenate([table["B"].to_numpy()[1:] for table in series])
    expected = np.linalg.lstsq(np.column_stack([before, np.ones(len(before))]), after)[0][0]
    edges = infer_dynamic(series, method="ols")
    assert coefficient(edges, "A", "B") == pytest.approx(expected)
    for same in (
        pd.concat(series),
        pd.concat(series).reset_index(names="Time"),
        [table.sample(frac=1, random_state=0).iloc[:, ::-1] for table in series],
        [table.set_axis(pd.to_timedelta(table.index, unit="h")) for table in series],
        [table.rename(index="sample{}".format) for table in series],
    ):
        pd.testing.assert_frame_equal(infer_dynamic(same, method="ols"), edges)


def test_a_target_keeps_its_own_past_and_covariates_follow_the_later_time(series):
    doses = [pd.DataFrame({"dose": table["C"] ** 2}) for table in series]
    problem = design.dynamic_problem(series, ["A"], ["B"], doses, "auto", kinetic=False)
    np.testing.assert_array_equal(problem.past[:14, 0], series[0]["B"][:-1])
    np.testing.assert_array_equal(problem.covariates[:14, 0], doses[0]["dose"][1:])


def test_gaps_in_time(series, caplog):
    series[0].loc[5, "A"] = np.nan
    series[1].loc[7] = np.nan
    problem = design.dynamic_problem(series, None, None, None, "auto", kinetic=False)
    assert problem.x[5, 0] == pytest.approx(series[0].loc[[4, 6], "A"].mean())
    assert len(problem.x) == 3 * 14 - 2
    assert "Filled 1 missing value" in caplog.text and "left out 1 step" in caplog.text


@pytest.mark.parametrize(
    ("series", "message"),
    [
        ([], "at least one time series"),
        (noise(8), "Too few time points or series: there are 7 steps"),
        (noise(12).set_axis(2 ** np.arange(12)), "unevenly spaced"),
        ([noise(12, "AB"), noise(12, "CD")], "no gene in common"),
    ],
)
def test_bad_series_for_one_lag(series, message):
    with pytest.raises(InputError, match=message):
        infer_dynamic(series, method="ols")
