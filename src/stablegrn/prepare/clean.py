"""Gaps, and genes that no regression can use."""

import logging

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats
from stablegrn.errors import counted, listed

log = logging.getLogger(__name__)

MAX_GAPS_IN_GENE = 0.2
# A gene must leave its usual value in this share of the samples, or in this many: half of each if listed.
MIN_VARIED_SHARE, MIN_VARIED_COUNT = 0.1, 20
FEWEST_VARIED = 3  # or a quarter of the samples, if that is less
STRAY_READS, STRAY_SHARE = 10, 1e-6  # a count below both is no measure of a gene


def with_medians(table: pd.DataFrame) -> pd.DataFrame:
    """Fill each gap with its gene's median."""
    values = table.to_numpy()
    if not np.isnan(values).any():
        return table
    return pd.DataFrame(
        np.where(np.isnan(values), np.nanmedian(values, axis=0), values), table.index, table.columns
    )


def barely_varies(values: Floats, is_listed: Bools | bool = False) -> Bools:
    """Mark the columns that nearly always have one value: any edge of theirs would rest on a few samples."""
    if not values.size:
        return np.ones(values.shape[1], dtype=bool)
    usual = (np.nanmedian if np.isnan(values).any() else np.median)(values, axis=0)
    varied = (np.abs(values - usual) > 1e-12 * np.abs(usual) + 1e-100).sum(axis=0)
    return varied < _needed(len(values), is_listed)


def barely_counted(values: Floats, is_listed: Bools) -> Bools:
    """Mark the genes that seldom rise above a few stray reads. In a shallow sample, every read counts."""
    floor = np.minimum(STRAY_READS, STRAY_SHARE * np.nansum(values, axis=1, keepdims=True))
    return (values >= floor).sum(axis=0) < _needed(len(values), is_listed)


def _needed(samples: int, is_listed: Bools | bool) -> Floats:
    needed = min(MIN_VARIED_SHARE * samples, MIN_VARIED_COUNT) * np.where(is_listed, 0.5, 1)
    return np.maximum(needed, min(FEWEST_VARIED, samples / 4))


def report_gaps(table: pd.DataFrame, filler: str) -> None:
    gaps = table.isna().sum()
    if gaps.any():
        log.warning(
            f"Filled {counted(gaps.sum(), 'missing value')} with {filler}, in {listed(gaps.index[gaps > 0])}."
        )


def twins(table: pd.DataFrame) -> dict[str, str]:
    """Map each gene to an earlier one that is the same but for its units. No method can tell them apart."""
    centred = table.to_numpy() - table.to_numpy().mean(axis=0)
    shapes = np.round(centred / np.linalg.norm(centred, axis=0), 9) + 0.0
    first: dict[bytes, str] = {}
    earliest = {
        gene: first.setdefault(shape.tobytes(), gene) for gene, shape in zip(table, shapes.T, strict=True)
    }
    return {gene: kept for gene, kept in earliest.items() if gene != kept}
