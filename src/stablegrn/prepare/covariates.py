"""Columns of a sample sheet as numbers to adjust for."""

import logging
import re

import pandas as pd

from stablegrn.errors import InputError, listed
from stablegrn.expression.genes import HUGE
from stablegrn.expression.names import tidy, words
from stablegrn.expression.numbers import is_missing, is_numeric
from stablegrn.expression.samples import column_numbers, match_samples
from stablegrn.prepare.residuals import independent_columns

log = logging.getLogger(__name__)

CATEGORY_HEADING = re.compile(
    r"(.* )?(\w*batch|\w*type|plate|platform|run|lane|site|cent(er|re)|cluster"
    r"|series|replicate|group|donor|patient|subject|individual)"
    r" ?(id|no|number)?"
)
MAX_CODES = 6  # a column of so few whole numbers is taken as codes


def aligned(covariates: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    """Return the row of each sample."""
    covariates = pd.DataFrame(covariates)
    return covariates if covariates.index.equals(samples) else match_samples(covariates, samples)


def encode_covariates(covariates: pd.DataFrame) -> pd.DataFrame:
    """Return numeric columns of full rank beside an intercept. A category gets one for each later level."""
    parts = [_encode(column) for _, column in covariates.items()]
    encoded = pd.concat(parts, axis=1) if parts else covariates
    kept = independent_columns(encoded.to_numpy(dtype=float))
    if redundant := [name for index, name in enumerate(encoded.columns) if index not in kept]:
        log.info(
            f"These covariates are constant or follow from the others, and add nothing: {listed(redundant)}."
        )
    return encoded.iloc[:, kept]


def _encode(column: pd.Series) -> pd.DataFrame:
    cells = column.astype(object).map(lambda cell: "" if pd.isna(cell) else tidy(cell))
    # "None" and "-" are levels of a treatment, not gaps.
    gaps = cells.map(lambda cell: is_missing(cell) and cell.casefold() not in ("none", "null", "-")).to_numpy(
        dtype=bool
    )
    if gaps.any():
        raise InputError(
            f"The covariate {column.name!r} is missing for {listed(column.index[gaps])}. "
            "Fill it in (a category may be 'unknown'), or remove those samples from the table."
        )
    named_category = column.dtype == "category" or CATEGORY_HEADING.fullmatch(" ".join(words(column.name)))
    numeric = cells.map(is_numeric)
    if numeric.all() or (numeric.mean() > 0.5 and not named_category and cells.nunique() > MAX_CODES):
        numbers = column_numbers(cells)
        if not (usable := numbers.abs() < HUGE).all():
            raise InputError(
                f"The covariate {column.name!r} is not a number for "
                f"{listed(column.index[~usable])}. Correct it."
            )
        if not ((numbers % 1 == 0).all() and (named_category or numbers.nunique() <= MAX_CODES)):
            log.info(f"Adjusting for {column.name}, as a number.")
            return numbers.to_frame()
        cells = numbers.map("{:.0f}".format)
    cells = cells.str.casefold()
    levels = sorted(set(cells))
    if len(levels) == len(cells):
        raise InputError(
            f"The covariate {column.name!r} differs for every sample, so it would explain everything. "
            "Leave it out."
        )
    log.info(f"Adjusting for {column.name}, as categories: {listed(levels)}.")
    return pd.DataFrame(
        {f"{column.name}={level}": (cells == level).to_numpy(float) for level in levels[1:]}, column.index
    )
