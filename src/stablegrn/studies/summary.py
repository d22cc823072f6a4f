"""Boil the rows of many runs down to the table behind a figure."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.metrics.stability import network_stability
from stablegrn.metrics.uncertainty import Estimate, mean_of, median_of
from stablegrn.tables import PAIR

STABLE_ABOVE = 0.5


def summarise(runs: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Describe each measure in each cell: mean and median with 95% intervals, and percentiles."""
    rows = []
    for cell, group in runs.groupby(list(by)):
        for measure, values in group.drop(columns=[*by, "run"]).dropna(axis="columns").items():
            median = median_of(values)
            percentiles = np.percentile(values, [5, 25, 75, 95])
            rows.append(
                {
                    **dict(zip(by, cell, strict=True)),
                    **_described(measure, len(values), mean_of(values)),
                    **dict(zip(["median", "median_low", "median_high"], median, strict=True)),
                    **dict(zip(["p5", "p25", "p75", "p95"], percentiles, strict=True)),
                }
            )
    return pd.DataFrame(rows)


def summarise_networks(runs: pd.DataFrame, edges: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """As `summarise`, with two measures added from the edges that each run found.

    Two empty networks agree by 1 in "stability", and by 0 in "overlap", which is otherwise the same.
    """
    found = dict(iter(edges.groupby(list(by))))
    rows = []
    for cell, group in runs.groupby(list(by)):
        listed = found.get(cell, edges.head(0))
        pair = listed.groupby(["regulator", "target"]).ngroup().to_numpy()
        networks = np.zeros((len(group), pair.max(initial=0) + 1), dtype=bool)
        networks[pd.Index(group["run"]).get_indexer(listed["run"]), pair] = True
        for measure, empty in {"stability": 1, "overlap": 0}.items():
            mean = Estimate.normal(*network_stability(networks, empty))
            rows.append({**dict(zip(by, cell, strict=True)), **_described(measure, len(group), mean)})
    return pd.concat([summarise(runs, by), pd.DataFrame(rows)]).sort_values(list(by), kind="stable")


def edge_stability(runs: pd.DataFrame, edges: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """For each edge that any run found: the share of runs that found it, and its mean coefficient there."""
    pairs = edges.groupby([*by, "regulator", "target"])["coefficient"].agg(coefficient="mean", found="size")
    table = pairs.reset_index().merge(runs.groupby(list(by)).size().rename("runs").reset_index())
    return table.assign(stability=table.pop("found") / table["runs"])


def unstable_edges(stability: pd.DataFrame, true: pd.DataFrame) -> int:
    """Count the edges of one cell that are not stable: those found at least once, and all true ones."""
    listed = pd.concat([stability[PAIR], true[PAIR]]).drop_duplicates()
    return len(listed) - int((stability["stability"] > STABLE_ABOVE).sum())


def side_by_side(summary: pd.DataFrame, by: Sequence[str], measures: Sequence[str]) -> pd.DataFrame:
    """Give each cell one row, with each measure's mean and the half-width of its 95% interval."""
    cells = summary.set_index([*by, "runs"])
    columns: dict[str, pd.Series] = {}
    for measure in measures:
        rows = cells[cells["measure"] == measure]
        columns |= {measure: rows["mean"], f"{measure}_margin": rows["high"] - rows["mean"]}
    return pd.DataFrame(columns).reset_index()


def _described(measure: str, runs: int, mean: Estimate) -> dict[str, object]:
    return {"measure": measure, "runs": runs, "mean": mean.value, "low": mean.low, "high": mean.high}
