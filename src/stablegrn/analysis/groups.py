"""The groups that a column of the sample sheet names."""

import logging

import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.samples import sheet_columns
from stablegrn.prepare.regressions import MIN_ROWS

log = logging.getLogger(__name__)

MOST_GROUPS = 8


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
