"""Pick figures out of the studies' tables. A cell that the run lacks gives NaN, and so "not run"."""

import numpy as np
import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, Z, mean_of


def rows_of(table: pd.DataFrame, **cell: object) -> pd.DataFrame:
    return table[np.logical_and.reduce([table[key] == value for key, value in cell.items()])]


def by_run(runs: pd.DataFrame, measure: str, **cell: object) -> pd.Series:
    """Return a measure for each run, averaged over the keys not given. Series pair up by run."""
    return rows_of(runs, **cell).groupby("run")[measure].mean()


def method_gap(runs: pd.DataFrame, measure: str, one: str, other: str, **cell: object) -> Estimate:
    """Return one method's measure minus another's, paired by run."""
    return mean_of(by_run(runs, measure, method=one, **cell) - by_run(runs, measure, method=other, **cell))


def mean_in(summary: pd.DataFrame, measure: str, **cell: object) -> Estimate:
    """Return a mean from a summary table."""
    rows = rows_of(summary, measure=measure, **cell)
    return Estimate(*rows[["mean", "low", "high"]].iloc[0]) if len(rows) else Estimate.exact(np.nan)


def rise(summary: pd.DataFrame, measure: str, key: str, **cell: object) -> Estimate:
    """Return a mean at the greatest value of `key` minus that at the least."""
    ends = summary[key].max(), summary[key].min()
    if ends[0] == ends[1]:
        return Estimate.exact(np.nan)
    return difference(*(mean_in(summary, measure, **cell, **{key: end}) for end in ends))


def difference(one: Estimate, other: Estimate) -> Estimate:
    """Subtract two estimates as if independent, which widens the interval where they share draws."""
    error = np.hypot(one.high - one.low, other.high - other.low) / (2 * Z)
    return Estimate.normal(one.value - other.value, error)
