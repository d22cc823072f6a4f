"""Score the methods on the DREAM4 in-silico challenge."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from stablegrn.analysis.request import Request
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges


def score_challenge(
    name: str, table: Path, gold: Path, timed: bool, methods: Sequence[str], seed: int
) -> pd.DataFrame:
    """Fit one data set as a user would, with default settings, and rank against its gold standard."""
    request, reference = Request([table], {"genes_in": "columns"}, timed), read_reference(gold)
    rows = []
    for method in methods:
        ranking = score_edges(request.infer(method=method, seed=seed, threads=1), reference)
        measures = {key: getattr(ranking, key) for key in ("aupr", "auroc", "early_precision", "chance")}
        rows.append({"data": name, "method": method, **measures})
    return pd.DataFrame(rows)
