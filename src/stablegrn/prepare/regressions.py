"""From a user's tables to the regressions that a method fits."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats, first_copies
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.prior import as_prior
from stablegrn.prepare import clean
from stablegrn.prepare.activity import regulon_matrix, unmeasured_regulators
from stablegrn.prepare.course import Course
from stablegrn.prepare.covariates import aligned, encode_covariates
from stablegrn.prepare.perturbed import labels_of, perturbed_genes
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import explained
from stablegrn.prepare.samples import measured_samples, odd_samples, refuse_time_course
from stablegrn.prepare.stack import interpolated, series_pieces, stacked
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
    *,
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
    prior, named = _known(prior)
    cleaned = clean_samples(dataset.values, regulators, targets, transform, top, named)
    labels = None if perturbed is None else labels_of(perturbed, table.index)[cleaned.kept]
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
    *,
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
    pieces = series_pieces(series, covariates, perturbed, names, regulators, targets)
    pieces = pieces if kinetic else one_row_a_time(pieces)
    table = stacked([piece.values for piece in pieces])
    prior, named = _known(prior)
    roles = Roles(list(table.columns), regulators, targets, top, named)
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
    # A baseline that starts several arms counts once in judging the scale and the genes.
    distinct, sample = np.unique(first_copies(table.to_numpy()), return_inverse=True)
    usable = roles.usable(table.iloc[distinct], transform)
    table = interpolated(usable.iloc[sample].set_axis(table.index), roles)
    about = None if covariates is None else sheet["covariates"].iloc[rows]
    design = _design(
        about, len(rows), "sample" if kinetic else "step", LEAST_IN_COURSE if kinetic else MIN_ROWS
    )
    for used in [rows] if steps is None else [steps, rows]:
        values = table.to_numpy()[used]
        flat = clean.barely_varies(values, table.columns.isin(roles.listed)) | explained(values, design)
        table = roles.drop(table, flat, "with almost no change to explain")
    table = roles.without_twins(table)
    labels = None if perturbed is None else sheet["sample", "perturbed"]
    if steps is not None:
        return _problem(table, roles, regulators, prior, labels, steps=steps, covariates=design)
    labels = None if labels is None else labels.iloc[rows]
    course = course.with_levels(table.to_numpy()[rows], point)
    samples = sheet["sample", "name"].to_numpy()[rows]
    log.info(course.summary(len(rows)))
    odd_samples(table.iloc[rows].set_axis(samples))
    inputs = {"course": course, "point": point, "covariates": design, "samples": samples}
    return _problem(table.iloc[rows], roles, regulators, prior, labels, **inputs)


def _known(prior: pd.DataFrame | None) -> tuple[pd.DataFrame | None, list[str]]:
    """Return the prior in its usual form, and its regulators."""
    if prior is None:
        return None, []
    prior = as_prior(prior)
    return prior, list(prior["regulator"].unique())


def _problem(
    table: pd.DataFrame,
    roles: Roles,
    asked: list[str] | None,
    prior: pd.DataFrame | None,
    perturbed: pd.Series | None,
    **inputs: Any,
) -> Problem:
    genes = list(table.columns)
    regulons = None if prior is None else regulon_matrix(prior, genes)
    unmeasured = [] if regulons is None else unmeasured_regulators(regulons, asked)
    regulators, targets = roles.among(table.columns, unmeasured)
    if regulons is not None:
        if lost := sorted(set(roles.regulators).difference(regulators, roles.dropped)):
            log.warning(f"Left out as absent from the table, with too few known targets: {listed(lost)}.")
        inputs["prior"] = regulons.reindex(columns=regulators, fill_value=0.0).to_numpy()
    if perturbed is not None:
        hit = perturbed_genes(perturbed, genes)
        inputs["perturbed"] = hit[inputs["steps"] + 1] if "steps" in inputs else hit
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


def _design(covariates: pd.DataFrame | None, rows: int, unit: str, least: int = MIN_ROWS) -> Floats | None:
    encoded = (
        np.empty((rows, 0)) if covariates is None else encode_covariates(covariates).to_numpy(dtype=float)
    )
    _check_rows(rows, encoded.shape[1], unit, least)
    return np.ascontiguousarray(encoded) if encoded.shape[1] else None
