"""Score the methods on the DREAM4 in-silico challenge."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.analysis.network import plan_network
from stablegrn.analysis.request import NetworkRequest
from stablegrn.expression.reference import read_reference
from stablegrn.methods.registry import DEFAULT_METHOD, fit_network
from stablegrn.methods.run import Run
from stablegrn.metrics.ranking import score_edges
from stablegrn.prepare.regressions import dynamic_problem


def score_challenge(
    name: str, table: Path, gold: Path, timed: bool, methods: Sequence[str], seed: int
) -> pd.DataFrame:
    """Fit one data set as a user would, with default settings, and rank against its gold standard."""
    reference = read_reference(gold)
    rows = []
    for method in methods:
        request = NetworkRequest(
            tables=[table], genes_in="columns", time_series=timed, method=method, seed=seed, stability=0
        )
        ranking = score_edges(plan_network(request, threads=1).result().edges, reference)
        measures = {key: getattr(ranking, key) for key in ("aupr", "auroc", "early_precision", "chance")}
        rows.append({"data": name, "method": method, **measures})
    return pd.DataFrame(rows)


def crossing_edges(tables: Sequence[Path], seed: int) -> pd.DataFrame:
    """Fit the networks' series as one experiment. They share a design, but an edge between them is false."""
    networks = [pd.read_csv(table, sep="\t", index_col="Time") for table in tables]
    both = pd.concat([values.add_prefix(f"N{number}_") for number, values in enumerate(networks)], axis=1)
    problem = dynamic_problem([both], None, None, None, "auto")
    selected = fit_network(problem, DEFAULT_METHOD, Run(seed, ranked=False)).selected
    sinks, sources = (
        pd.Index(genes).str.split("_").str[0] for genes in (problem.targets, problem.regulators)
    )
    crossing = selected & np.not_equal.outer(sinks.to_numpy(), sources.to_numpy())
    return pd.DataFrame({"selected": [selected.sum()], "crossing": [crossing.sum()]})
