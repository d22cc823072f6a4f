"""Making an expression table fit for regression. Every change is reported."""

import logging
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats
from stablegrn.expression.names import counted, listed
from stablegrn.prepare.transform import on_log_scale

log = logging.getLogger(__name__)

MAX_GAPS_IN_GENE = 0.2
MAX_GAPS_IN_SAMPLE = 0.5
MIN_VARIED_SHARE, MIN_VARIED_COUNT = 0.25, 30  # a gene must leave its usual value this often: either will do


def clean_table(
    table: pd.DataFrame, transform: str = "auto", genes: Sequence[str] | None = None
) -> pd.DataFrame:
    """Return the usable samples x genes, on a log scale and without gaps, as a static network sees them.

    The table has one column for each gene. Its scale is judged from all of them, and then `genes` are kept.
    """
    return with_medians(usable_genes(table.loc[measured_samples(table)], transform, genes))


def with_medians(table: pd.DataFrame) -> pd.DataFrame:
    """Fill each gap with its gene's median."""
    report_gaps(table, "the gene's median")
    values = table.to_numpy()
    if not np.isnan(values).any():
        return table
    return pd.DataFrame(
        np.where(np.isnan(values), np.nanmedian(values, axis=0), values), table.index, table.columns
    )


def measured_samples(table: pd.DataFrame) -> Bools:
    """Mark the samples that have a value for at least half of the genes that most samples have."""
    gaps = np.isnan(table.to_numpy())
    gaps = gaps[:, gaps.mean(axis=0) <= 0.5]
    measured = gaps.sum(axis=1) <= MAX_GAPS_IN_SAMPLE * gaps.shape[1]
    if not measured.all():
        log.warning(
            f"Dropped {counted((~measured).sum(), 'sample')} with most values missing: "
            f"{listed(table.index[~measured])}."
        )
    return measured


def usable_genes(table: pd.DataFrame, transform: str, genes: Sequence[str] | None) -> pd.DataFrame:
    """Transform the table, and keep those of `genes` that have few gaps and that vary."""
    scaled = on_log_scale(table, transform)
    raw = table if genes is None else table[list(genes)]
    raw = drop_genes(
        raw,
        raw.isna().mean().to_numpy() > MAX_GAPS_IN_GENE,
        f"with over {MAX_GAPS_IN_GENE:.0%} of values missing",
    )
    raw = drop_genes(raw, barely_varies(raw.to_numpy()), "as constant or mostly zero")
    return scaled[raw.columns]


def barely_varies(values: Floats) -> Bools:
    """Mark the columns that nearly always have one value: any edge of theirs would rest on a few samples."""
    if not values.size:
        return np.ones(values.shape[1], dtype=bool)
    usual = np.nanmedian(values, axis=0)
    varied = (np.abs(values - usual) > 1e-12 * np.abs(usual) + 1e-100).sum(axis=0)
    return varied < min(MIN_VARIED_SHARE * len(values), MIN_VARIED_COUNT)


def drop_genes(table: pd.DataFrame, unusable: Bools, reason: str) -> pd.DataFrame:
    if not unusable.any():
        return table
    log.warning(f"Dropped {counted(unusable.sum(), 'gene')} {reason}: {listed(table.columns[unusable])}.")
    return table.loc[:, ~unusable]


def report_gaps(table: pd.DataFrame, filler: str) -> None:
    gaps = table.isna().sum()
    if gaps.any():
        log.warning(
            f"Filled {counted(gaps.sum(), 'missing value')} with {filler}, in {listed(gaps.index[gaps > 0])}."
        )


def without_twins(table: pd.DataFrame, preferred: Collection[str]) -> pd.DataFrame:
    """Keep one of each set of genes that are the same but for their units. No method can tell them apart."""
    centred = table.to_numpy() - table.to_numpy().mean(axis=0)
    shapes = np.round(centred / np.linalg.norm(centred, axis=0), 9) + 0.0
    first: dict[bytes, str] = {}
    twins = {}
    for column in sorted(range(table.shape[1]), key=lambda column: table.columns[column] not in preferred):
        gene = table.columns[column]
        if (kept := first.setdefault(shapes[:, column].tobytes(), gene)) != gene:
            twins[gene] = kept
    if twins:
        pairs = listed(f"{gene} (see {kept})" for gene, kept in twins.items())
        log.warning(
            f"Dropped {counted(len(twins), 'gene')} identical to another, whose edges stand for both: "
            f"{pairs}."
        )
    return table.drop(columns=list(twins))
