"""ROC curves, with DeLong's interval for the area."""

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.metrics.ranking import Ranking
from stablegrn.metrics.uncertainty import Estimate


def roc_table(ranking: Ranking) -> pd.DataFrame:
    """Return the curve with its area. `best` marks the cut-off with the highest Youden index."""
    fpr, tpr = (np.append(0, ranking.curve[rate]) for rate in ("false_positive_rate", "recall"))
    false_pairs = ranking.candidates - ranking.true_edges
    variance = _variance(fpr, tpr, ranking.true_edges) + _variance(tpr, fpr, false_pairs)
    area = Estimate.normal(ranking.auroc, np.sqrt(variance))
    return pd.DataFrame(
        {
            "fpr": fpr,
            "tpr": tpr,
            "cutoff": np.append(np.nan, ranking.curve["score"]),
            "best": np.arange(len(fpr)) == np.argmax(tpr - fpr),
            "auc": area.value,
            "low": max(area.low, 0),
            "high": min(area.high, 1),
            "aupr": ranking.aupr,
            "early_precision": ranking.early_precision,
            "pairs": ranking.candidates,
            "true_edges": ranking.true_edges,
        }
    )


def _variance(other_rate: Floats, own_rate: Floats, pairs: int) -> float:
    """Return one class's part of the area's variance, from where its pairs stand among the other class."""
    standing, weight = (other_rate[1:] + other_rate[:-1]) / 2, np.diff(own_rate)
    return float(weight @ (standing - weight @ standing) ** 2 / (pairs - 1)) if pairs > 1 else np.inf
