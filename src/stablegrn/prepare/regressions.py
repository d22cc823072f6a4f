"""From a user's tables to the regressions that a method fits."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.names import counted, listed
from stablegrn.expression.prior import as_prior
from stablegrn.expression.samples import match_samples
from stablegrn.expression.series import split_table
from stablegrn.prepare import clean
from stablegrn.prepare.activity import regulon_matrix, unmeasured_regulators
from stablegrn.prepare.course import Course
from stablegrn.prepare.covariates import encode_covariates
from stablegrn.prepare.perturbed import perturbed_genes
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import explained
from stablegrn.prepare.samples import measured_samples, refuse_time_course
from stablegrn.prepare.steps import one_row_a_time, regular_steps
from stablegrn.prepare.table import Genes, Roles, as_list, clean_samples, gene_table

log = logging.getLogger(__name__)

MIN_ROWS = 8  # samples or steps in time, beyond one for each covariate column
LEAST_IN_COURSE = 4  # samples, for a ranking alone


def static_problem(
    table: pd.DataFrame,
    regulators: Genes,
    targets: Genes,
    covariates: pd.DataFrame | None,
    transform: str,
    top: int | None = None,
    independent: bool = False,
    prior: pd.DataFrame | None = None,
    perturbed: pd.Series | None = None,
) -> Problem:
    """Regress each target on the regulators in the same sample."""
    regulators, targets = as_list(regulators), as_list(targets)
    dataset = gene_table(table, regulators, targets)
    _check_rows(len(table), 0, "sample")
    about = None if covariates is None else aligned(covariates, table.index)
    if not independent:
        refuse_time_course(dataset, [] if about is None else list(about))
    cleaned = clean_samples(dataset.values, regulators, targets, transform, top)
    labels = None if perturbed is None else _labels(perturbed, table.index)[cleaned.kept]
    table, roles = cleaned.values, cleaned.roles
    design = _design(None if about is None else about.loc[cleaned.kept], len(table), "sample")
    table = roles.drop(table, explained(table.to_numpy(), design), "that the covariates explain fully")
    return _problem(
        table, roles, regulators, prior, labels, covariates=design, samples=table.index.to_numpy()
    )


def dynamic_problem(
    series: Sequence[pd.DataFrame],
    regulators: Genes,
    targets: Genes,
    covariates: Sequence[pd.DataFrame] | None,
    transform: str,
    top: int | None = None,
    prior: pd.DataFrame | None = None,
    perturbed: Sequence[pd.Series] | None = None,
    names: Sequence[pd.Series] | None = None,
    kinetic: bool = True,
) -> Problem:
    """Regress each target on its regulators' past: on their whole course, or else on one step before.

    `covariates`, `perturbed` and the samples' `names` have one item for each table.
    """
    regulators, targets = as_list(regulators), as_list(targets)
    pieces = _pieces(series, covariates, perturbed, names, regulators, targets)
    pieces = pieces if kinetic else one_row_a_time(pieces)
    table = _shared_genes([piece.values for piece in pieces])
    roles = Roles(list(table.columns), regulators, targets, top)
    measured = measured_samples(table.droplevel(0))
    table, sheet = table.loc[measured], pd.concat([piece.samples for piece in pieces]).loc[measured]
    number, times = (table.index.get_level_values(level).to_numpy() for level in (0, 1))
    steps = None if kinetic else regular_steps([times[number == one] for one in np.unique(number)])
    if steps is None:
        course, rows, point = Course.of(table.to_numpy(), number, times.astype(float))
        _check_course(course, len(rows))
    else:
        rows = steps + 1
        _check_rows(len(rows), 0, "step")
    table = _interpolated(roles.usable(table, transform), roles)
    about = None if covariates is None else sheet["covariates"].iloc[rows]
    design = _design(
        about, len(rows), "sample" if kinetic else "step", LEAST_IN_COURSE if kinetic else MIN_ROWS
    )
    for used in [rows] if steps is None else [steps, rows]:
        values = table.to_numpy()[used]
        flat = clean.barely_varies(values, table.columns.isin(roles.listed)) | explained(values, design)
        table = roles.drop(table, flat, "with almost no change to explain")
    table = roles.without_twins(table)
    labels = None if perturbed is None else sheet["sample", "perturbed"].iloc[rows]
    if steps is not None:
        return _problem(table, roles, regulators, prior, labels, steps=steps, covariates=design)
    course, samples = (
        course.with_levels(table.to_numpy()[rows], point),
        sheet["sample", "name"].to_numpy()[rows],
    )
    log.info(course.summary(len(rows)))
    inputs = {"course": course, "point": point, "covariates": design, "samples": samples}
    return _problem(table.iloc[rows], roles, regulators, prior, labels, **inputs)


def _problem(
    table: pd.DataFrame,
    roles: Roles,
    asked: list[str] | None,
    prior: pd.DataFrame | None,
    perturbed: pd.Series | None,
    **inputs: Any,
) -> Problem:
    genes = list(table.columns)
    regulons = None if prior is None else regulon_matrix(as_prior(prior), genes)
    unmeasured = [] if regulons is None else unmeasured_regulators(regulons, asked)
    regulators, targets = roles.among(table.columns, unmeasured)
    if regulons is not None:
        inputs["prior"] = regulons.reindex(columns=regulators, fill_value=0.0).to_numpy()
    if perturbed is not None:
        inputs["perturbed"] = perturbed_genes(perturbed, genes)
    return Problem.of(table.to_numpy(), genes, regulators, targets, **inputs)


def _check_course(course: Course, samples: int) -> None:
    if not (course.previous >= 0).any():
        raise InputError("No series has two time points. Give each sample a time, and its series several.")
    _check_rows(samples, 0, "sample", LEAST_IN_COURSE)


def _check_rows(rows: int, covariates: int, unit: str, least: int = MIN_ROWS) -> None:
    if rows < least + covariates:
        what = counted(rows, unit) + (" from one time point to the next" if unit == "step" else "")
        spent = f", and {covariates} more for these covariates" if covariates else ""
        more = "time points or series" if unit == "step" else "samples"
        raise InputError(
            f"Too few {more}: there are {what}, and a network needs at least {least}{spent}. Add {more}."
        )


def aligned(covariates: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    covariates = pd.DataFrame(covariates)
    return covariates if covariates.index.equals(samples) else match_samples(covariates, samples)


def _design(covariates: pd.DataFrame | None, rows: int, unit: str, least: int = MIN_ROWS) -> Floats | None:
    encoded = (
        np.empty((rows, 0)) if covariates is None else encode_covariates(covariates).to_numpy(dtype=float)
    )
    _check_rows(rows, encoded.shape[1], unit, least)
    return np.ascontiguousarray(encoded) if encoded.shape[1] else None


def _labels(labels: Any, samples: pd.Index) -> pd.Series:
    """Return a value for each sample, from a Series or a mapping by sample, or from a list in order."""
    if isinstance(labels, Mapping):
        labels = pd.Series(labels, dtype=object)
    if not isinstance(labels, pd.Series):
        labels = pd.Series(labels, dtype=object)
        if len(labels) != len(samples):
            raise InputError(f"`perturbed` has {len(labels)} items for {counted(len(samples), 'sample')}.")
        return labels.set_axis(samples)
    if labels.index.equals(samples):
        return labels
    if labels.index.has_duplicates or not labels.index.isin(samples).all():
        return match_samples(labels.to_frame(), samples).iloc[:, 0]
    return labels.reindex(samples)


def _pieces(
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
        genes = "" if perturbed is None else _labels(perturbed[number], table.index).to_numpy()
        parts = {"sample": pd.DataFrame({"name": list(name), "perturbed": genes})}
        if covariates is not None:  # they say nothing about time or borders, whatever they are called
            parts["covariates"] = aligned(covariates[number], table.index).reset_index(drop=True)
        about = pd.concat(parts, axis=1)
        pieces += [
            Dataset(piece, about.iloc[rows].set_axis(piece.index)) for piece, rows in split_table(dataset)
        ]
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
