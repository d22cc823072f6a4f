"""From a user's tables to the regressions that a method fits."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.names import counted, listed
from stablegrn.expression.samples import match_samples
from stablegrn.expression.series import split_table
from stablegrn.prepare import clean
from stablegrn.prepare.covariates import encode_covariates
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import explained
from stablegrn.prepare.samples import measured_samples, refuse_time_course
from stablegrn.prepare.steps import one_row_a_time, regular_steps
from stablegrn.prepare.table import Genes, Roles, as_list, clean_samples, gene_table

log = logging.getLogger(__name__)

MIN_ROWS = 8  # samples or steps in time, beyond one for each covariate column


def static_problem(
    table: pd.DataFrame,
    regulators: Genes,
    targets: Genes,
    covariates: pd.DataFrame | None,
    transform: str,
    top: int | None = None,
    independent: bool = False,
) -> Problem:
    """Regress each target on the regulators in the same sample."""
    regulators, targets = as_list(regulators), as_list(targets)
    dataset = gene_table(table, regulators, targets)
    _check_rows(len(table), 0, "sample")
    about = None if covariates is None else aligned(covariates, table.index)
    if not independent:
        refuse_time_course(dataset, [] if about is None else list(about))
    cleaned = clean_samples(dataset.values, regulators, targets, transform, top)
    table, roles = cleaned.values, cleaned.roles
    design = _design(None if about is None else about.loc[cleaned.kept], len(table), "sample")
    table = roles.drop(table, explained(table.to_numpy(), design), "that the covariates explain fully")
    return Problem.of(
        table.to_numpy(),
        list(table),
        *roles.among(table.columns),
        covariates=design,
        samples=table.index.to_numpy(),
    )


def dynamic_problem(
    series: Sequence[pd.DataFrame],
    regulators: Genes,
    targets: Genes,
    covariates: Sequence[pd.DataFrame] | None,
    transform: str,
    top: int | None = None,
) -> Problem:
    """Regress each target on the regulators one step earlier in the same series."""
    regulators, targets = as_list(regulators), as_list(targets)
    pieces = one_row_a_time(_pieces(series, covariates, regulators, targets))
    table = _shared_genes([piece.values for piece in pieces])
    roles = Roles(list(table.columns), regulators, targets, top)
    measured = measured_samples(table.droplevel(0))
    table = table.loc[measured]
    steps = regular_steps([one.index.get_level_values(1).to_numpy() for _, one in table.groupby(level=0)])
    _check_rows(len(steps), 0, "step")
    table = _interpolated(roles.usable(table, transform), roles)
    about = (
        None if covariates is None else pd.concat([p.samples for p in pieces]).loc[measured].iloc[steps + 1]
    )
    design = _design(about, len(steps), "step")
    for rows in (steps, steps + 1):
        values = table.to_numpy()[rows]
        flat = clean.barely_varies(values, table.columns.isin(roles.listed)) | explained(values, design)
        table = roles.drop(table, flat, "with almost no change to explain")
    table = roles.without_twins(table)
    return Problem.of(table.to_numpy(), list(table), *roles.among(table.columns), steps, covariates=design)


def _check_rows(rows: int, covariates: int, unit: str) -> None:
    if rows < MIN_ROWS + covariates:
        what = counted(rows, unit) + (" from one time point to the next" if unit == "step" else "")
        spent = f", and {covariates} more for these covariates" if covariates else ""
        more = "time points or series" if unit == "step" else "samples"
        raise InputError(
            f"Too few {more}: there are {what}, and a network needs at least {MIN_ROWS}{spent}. Add {more}."
        )


def aligned(covariates: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    covariates = pd.DataFrame(covariates)
    return covariates if covariates.index.equals(samples) else match_samples(covariates, samples)


def _design(covariates: pd.DataFrame | None, rows: int, unit: str) -> Floats | None:
    encoded = (
        np.empty((rows, 0)) if covariates is None else encode_covariates(covariates).to_numpy(dtype=float)
    )
    _check_rows(rows, encoded.shape[1], unit)
    return np.ascontiguousarray(encoded) if encoded.shape[1] else None


def _pieces(
    series: Sequence[pd.DataFrame], covariates: Sequence[pd.DataFrame] | None, *lists: Genes
) -> list[Dataset]:
    """Return each series in order of time, with its covariates. A table may itself hold several."""
    if not len(series) or (covariates is not None and len(covariates) != len(series)):
        raise InputError(
            "Give at least one time series and, if there are covariates, one table of them for each."
        )
    pieces = []
    for number, table in enumerate(series):
        dataset = gene_table(table, *lists, where=f"Series {number + 1}")
        about = table[[]] if covariates is None else aligned(covariates[number], table.index)
        # Covariates say nothing about time or borders here, whatever they are called.
        for piece, rows in split_table(dataset):
            pieces.append(Dataset(piece, about.iloc[rows].set_axis(piece.index)))
    return pieces


def _shared_genes(series: list[pd.DataFrame]) -> pd.DataFrame:
    """Stack the series under an index of series and time."""
    table = pd.concat(series, keys=range(len(series)), join="inner")
    if table.empty:
        raise InputError("The time series have no gene in common. Use the same names in all of them.")
    if partial := sorted({gene for one in series for gene in one.columns} - set(table.columns)):
        log.warning(f"Dropped {counted(len(partial), 'gene')} absent from some series: {listed(partial)}.")
    return table


def _interpolated(table: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """Fill each gap from its neighbours in the same series."""
    if not table.isna().to_numpy().any():
        return table
    filled = [
        one.droplevel(0).interpolate("index", limit_direction="both") for _, one in table.groupby(level=0)
    ]
    whole = pd.concat(filled).set_axis(table.index)
    whole = roles.drop(whole, whole.isna().any().to_numpy(), "missing from a whole series")
    clean.report_gaps(
        table[whole.columns.intersection(roles.genes)], "a straight line between the neighbouring time points"
    )
    return whole
