"""Fit a static network in each group of samples apart, and compare the groups."""

import logging

import numpy as np
import pandas as pd

from stablegrn.analysis.infer import infer_static
from stablegrn.analysis.request import NetworkRequest
from stablegrn.errors import InputError
from stablegrn.expression.names import counted, listed
from stablegrn.expression.samples import sheet_columns
from stablegrn.metrics.uncertainty import Z
from stablegrn.prepare.regressions import MIN_ROWS
from stablegrn.prepare.transform import on_log_scale
from stablegrn.tables import PAIR

log = logging.getLogger(__name__)

MOST_GROUPS = 8
MOST_PAIRS = 1000
SCORED_BY_T = ("awte", "wte", "ols", "robust")  # so a coefficient over its score is its standard error


def group_labels(samples: pd.DataFrame, column: str) -> pd.Series:
    """Return each sample's group, NaN where it has none. Letter case does not part two groups."""
    cells = sheet_columns(samples, [column])[column].astype(str).str.strip()
    key = cells.str.casefold()
    labels = cells.groupby(key).transform("first").mask(key.isin(["", "na", "nan", "n/a", "#n/a"]))
    if not 2 <= labels.nunique() <= MOST_GROUPS:
        raise InputError(
            f"The column {column!r} must name 2 to {MOST_GROUPS} groups, but has {labels.nunique()}: "
            f"{listed(labels.dropna().unique())}."
        )
    if labels.isna().any():
        log.warning(
            f"{counted(labels.isna().sum(), 'sample')} in no group: {listed(labels.index[labels.isna()])}."
        )
    return labels


def check_group_sizes(labels: pd.Series) -> None:
    sizes = labels.value_counts()
    if len(small := sizes[sizes < MIN_ROWS]):
        raise InputError(
            f"Too few samples in the group {small.index[0]!r} of {labels.name!r}: {small.iloc[0]}, "
            f"and a network needs {MIN_ROWS}. Merge it with another group, or leave those cells empty."
        )


def fit_groups(request: NetworkRequest, column: str, threads: int) -> pd.DataFrame:
    """Return each group's estimate of the pairs that score highest in any group.

    All groups get one transform and one method: by default, the one that suits the smallest.
    """
    (dataset,) = request.datasets
    values, covariates = on_log_scale(dataset.values, request.transform), request.covariates_of(dataset)
    labels = group_labels(dataset.samples, column)
    check_group_sizes(labels)
    method, tables = request.method, []
    for group, size in labels.value_counts().sort_index().sort_values(kind="stable").items():
        member = labels == group
        log.info(f"Group {group}:")
        try:
            edges = infer_static(
                values[member],
                *request.roles,
                method=method,
                seed=request.seed,
                threads=threads,
                transform="none",
                independent=True,
                covariates=None if covariates is None else covariates[member],
                method_options=request.method_options,
            )
        except InputError as error:
            raise InputError(f"In the group {group!r} of {column!r}: {error}") from error
        method = edges.attrs["method"]
        tables.append(edges.drop(columns="stability").assign(group=group, samples=size, method=method))
    best = pd.concat(edges.head(MOST_PAIRS) for edges in tables).sort_values(
        "score", ascending=False, kind="stable"
    )
    pairs = best[PAIR].drop_duplicates().head(MOST_PAIRS)
    table = pairs.merge(pd.concat(pairs.merge(edges) for edges in tables))
    margin = Z * table["coefficient"].abs() / table["score"] if method in SCORED_BY_T else np.nan
    return table.assign(low=table["coefficient"] - margin, high=table["coefficient"] + margin)
