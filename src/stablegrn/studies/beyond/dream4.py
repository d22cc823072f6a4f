"""Score the methods on the DREAM4 in-silico challenge."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from stablegrn.analysis.network import infer_network
from stablegrn.analysis.request import NetworkRequest
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges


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
        ranking = score_edges(infer_network(request, threads=1).edges, reference)
        measures = {key: getattr(ranking, key) for key in ("aupr", "auroc", "early_precision", "chance")}
        rows.append({"data": name, "method": method, **measures})
    return pd.DataFrame(rows)
