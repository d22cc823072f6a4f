"""Every criterion holds in a made-up world that agrees with the papers, and fails in one that does not."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from stablegrn.metrics.uncertainty import Estimate
from stablegrn.studies.fang import box_plot_claims as box_plots
from stablegrn.studies.fang import lymphoma_claims as lymphoma
from stablegrn.studies.fang import noise_claims as noise
from stablegrn.studies.fang import roc_claims as roc
from stablegrn.studies.rajapakse import hela_claims as hela
from stablegrn.studies.rajapakse import scale_free_claims as scale_free
from stablegrn.studies.verdict import Claim, judge, over_readings


def grid(**columns):
    return pd.DataFrame(product(*columns.values()), columns=list(columns))


def as_summary(cells, **measures):
    rows = pd.concat(cells.assign(measure=name, mean=values) for name, values in measures.items())
    return rows.assign(low=rows["mean"] - 0.001, high=rows["mean"] + 0.001)


def noise_world(sign):
    paper = grid(
        samples=[400, 3200], level=[0.5, 1, 4], method=["awte", "ols", "ridge", "lasso"], run=range(40)
    )
    awte, lasso, excess = paper["method"] == "awte", paper["method"] == "lasso", paper["level"] - 1.5
    spread = (awte != (sign > 0)) * np.sign(paper["run"] % 5 - 2) / 10
    growth = sign * paper["level"] * np.where(awte, 1, 2)
    paper = paper.assign(iner=growth + spread, fdr=growth, distance=-sign * excess * (2 * awte + lasso))
    scaling = grid(samples=[400, 3200], targets=[5, 100], family=["uniform"], run=range(8))
    error = scaling["samples"] ** (-0.5 * sign) * (1 if sign > 0 else scaling["targets"])
    rates = {
        "pd": 0.95 + 0.02 * sign,
        "fdr": 0.05 - 0.02 * sign,
        "tested_pd": 0.95,
        "tested_fdr": 0.05 - 0.02 * sign,
    }
    scaling = scaling.assign(iner_per_pair=error, **rates)
    return {"paper": paper, "intercept": paper, "scaling": scaling, "families": scaling}


def scale_free_world(sign):
    runs = grid(
        genes=[10, 50, 100], times=[10, 30, 50, 70], method=["ridge", "lasso", "elastic-net"], run=range(4)
    )
    lasso, ridge = runs["method"] == "lasso", runs["method"] == "ridge"
    f_measure = -sign * ridge + 0.2 * lasso * (sign < 0)
    runs = runs.assign(f_measure=f_measure, fn=-sign * runs["times"], fp=-sign * lasso)
    cells = runs.query("run == 0")[["genes", "times", "method"]]
    good = 0.7 + sign * (cells["times"] / cells["genes"] - 0.45) / 20
    good[(cells["genes"] == 100) & (cells["times"] == 70)] = 0.7 + sign / 4
    overlap = good - sign * (0.5 - cells["times"] / 200) + 0.2 * (cells["method"] == "lasso") * (sign < 0)
    edge = {"regulator": "A", "target": "B"}
    found = cells[sign * (cells["times"] - 40) > 0].assign(**edge, stability=1)  # elsewhere never found
    return {
        "runs": runs,
        "summary": as_summary(cells, f_measure=good, overlap=overlap),
        "stability": found,
        "truth": pd.DataFrame([{"genes": 50, **edge}]),
    }


def hela_world(sign):
    methods = ["lasso", "elastic-net"]
    cells = grid(snr=[0.1, 4], method=methods)
    level = sign * (cells["snr"] + (cells["method"] == "elastic-net"))
    others = [f"G{index}" for index in range(20)]
    hubs = ["IL6", "MYC"] if sign > 0 else others[:2]
    edges = grid(method=methods, regulator=[*hubs, "RELB"], target=others[2:])
    edges = edges[(edges["regulator"] != "RELB") | (edges["method"] == methods[sign > 0])]
    stable = edges.assign(target=hubs[0]).drop_duplicates() if sign > 0 else edges
    unstable = grid(method=[methods[sign > 0]], regulator=others, target=others)
    return {
        "panel": pd.DataFrame(columns=["time", "IL6", "MYC", "RELB", *others]),
        "summary": as_summary(cells, overlap=level, f_measure=level),
        "fits": pd.DataFrame({"method": methods, "edges": [10, 10 + sign], "residual_sd": 0.2 + 0.03 * sign}),
        "networks": pd.concat([edges.assign(network="significant"), stable.assign(network="stable")]),
        "stability": unstable.assign(snr=4, stability=0.2),
    }


def roc_world(sign):
    edges = grid(method=["awte", "ols", "ridge", "lasso"], regulator=["R"], target=range(20))
    edges["true"] = edges["target"] < 8
    edges["coefficient"] = 2 + sign * np.where(edges["method"] == "awte", 1, -1) * edges["true"]
    areas = edges[["method"]].drop_duplicates().assign(auc=0.5 + 0.3 * sign * np.array([1, -1, -1, -1]))
    return {"edges": edges, "roc": areas.assign(low=areas["auc"] - 0.1, high=areas["auc"] + 0.1)}


def lymphoma_world(sign):
    signs = {"SPIB": 1, "POU2F2": 1, "BACH2": -1, "BCL6": -1, "IRF8": -1}
    printed = grid(regulator=signs, target=["IRF4", "AICDA"])
    printed["awte"] = printed["regulator"].map(signs) * np.linspace(0.9, 1, 10)
    edges = printed.assign(method="awte", coefficient=sign * printed["awte"], score=20).drop(columns="awte")
    groups = pd.concat(
        [edges.assign(group="GCB"), edges.assign(group="ABC", coefficient=edges["coefficient"] + sign / 2)]
    )
    p_value = 0.001 if sign > 0 else 0.5
    squares = edges.assign(
        method="ols", coefficient=1, p_value=np.where(edges["regulator"] == "BCL6", 0.01, 0.5)
    )
    return {
        "edges": pd.concat([edges.assign(p_value=0.01), squares]),
        "printed": printed,
        "groups": groups,
        "normality": pd.DataFrame({"gene": ["A", "B"], "p_value": p_value}),
        "survival": pd.DataFrame({"permutation_p": [p_value], "permutations": 999}),
    }


WORLDS = {
    box_plots: noise_world,
    noise: noise_world,
    scale_free: scale_free_world,
    hela: hela_world,
    roc: roc_world,
    lymphoma: lymphoma_world,
}


@pytest.mark.parametrize(("sign", "verdict"), [(1, "reproduced"), (-1, "not reproduced")])
@pytest.mark.parametrize("module", WORLDS, ids=lambda module: module.__name__)
def test_every_criterion_can_hold_and_can_fail(module, sign, verdict):
    table = judge(module.CLAIMS, WORLDS[module](sign), "made up", False)
    assert table.set_index("name")["verdict"].to_dict() == {claim.name: verdict for claim in module.CLAIMS}


def test_absent_data_is_not_run():
    assert set(judge(hela.CLAIMS, None, "HeLa", True)["verdict"]) == {"not run"}


def test_a_cell_outside_the_grid_is_not_run():
    world = {name: table.query("genes != 100") for name, table in scale_free_world(1).items()}
    verdicts = judge(scale_free.CLAIMS, world, "", False).set_index("name")["verdict"]
    assert (verdicts["large_networks_need_fewer"], verdicts["ridge_is_poor"]) == ("not run", "reproduced")


def test_an_interval_across_the_bound_is_inconclusive():
    claim = Claim("name", "", "", "gap", lambda: None, above=0, below=1)
    assert claim.criterion == "gap: above 0 and below 1"
    assert {claim.verdict(Estimate(0.5, *ends)) for ends in [(-0.1, 0.6), (0.4, 1.1), (-1, 2)]} == {
        "inconclusive"
    }


def test_our_finding_can_hold_and_can_fail():
    runs = grid(samples=[400], level=[1, 4], method=["awte", "ols", "ridge", "lasso"], run=range(10))
    for sign, verdict in {1: "reproduced", -1: "not reproduced"}.items():
        tables = {"intercept": runs.assign(iner=sign * (runs["method"] == "awte"))}
        assert judge(box_plots.FINDINGS, tables, "")["verdict"].item() == verdict


def test_another_cohort_cannot_test_the_printed_values_nor_a_signature_that_it_lacks():
    def untestable(world, substitute):
        rows = judge(lymphoma.CLAIMS, world, "", substitute).query("verdict == 'not testable'")
        assert rows["value"].notna().all()
        return set(rows["name"])

    world = lymphoma_world(1)
    assert {"awte_coefficients", "bach2_irf4_only_under_awte"} < untestable(world, True)
    assert "signature_separates_survival" not in untestable(world, True)
    assert not untestable(world, False)
    world["edges"] = world["edges"].query("regulator != 'POU2F2'")
    assert {"signature_separates_survival", "awte_coefficients"} < untestable(world, False)


@pytest.mark.parametrize(
    ("gaps", "verdict"),
    [
        ([2, 2, 2], "reproduced"),
        ([-2, -2, -2], "not reproduced"),
        ([-2, 0, 2], "depends on the reading"),
        ([-2, -2, 0], "inconclusive"),
        ([2, 0, 2], "inconclusive"),
        ([2, np.nan, 2], "reproduced"),
    ],
)
def test_a_verdict_speaks_for_every_reading(gaps, verdict):
    claim = Claim("name", "", "", "gap", lambda fits: Estimate.normal(fits["gap"].item(), 0.5), above=0)
    judged = judge([claim], {"fits": pd.DataFrame({"test": list("abc"), "gap": gaps})}, "", reading="hubs")
    (row,) = over_readings(judged).itertuples()
    assert (row.verdict, row.value, row.readings) == (verdict, gaps[0], 3)
    assert ("hubs (c)" in row.holds_under, "hubs (a)" in row.fails_under) == (gaps[2] > 0, gaps[0] < 0)


def test_a_few_runs_give_neither_verdict_nor_interval():
    table = judge(scale_free.CLAIMS, scale_free_world(-1), "", runs=4)
    assert set(table["verdict"]) == {"too few runs"}
    assert table["low"].isna().all()
