"""What stands among the genes of a table but describes its samples: a time, a batch, a total."""

import logging
from collections.abc import Collection

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats
from stablegrn.errors import listed
from stablegrn.expression.clues import among
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import ABOUT_SAMPLES, SUMMARY
from stablegrn.expression.likeness import is_whole
from stablegrn.expression.names import form, keyword, tidy

log = logging.getLogger(__name__)

MIN_SAMPLES = 8  # by whose values a gene can be told from a code
MAX_ANNOTATIONS = 30  # at either end


def not_genes(values: Floats, names: list[str], listed_genes: Collection[str]) -> Bools:
    """Mark the annotations among the columns of samples x genes. A gene that the user lists is none.

    Annotations stand before or after the genes. There a heading such as `age` marks one, and whole numbers
    where the genes have fractions mark all from there to the end. Rep and Age among the genes are genes.
    """
    keys = np.array([keyword(name) for name in names], dtype=object)
    headed = np.array([len(key) > 2 and bool(ABOUT_SAMPLES.fullmatch(key)) for key in keys], dtype=bool)
    total = np.array([bool(SUMMARY.fullmatch(name)) for name in names], dtype=bool)
    place = np.arange(len(names))
    margin = np.minimum(place, place[::-1]) < min(MAX_ANNOTATIONS, max(1, len(names) / 5))
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    coded = is_whole(values) & (lowest < highest) & (len(values) >= MIN_SAMPLES)
    coded &= not coded[~margin & ~headed].any() and len(names) > 2
    for at in np.flatnonzero(coded):
        coded[at] = sum(form(name) == form(names[at]) for name in names[:100] + names[100:][-100:]) == 1
    first_half = place < len(names) / 2
    beyond = np.where(
        first_half,
        np.logical_or.accumulate((coded & margin & first_half)[::-1])[::-1],
        np.logical_or.accumulate(coded & margin & ~first_half),
    )
    suspect = headed | total | beyond | np.isnan(lowest)
    at_an_end = np.logical_and.accumulate(suspect) | np.logical_and.accumulate(suspect[::-1])[::-1]
    found = total | beyond | np.isin(keys, ["time", "batch"]) | (headed & (at_an_end | coded))
    return found & ~among(names, listed_genes) if found.any() else found


def without_annotations(table: pd.DataFrame, listed_genes: Collection[str]) -> Dataset:
    """Part a caller's samples x genes as the columns of a file are parted."""
    names = [tidy(name) for name in table.columns]
    numeric = np.array([dtype.kind in "iufb" for dtype in table.dtypes], dtype=bool)
    extra = ~numeric
    extra[~numeric] = [bool(ABOUT_SAMPLES.fullmatch(keyword(name))) for name in table.columns[~numeric]]
    numbers = table.loc[:, numeric].to_numpy(dtype=float, na_value=np.nan)
    if numbers.size:
        extra[numeric] = not_genes(numbers, [names[at] for at in np.flatnonzero(numeric)], listed_genes)
    if not extra.any():
        return Dataset(table, table[[]])
    log.warning(f"Set aside columns that do not hold expression values: {listed(table.columns[extra])}.")
    return Dataset(table.loc[:, ~extra], table.loc[:, extra])
