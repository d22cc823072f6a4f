import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from planted import assert_recovered, named, regulators_of, regulons, selected

from stablegrn import fit_static, infer_static
from stablegrn.studies.beyond.static_nulls import STATIC_NULLS


@pytest.fixture(scope="module")
def confounded():
    table, truth, _ = regulons(np.random.default_rng(0), factors=2)
    return table, truth, infer_static(table, regulators_of(table), threads=1)


def test_small_regulons_are_found_under_hidden_factors(confounded):
    table, truth, edges = confounded
    assert_recovered(edges, truth)
    assert len(selected(infer_static(table, regulators_of(table), method="awte")) - truth) > 30


def test_threads_and_the_order_of_genes_change_nothing(confounded):
    table, _, edges = confounded
    other = infer_static(table.iloc[:, ::-1], regulators_of(table)[::-1], threads=3)
    pd.testing.assert_frame_equal(other, edges, check_exact=True)


def test_a_genes_unit_changes_only_its_coefficients(confounded):
    table, _, edges = confounded
    unit = pd.Series(2.0 ** np.random.default_rng(1).integers(-8, 8, table.shape[1]), table.columns)
    other = infer_static(table * unit, regulators_of(table), transform="none")
    other["coefficient"] *= unit[other["regulator"]].to_numpy() / unit[other["target"]].to_numpy()
    pd.testing.assert_frame_equal(other, edges)


def test_the_large_regulon_of_an_exactly_measured_regulator_is_found():
    values = np.random.default_rng(2).normal(size=(80, 210))
    values[:, 10:70] += values[:, :1]
    table = named(values, 10)
    assert_recovered(infer_static(table, regulators_of(table)), {("R0", f"T{one}") for one in range(60)})


@pytest.mark.parametrize("method", ["bayes", "robust"])
def test_a_hidden_batch_makes_no_edges_but_hides_none(method):
    rng = np.random.default_rng(3)
    values = rng.normal(size=(100, 160)) + np.outer(np.arange(100) % 2, rng.normal(0, 2, 160))
    values[:, 10] += values[:, 0]
    table = named(values, 10)
    assert_recovered(infer_static(table, regulators_of(table), method=method), {("R0", "T0")})
    assert len(selected(infer_static(table, regulators_of(table), method="ols"))) > 20


@pytest.fixture(scope="module")
def modules():
    """R0 and T0 to T39 follow a dose; R1 and T40 to T59 follow a cell type, and T60 opposes it."""
    rng = np.random.default_rng(4)
    dose, kind = rng.normal(size=90), np.arange(90) % 2
    values = rng.normal(size=(90, 125))
    values[:, [0, *range(5, 45)]] += 1.5 * dose[:, None]
    values[:, [1, *range(45, 65)]] += 3 * kind[:, None]
    values[:, 65] -= 3 * kind
    table = named(values, 5)
    sheet = pd.DataFrame({"dose": dose, "kind": np.where(kind, "B", "T"), "age": rng.random(90)}, table.index)
    sheet["id"] = sheet.index
    return fit_static(table, regulators_of(table), samples=sheet[::-1]), sheet


def test_programmes_name_their_genes_regulator_and_sheet_column(modules):
    result, sheet = modules
    programmes = result.tables["programmes"]
    assert list(programmes["regulators"]) == ["R0", "R1"]
    assert [text.split(" (")[0] for text in programmes["follows"]] == ["dose", "kind"]
    assert not programmes["follows"].str.contains(",").any()
    assert set(programmes["leading_genes"][1].split(", ")) >= {"R1", "T40", "T59", "T60 (-)"}
    genes = result.tables["programme_genes"].groupby("programme")["gene"].agg(set)
    assert genes["P1"] == {"R0", *(f"T{one}" for one in range(40))}
    assert result.tables["programme_values"]["P1"].corr(sheet["dose"]) > 0.97


def test_edges_that_a_programme_explains_are_marked(modules):
    edges = modules[0].edges
    assert edges["selected"].sum() <= 1
    marked = edges.dropna(subset="programme").groupby(["regulator", "programme"]).size()
    assert list(marked.index) == [("R0", "P1"), ("R1", "P2")]
    assert marked.sum() >= 60


def test_correlated_programmes_stay_whole():
    rng = np.random.default_rng(5)
    hidden = rng.normal(size=(150, 3)) + 0.9 * rng.normal(size=(150, 1)) * [1, 1, -1]
    table = named(np.tile(hidden, 40) + 0.7 * rng.normal(size=(150, 120)), 3)
    values = fit_static(table, regulators_of(table)).tables["programme_values"]
    assert (np.corrcoef(hidden.T, values.T)[:3, 3:].max(axis=1) > 0.98).all()


def test_a_wild_sample_is_named_and_makes_no_edge(caplog):
    rng = np.random.default_rng(6)
    table = named(rng.normal(size=(30, 40)), 10)
    table.loc["S7"] *= 10
    result = fit_static(table, regulators_of(table))
    assert not selected(result.edges)
    assert result.tables["programmes"]["follows"][0].startswith("sample S7 (9")
    assert "1 odd sample" in caplog.text and "S7" in caplog.text


def test_the_edge_table_is_a_plain_one_from_a_plain_function(confounded):
    edges = confounded[2]
    assert pd.concat([edges, edges.copy()]).attrs == edges.attrs
    assert pickle.loads(pickle.dumps(infer_static)) is infer_static
    assert inspect.signature(infer_static).parameters == inspect.signature(fit_static).parameters


def test_robust_allows_for_more_repeated_samples_than_it_can_have_factors():
    rng = np.random.default_rng(0)
    tables = [named(STATIC_NULLS["technical duplicates"](rng, 200, 220), 20) for _ in range(8)]
    assert (
        np.mean([len(selected(infer_static(one, regulators_of(one), method="robust"))) for one in tables]) < 2
    )
