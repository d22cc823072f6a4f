"""Which regulators matter: each one's activity in each sample, and its change between two groups."""

import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from stablegrn.analysis.request import Informed
from stablegrn.analysis.summary import distinct_names
from stablegrn.arrays import Bools, Floats
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.names import match_names, tidy
from stablegrn.expression.prior import as_prior
from stablegrn.expression.samples import match_samples, sheet_columns
from stablegrn.methods.contrast import activity_changes, group_difference
from stablegrn.methods.fit import FDR_LEVEL, benjamini_hochberg
from stablegrn.prepare.activity import LEAST_TARGETS, comparable, projection, regulon_matrix
from stablegrn.prepare.covariates import encode_covariates
from stablegrn.prepare.residuals import explained
from stablegrn.prepare.samples import refuse_time_course
from stablegrn.prepare.table import as_list, clean_samples

log = logging.getLogger(__name__)

COLUMNS = ["targets", "spread", "change", "low", "high", "mrna_change", "p_value", "q_value", "note"]


class Regulators(NamedTuple):
    regulators: pd.DataFrame  # one row for each, best first
    activities: pd.DataFrame  # samples x the regulators that can be judged
    known_targets: pd.DataFrame  # the prior's edges to measured genes, with each target's change


class _Contrast(NamedTuple):
    compared: Bools  # among all samples
    first: Bools  # among those compared
    covariates: Floats | None


def rank_regulators(
    table: pd.DataFrame,
    prior: pd.DataFrame,
    samples: pd.DataFrame | None = None,
    contrast: str | Sequence[str] | None = None,
    covariates: Sequence[str] = (),
    regulators: Iterable[str] | None = None,
    targets: Iterable[str] | None = None,
    transform: str = "auto",
    top: int | None = None,
    independent: bool = False,
) -> Regulators:
    """Return the ranked regulators, their activities, and the targets from which those were read.

    Args:
        table: samples x genes.
        prior: known edges, as from `read_prior`, or an edge table.
        samples: the sample sheet, matched by its index.
        contrast: "COLUMN:A:B", or those three apart. The change is A less B.
        covariates: the columns of the sheet to adjust the change for.
        regulators, targets, top: narrow the prior to these genes. A regulator need not be measured.
        transform, independent: as in `infer_static`.
    """
    if contrast is None and len(covariates):
        log.warning("Activities are not adjusted for `covariates`: only a `contrast` is.")
    prior = as_prior(prior)
    if unsigned := (prior["sign"] == 0).sum():
        log.warning(
            f"Took {counted(unsigned, 'edge')} of unknown sign as positive. A repressor's activity then "
            "seems reversed, and that of a regulator which does both may cancel."
        )
    with threadpool_limits(1):
        cleaned = clean_samples(table, as_list(targets), targets, transform, top)
        values = cleaned.values
        if len(values) < 2 or values.empty:
            raise InputError("An activity sets samples against each other. Give at least two that differ.")
        regulons = regulon_matrix(prior, list(values))
        regulons.loc[~regulons.index.isin(cleaned.roles.targets)] = 0
        if regulators is not None:
            regulons = regulons[sorted(_listed(as_list(regulators) or [], list(regulons)))]
        groups = None
        if contrast is not None:
            sheet = table[[]] if samples is None else samples
            sheet = sheet if sheet.index.equals(table.index) else match_samples(sheet, table.index)
            sheet, covariates = sheet.loc[cleaned.kept], as_list(covariates) or []
            groups = _contrast(sheet, contrast, covariates)
            if not independent:
                _refuse_time_course(Dataset(values[groups.compared], sheet[groups.compared]), covariates)
        return _ranked(values.set_axis(distinct_names(table.index)[cleaned.kept]), regulons, groups)


def find_regulators(request: Informed, contrast: str | None = None) -> Regulators:
    """Return what `rank_regulators` gives for a user's files."""
    if request.prior_edges is None:
        raise InputError("Activities are read from known targets. Give a `prior`: a file, human or mouse.")
    data = request.stacked
    return rank_regulators(
        data.values,
        request.prior_edges,
        data.samples,
        contrast,
        request.covariates,
        *request.roles,
        request.transform,
        request.top,
        request.independent,
    )


def _listed(wanted: list[str], known: list[str]) -> set[str]:
    found = set(match_names(map(tidy, wanted), known).values())
    log.log(
        logging.INFO if found else logging.WARNING,
        f"{len(found):,} of the {counted(len(wanted), 'listed regulator')} are in the prior.",
    )
    return found


