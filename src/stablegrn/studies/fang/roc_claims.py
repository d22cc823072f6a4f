"""What Fang et al. say of the ROC curves. `edges` has each method's coefficient for every pair."""

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.metrics.uncertainty import Estimate, greatest, least
from stablegrn.studies.lookup import rows_of
from stablegrn.studies.verdict import Claim

BASELINES = ("ols", "ridge", "lasso")


def _area(roc: pd.DataFrame, method: str) -> Estimate:
    return Estimate(*rows_of(roc, method=method)[["auc", "low", "high"]].iloc[0])


def _wins(edges: pd.DataFrame, method: str) -> Floats:
    """For true x false pairs: 1 where the true one ranks higher, and a half for a tie."""
    own = rows_of(edges, method=method).sort_values(["regulator", "target"])
    size, true = own["coefficient"].abs().to_numpy(), own["true"].to_numpy()
    return (1 + np.sign(size[true][:, None] - size[~true])) / 2


def _lead(edges: pd.DataFrame, method: str) -> Estimate:
    """AWTE's area minus another method's, with DeLong's paired interval."""
    gain = _wins(edges, "awte") - _wins(edges, method)
    margins = gain.mean(axis=0), gain.mean(axis=1)
    return Estimate.normal(gain.mean(), np.sqrt(sum(margin.var(ddof=1) / len(margin) for margin in margins)))


CLAIMS = [
    Claim(
        "awte_best_auc",
        "AWTE ranks the known germinal-centre edges better than least squares, ridge and lasso.",
        "Fang, Figure 5",
        "AWTE's AUC minus a baseline's, least over baselines",
        lambda edges: least(_lead(edges, method) for method in BASELINES),
        above=0,
    ),
    Claim(
        "awte_above_chance",
        "AWTE ranks the known edges better than chance.",
        "Fang, Figure 5",
        "AWTE's AUC",
        lambda roc: _area(roc, "awte"),
        above=0.5,
    ),
    Claim(
        "baselines_at_chance",
        "Least squares, ridge and lasso rank the known edges no better than chance.",
        "Fang, Figure 5",
        "A baseline's AUC, greatest over baselines",
        lambda roc: greatest(_area(roc, method) for method in BASELINES),
        below=0.6,
    ),
]
