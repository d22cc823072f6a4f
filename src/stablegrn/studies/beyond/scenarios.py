"""Simulated data with known edges, fitted with default settings: what is selected, and is it true?"""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pandas as pd

from stablegrn.analysis.infer import fit_static, infer_dynamic, infer_static
from stablegrn.analysis.plan import Result
from stablegrn.arrays import Floats
from stablegrn.methods.registry import DEFAULT_METHOD, fit_network
from stablegrn.methods.run import Run
from stablegrn.prepare.regressions import dynamic_problem
from stablegrn.seeds import generator
from stablegrn.studies.beyond.series_nulls import SERIES_NULLS
from stablegrn.studies.beyond.static_nulls import (
    LEVEL,
    SPREAD,
    STATIC_NULLS,
    Rng,
    abundances,
    sequenced,
    with_factors,
)

REGULATORS, TARGETS, SERIES_GENES = 20, 200, 100
NULL_SAMPLES, PLANTED_SAMPLES = (40, 200), 100
REGULON, BROAD_GENES, BROAD_TARGETS = 6, 1000, 100

Measures = dict[str, float]


def run_scenario(name: str, runs: Iterable[int], seed: int = 0) -> pd.DataFrame:
    """Draw and fit one of `SCENARIOS` for each of the `runs`, and return a row for each.

    `false_edges` counts the selected edges that are false, and `baseline` those of least squares or, in a
    series, of lasso. With planted edges, `false_share` is the share of selected edges that are false, and
    `found` the share of planted edges that are selected.
    """
    return pd.DataFrame(
        {"scenario": name, "run": run, **SCENARIOS[name](generator(seed, "scenario", name, run))}
        for run in runs
    )


def means(runs: pd.DataFrame) -> pd.DataFrame:
    """Give each scenario one row, with the mean of each measure and the most false edges in any run."""
    scenarios = runs.drop(columns="run").groupby("scenario", sort=False)
    table = scenarios["false_edges"].agg(runs="size", most_false_edges="max")
    return table.join(scenarios.mean()).reset_index()


def static_null(name: str, samples: int, rng: Rng) -> Measures:
    data = _named(STATIC_NULLS[name](rng, samples, REGULATORS + TARGETS))
    return {
        "false_edges": infer_static(*data, threads=1)["selected"].sum(),
        "baseline": infer_static(*data, method="ols", threads=1)["selected"].sum(),
    }


def draw_series(name: str, rng: Rng, genes: int = SERIES_GENES) -> list[pd.DataFrame]:
    courses = SERIES_NULLS[name](rng, genes)
    measured = rng.normal(LEVEL, 1.5, genes) + courses + rng.standard_normal(courses.shape)
    return [pd.DataFrame(series).add_prefix("G") for series in measured]


def series_null(name: str, rng: Rng) -> Measures:
    """Select as `infer_dynamic` does, without its second pass, which only ranks."""
    series = draw_series(name, rng)
    problem = dynamic_problem(series, None, None, None, "auto")
    by_lasso = infer_dynamic(series, method="lasso", threads=1)
    return {
        "false_edges": fit_network(problem, DEFAULT_METHOD, Run(ranked=False)).selected.sum(),
        "baseline": by_lasso.eval("selected and regulator != target").sum(),
    }


def small_regulons(rng: Rng) -> Measures:
    """Each regulator has six targets, and two hidden factors act on every gene."""
    factors = rng.standard_normal((PLANTED_SAMPLES, 2)) / np.sqrt(2)
    values = with_factors(rng, factors, REGULATORS + TARGETS)
    sources = np.arange(REGULATORS).repeat(REGULON)
    sinks = REGULATORS + np.arange(len(sources))
    causes = values[:, sources]
    values[:, sinks] += rng.choice([-1, 1], len(sinks)) * (causes - causes.mean(axis=0)) / causes.std(axis=0)
    return _judged(infer_static(*_named(values), threads=1), sources, sinks)


def broad_regulator(rng: Rng) -> Measures:
    """One regulator raises a tenth of the genes, so the others' share of the raw counts falls.

    Only its own edges are judged. `leads` says whether it is named first for its targets' programme.
    """
    amounts = abundances(rng, PLANTED_SAMPLES, BROAD_GENES)
    activity = np.exp(rng.normal(0, 2 * SPREAD, PLANTED_SAMPLES))
    sinks = REGULATORS + np.arange(BROAD_TARGETS)
    amounts[:, 0] = activity
    amounts[:, sinks] *= activity[:, None]
    result = fit_static(*_named(sequenced(rng, amounts, 200)), threads=1)
    own = result.edges[result.edges["regulator"] == "G0"]
    return _judged(own, np.zeros_like(sinks), sinks) | {"leads": float(_leader(result, sinks) == "G0")}


def _leader(result: Result, sinks: np.ndarray) -> str:
    members = result.tables.get("programme_genes", pd.DataFrame(columns=["programme", "gene"]))
    theirs = members.loc[members["gene"].isin([f"G{sink}" for sink in sinks]), "programme"]
    if theirs.empty:
        return ""
    closest = result.tables["programmes"].set_index("programme")["regulators"]
    return str(closest[theirs.mode()[0]]).split(",")[0]


def _named(values: Floats) -> tuple[pd.DataFrame, list[str], list[str]]:
    """Return the table, its regulators and its targets."""
    table = pd.DataFrame(values).add_prefix("G").rename(index="S{}".format)
    return table, list(table.columns[:REGULATORS]), list(table.columns[REGULATORS:])


def _judged(edges: pd.DataFrame, sources: np.ndarray, sinks: np.ndarray) -> Measures:
    true = {(f"G{source}", f"G{sink}") for source, sink in zip(sources, sinks, strict=True)}
    chosen = edges[edges["selected"]]
    selected = set(zip(chosen["regulator"], chosen["target"], strict=True))
    false = len(selected - true)
    return {
        "false_edges": false,
        "false_share": false / max(len(selected), 1),
        "found": len(selected & true) / len(true),
    }


SCENARIOS: dict[str, Callable[[Rng], Measures]] = {
    **{
        f"{samples} samples: {name}": partial(static_null, name, samples)
        for samples in NULL_SAMPLES
        for name in STATIC_NULLS
    },
    **{f"series: {name}": partial(series_null, name) for name in SERIES_NULLS},
    "planted: small regulons under hidden factors": small_regulons,
    "planted: one regulator raises 10% of raw counts": broad_regulator,
}
