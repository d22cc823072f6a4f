"""Figure A5 of Fang et al.: the motif fitted by AWTE in each subtype apart."""

from collections.abc import Sequence

import pandas as pd

from stablegrn.metrics.uncertainty import Z
from stablegrn.studies.fang.lymphoma import cohort_edges
from stablegrn.tables import PAIR

COLUMNS = [*PAIR, "coefficient", "low", "high", "score", "p_value", "group", "samples", "method"]


def subtype_edges(
    table: pd.DataFrame, subtype: pd.Series, regulators: Sequence[str], targets: Sequence[str]
) -> pd.DataFrame:
    """Return a row for each subtype and each edge whose genes the cohort has, with its 95% interval."""
    if not (set(regulators) & set(table) and set(targets) & set(table)):
        return pd.DataFrame(columns=COLUMNS)
    edges = pd.concat(
        cohort_edges(own, regulators, targets, ["awte"], seed=0).assign(group=group)
        for group, own in table.groupby(subtype)
    )
    margin = Z * edges["coefficient"].abs() / edges["score"]  # the score is |t|
    return edges.assign(low=edges["coefficient"] - margin, high=edges["coefficient"] + margin)[COLUMNS]