def _contrast(sheet: pd.DataFrame, contrast: str | Sequence[str], covariates: list[str]) -> _Contrast:
    parts = [tidy(part) for part in (contrast.rsplit(":", 2) if isinstance(contrast, str) else contrast)]
    if len(parts) != 3 or not all(parts) or parts[1].casefold() == parts[2].casefold():
        raise InputError(f"Write `contrast` as COLUMN:A:B, a column and two of its values, not {contrast!r}.")
    column, *levels = parts
    cells = sheet_columns(sheet, [column])[column].map(tidy)
    first, second = (cells.str.casefold().eq(level.casefold()).to_numpy() for level in levels)
    for level, members in zip(levels, (first, second), strict=True):
        if members.sum() < 2:
            sizes = (f"{name} ({size})" for name, size in cells.value_counts(sort=False).items())
            raise InputError(
                f"The column {column!r} has {counted(members.sum(), 'sample')} of {level!r}, and a group "
                f"needs 2. Its values are {listed(sizes, 20)}."
            )
    compared = first | second
    log.info(
        f"The change is {levels[0]} ({counted(first.sum(), 'sample')}) less {levels[1]} ({second.sum()})"
        + (f"; the other {(~compared).sum():,} are not compared." if not compared.all() else ".")
    )
    about = encode_covariates(sheet_columns(sheet[compared], covariates)).to_numpy(float)
    design = about if about.shape[1] else None
    if explained(first[compared, None] * 1.0, design)[0] or compared.sum() < about.shape[1] + 3:
        raise InputError(
            f"The covariates ({listed(covariates)}) leave nothing with which to compare {levels[0]} and "
            f"{levels[1]}: they follow the groups, or are too many for the samples. Leave some out."
        )
    return _Contrast(compared, first[compared], design)


def _refuse_time_course(compared: Dataset, covariates: Sequence[str]) -> None:
    try:
        refuse_time_course(compared, covariates)
    except InputError as error:
        raise InputError(
            "The compared samples are time courses, whose points are not independent. Compare the groups at "
            "one time, or give the time and the subject as `covariates`, or use `independent`."
        ) from error


def _ranked(values: pd.DataFrame, regulons: pd.DataFrame, contrast: _Contrast | None) -> Regulators:
    table = pd.DataFrame({"targets": (regulons != 0).sum()}).rename_axis("regulator")
    weights = projection(regulons.to_numpy())
    judged = ((table["targets"] >= LEAST_TARGETS) & weights.any(axis=0)).to_numpy()
    if not judged.all():
        few = table.index[~judged]
        log.warning(
            f"{counted(len(few), 'regulator')} could not be judged, with under {LEAST_TARGETS} measured "
            f"targets: {listed(few)}."
        )
    weights, scaled = weights[:, judged], comparable(values.to_numpy())
    activities = pd.DataFrame(
        scaled @ weights, values.index.rename("sample"), table.index[judged].rename(None)
    )
    by_chance = np.sqrt(scaled.var(axis=0) @ weights**2)
    table.loc[judged, "spread"] = activities.std(ddof=0) / by_chance
    table["note"] = np.where(judged, "", "could not be judged: too few measured targets")
    genes = pd.Series(np.nan, values.columns)
    if contrast is not None:
        genes[:] = group_difference(values.to_numpy()[contrast.compared], *contrast[1:])[0]
    if contrast is not None and judged.any():
        found = activity_changes(values.to_numpy(), regulons.to_numpy()[:, judged], *contrast)
        columns = found.change, found.change - found.margin, found.change + found.margin, found.p_value
        table.loc[judged, ["change", "low", "high", "p_value"]] = np.column_stack(columns)
        table.loc[judged, "q_value"] = benjamini_hochberg(found.p_value)
        changed = table.sort_values("p_value").query(f"q_value <= {FDR_LEVEL}").index
        log.info(
            f"{len(changed):,} of {counted(judged.sum(), 'regulator')} changed at q <= {FDR_LEVEL}"
            + (f": {listed(changed)}." if len(changed) else ".")
        )
    table["mrna_change"] = genes.reindex(table.index)
    table = table.reindex(columns=COLUMNS).sort_values(["p_value", "spread"], ascending=[True, False])
    regulator, target = np.nonzero(regulons.to_numpy().T)
    signed = regulons.to_numpy()[target, regulator]
    known = {
        "regulator": regulons.columns[regulator],
        "target": regulons.index[target],
        "weight": signed,
        "mrna_change": genes.to_numpy()[target],
    }
    return Regulators(table.reset_index(), activities, pd.DataFrame(known))
