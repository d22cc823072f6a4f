"""Test a few genes of a data set as a signature of survival."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.analysis.groups import group_labels
from stablegrn.analysis.request import Reading
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.genes import find_genes
from stablegrn.expression.numbers import is_missing
from stablegrn.expression.samples import column_numbers, sheet_columns
from stablegrn.metrics.survival import Patients, survival_table
from stablegrn.prepare.covariates import encode_covariates
from stablegrn.prepare.table import clean_table

log = logging.getLogger(__name__)

SIGNATURE_SIZE = 3
LEAST_DEATHS, DEATHS_PER_TERM = 10, 3
EVENTS = {
    **dict.fromkeys(["1", "1.0", "true", "yes", "dead", "died", "deceased", "1:deceased"], 1.0),
    **dict.fromkeys(["0", "0.0", "false", "no", "alive", "living", "censored", "0:living"], 0.0),
}


def leading_regulators(edges: pd.DataFrame) -> list[str]:
    """Return the regulators with most selected edges. Survival has no part in the choice."""
    totals = edges.groupby("regulator")[["selected", "score"]].sum()
    return list(totals.sort_values(["selected", "score"], ascending=False).index[:SIGNATURE_SIZE])


def follow_up(samples: pd.DataFrame, time: str, event: str) -> pd.DataFrame:
    """Return the time and event of the samples that have both."""
    sheet = sheet_columns(samples, [time, event])
    words = sheet[event].astype(str).str.strip().str.casefold()
    if len(unknown := sheet.loc[~words.isin(EVENTS) & ~words.map(is_missing), event]):
        raise InputError(
            f"The column {event!r} has {unknown.iloc[0]!r} for {unknown.index[0]}. "
            "Write 1 for a death or other event, and 0 for a patient last seen without one."
        )
    table = pd.DataFrame({"time": column_numbers(sheet[time]), "event": words.map(EVENTS)})
    if len(wrong := table.index[(table["time"] < 0) | np.isinf(table["time"])]):
        raise InputError(f"The column {time!r} is negative or infinite for {listed(wrong)}. Correct it.")
    if len(unknown := table.index[table.isna().any(axis=1)]):
        log.warning(f"Left out {counted(len(unknown), 'sample')} without follow-up: {listed(unknown)}.")
    _check_deaths(int(table.dropna()["event"].sum()), terms=1)
    return table.dropna().astype({"event": bool})


def signature_survival(
    request: Reading,
    genes: Sequence[str],
    time: str,
    event: str,
    groups: str | None,
    **test: int,
) -> pd.DataFrame:
    """Return the curves, the hazard ratios and the test. `test` holds the settings of `survival_table`."""
    (dataset,) = request.datasets
    found = find_genes(genes, list(dataset.values), "signature gene")
    values = clean_table(dataset.values, request.transform, found)
    if values.empty:
        raise InputError(f"None of {listed(genes)} varies enough to be a signature. Name other genes.")
    outcome = follow_up(dataset.samples.loc[values.index], time, event)
    covariates = request.covariates_of(dataset)
    about = outcome[[]] if covariates is None else encode_covariates(covariates.loc[outcome.index])
    _check_deaths(int(outcome["event"].sum()), values.shape[1] + about.shape[1])
    patients = Patients.of(
        values.loc[outcome.index].to_numpy(),
        about.to_numpy(float),
        outcome["time"].to_numpy(),
        outcome["event"].to_numpy(),
    )
    labels = None if groups is None else group_labels(dataset.samples, groups)[outcome.index].fillna("")
    indicators = None if labels is None else pd.get_dummies(labels, drop_first=True).to_numpy(float)
    return survival_table(patients, list(values), indicators, **test)


def _check_deaths(deaths: int, terms: int) -> None:
    if deaths < (needed := max(LEAST_DEATHS, DEATHS_PER_TERM * terms)):
        raise InputError(
            f"Too few deaths: there are {deaths}, and this test needs {needed} ({LEAST_DEATHS} at least, "
            f"and {DEATHS_PER_TERM} for each gene and covariate column). Name fewer, or leave out `survival`."
        )
