"""What stands among the genes of a table but describes its samples: a time, a batch, a total."""

import logging
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats
from stablegrn.expression.clues import among
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import ABOUT_SAMPLES, SUMMARY
from stablegrn.expression.likeness import is_whole
from stablegrn.expression.names import form, keyword, listed, tidy

log = logging.getLogger(__name__)

MIN_SAMPLES = 8  # by whose values a gene can be told from a code


def not_genes(values: Floats, names: Sequence[str], listed_genes: Collection[str]) -> Bools:
    """Mark the annotations among the columns of samples x genes. A gene that the user lists is none.

    Annotations stand before or after the genes. There a heading such as `age` marks one, and so do whole
    numbers where the genes have fractions. Among the genes it takes both, for Rep and Age are genes too.
    """
    keys = np.array([keyword(name) for name in names], dtype=object)
    headed = np.array([len(key) > 2 and bool(ABOUT_SAMPLES.fullmatch(key)) for key in keys], dtype=bool)
    with np.errstate(invalid="ignore"):
        whole = is_whole(values) | (np.isnan(values).all(axis=0))
    forms = pd.Series([form(name) for name in names])
    coded = whole & ((values != 0).mean(axis=0) > 0.25) & (values != values[:1]).any(axis=0)
    coded &= len(values) >= MIN_SAMPLES and whole[(values != 0).mean(axis=0) > 0.25].sum() <= 0.25 * len(
        names
    )
    total = np.array([bool(SUMMARY.fullmatch(name)) for name in names], dtype=bool)
    suspect = (
        headed | total | (coded & ~forms.duplicated(keep=False).to_numpy()) | np.isnan(values).all(axis=0)
    )
    at_an_end = np.logical_and.accumulate(suspect) | np.logical_and.accumulate(suspect[::-1])[::-1]
    found = total | (keys == "time") | (keys == "batch") | (at_an_end & (headed | coded)) | (headed & coded)
    return found & ~among(names, listed_genes) if found.any() else found


def without_annotations(table: pd.DataFrame, listed_genes: Collection[str]) -> Dataset:
    """Part a caller's samples x genes as the columns of a file are parted."""
    names = [tidy(name) for name in table.columns]
    numeric = np.array([dtype.kind in "iufb" for dtype in table.dtypes], dtype=bool)
    extra = np.array([bool(ABOUT_SAMPLES.fullmatch(keyword(name))) for name in names], dtype=bool) & ~numeric
    numbers = table.loc[:, numeric].to_numpy(dtype=float, na_value=np.nan)
    if numbers.size:
        extra[numeric] = not_genes(numbers, [names[at] for at in np.flatnonzero(numeric)], listed_genes)
    if not extra.any():
        return Dataset(table, table[[]])
    log.warning(f"Set aside columns that do not hold expression values: {listed(table.columns[extra])}.")
    return Dataset(table.loc[:, ~extra], table.loc[:, extra])
