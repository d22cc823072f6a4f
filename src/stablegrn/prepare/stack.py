"""From a caller's time series to one table, with what is given of each sample."""

import logging
from collections.abc import Sequence

import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.series import split_table
from stablegrn.prepare import clean
from stablegrn.prepare.covariates import aligned
from stablegrn.prepare.perturbed import labels_of
from stablegrn.prepare.table import Genes, Roles, gene_table

log = logging.getLogger(__name__)


def series_pieces(
    series: Sequence[pd.DataFrame],
    covariates: Sequence[pd.DataFrame] | None,
    perturbed: Sequence[pd.Series] | None,
    names: Sequence[pd.Series] | None,
    *lists: Genes,
) -> list[Dataset]:
    """Return each series in order of time, with what is given of its samples. A table may hold several."""
    if not len(series) or any(
        given is not None and len(given) != len(series) for given in (covariates, perturbed)
    ):
        raise InputError(
            "Give at least one time series and, of any `covariates` or `perturbed` genes, one table for each."
        )
    pieces = []
    for number, table in enumerate(series):
        dataset = gene_table(table, *lists, where=f"Series {number + 1}")
        name = (
            [f"table {number + 1}, row {row + 1}" for row in range(len(table))]
            if names is None
            else names[number]
        )
        genes = "" if perturbed is None else labels_of(perturbed[number], table.index).to_numpy()
        parts = {"sample": pd.DataFrame({"name": list(name), "perturbed": genes})}
        if covariates is not None:  # they say nothing about time or borders, whatever they are called
            parts["covariates"] = aligned(covariates[number], table.index).reset_index(drop=True)
        about = pd.concat(parts, axis=1)
        pieces += [
            Dataset(piece, about.iloc[rows].set_axis(piece.index)) for piece, rows in split_table(dataset)
        ]
    return pieces


def stacked(series: list[pd.DataFrame]) -> pd.DataFrame:
    """Stack the series under an index of series and time, with the genes that they share."""
    table = pd.concat(series, keys=range(len(series)), join="inner")
    if table.empty:
        raise InputError("The time series have no gene in common. Use the same names in all of them.")
    if partial := sorted({gene for one in series for gene in one.columns} - set(table.columns)):
        log.warning(f"Dropped {counted(len(partial), 'gene')} absent from some series: {listed(partial)}.")
    return table


def interpolated(table: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """Fill each gap from its neighbours in the same series."""
    if not table.isna().to_numpy().any():
        return table
    series = [one.droplevel(0) for _, one in table.groupby(level=0)]
    filled = [
        one.fillna(table.median()) if one.index.hasnans else one.interpolate("index", limit_direction="both")
        for one in series
    ]
    whole = pd.concat(filled).set_axis(table.index)
    whole = roles.drop(whole, whole.isna().any().to_numpy(), "missing from a whole series")
    clean.report_gaps(
        table[whole.columns.intersection(roles.genes)], "a straight line between the neighbouring time points"
    )
    return whole
