"""Checks on samples: empty ones, copies, odd ones, and a time course taken for independent samples."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats, first_copies
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.names import keyword, tidy
from stablegrn.expression.series import Schedule, find_schedule
from stablegrn.expression.times import has_time, is_count

log = logging.getLogger(__name__)

MAX_GAPS_IN_SAMPLE = 0.5
MAX_GENES = 2000  # by which samples are compared
ODD_DISTANCE = 2.5  # times the usual sample's
# A plain time course: this share of the samples, in series of so many times with so few replicates.
COURSE_SHARE, COURSE_TIMES, COURSE_REPLICATES = 0.85, 4, 6
SMOOTH = 0.65  # the roughness below which neighbours in time are alike
MAX_COURSE_SAMPLES = 3000  # more are single cells or a cohort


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


def distinct_samples(table: pd.DataFrame) -> Bools:
    """Mark all but the copies of earlier samples, unless so few values could well agree by chance."""
    source = first_copies(table.to_numpy() + 0.0)
    distinct = source == np.arange(len(table))
    if distinct.all():
        return distinct
    shares = (
        np.unique(gene, return_counts=True)[1] / len(gene) for gene in _some(table[distinct]).to_numpy().T
    )
    if len(table) ** 2 / 2 * np.prod([share @ share for share in shares]) > 0.01:
        return np.ones(len(table), dtype=bool)
    copies = (f"{table.index[at]} (of {table.index[source[at]]})" for at in np.flatnonzero(~distinct))
    log.warning(f"Dropped {counted((~distinct).sum(), 'sample')} as exact copies: {listed(copies)}.")
    return distinct


def odd_samples(table: pd.DataFrame) -> list[str]:
    """Name the samples that lie far further from the typical sample than the others do."""
    values = _some(table).to_numpy()
    if min(values.shape) < 5:
        return []
    gaps = np.abs(values - np.nanmedian(values, axis=0))
    distance = np.nanmean(gaps / np.maximum(np.nanmean(gaps, axis=0), 1e-300), axis=1)
    low, usual, high = np.percentile(distance, [25, 50, 75])
    limit = max(usual * (ODD_DISTANCE + 2 / np.sqrt(values.shape[1])), high + 3 * (high - low))
    odd = [at for at in np.argsort(-distance) if distance[at] > limit and usual > 0]
    if odd:
        shown = listed(f"{table.index[at]} ({distance[at] / usual:.1f} times)" for at in odd)
        log.warning(
            f"Kept {counted(len(odd), 'odd sample')}, far further from the rest than is usual: {shown}. "
            "Leave out any that failed, with `ignore`."
        )
    return [str(table.index[at]) for at in odd]


def refuse_time_course(dataset: Dataset, adjusted_for: Sequence[str]) -> None:
    """Stop if nearly all the samples are plainly points of time series, and time is no covariate."""
    total = len(dataset.values)
    if total > MAX_COURSE_SAMPLES:
        return
    timed = np.array([has_time(tidy(name)) for name in dataset.values.index])
    if timed.mean() >= COURSE_SHARE:  # but for a control or two
        dataset = Dataset(dataset.values[timed], dataset.samples[timed])
    schedule = None
    with suppress(InputError):  # times that cannot be read are not plain
        schedule = find_schedule(dataset)
    column = keyword(schedule and schedule.column)
    if schedule is None or column in map(keyword, adjusted_for) or "pseudotime" in column:
        return
    spans = [(rows, len(set(schedule.times[rows]))) for rows in schedule.series.values()]
    courses = [rows for rows, times in spans if COURSE_TIMES <= times >= len(rows) / COURSE_REPLICATES]
    if len({row for rows in courses for row in rows}) >= COURSE_SHARE * total and _are_times(
        schedule, dataset
    ):
        source = "their names" if schedule.column is None else f"the column {schedule.column}"
        raise InputError(
            f"The samples are a time course ({len(courses)} series, going by {source}), so they are not "
            "independent, and genes that merely drift together would get edges. Use `stablegrn dynamic`, "
            "infer_dynamic or `time_series`. If they are independent after all, say so with `independent`."
        )


def _are_times(schedule: Schedule, dataset: Dataset) -> bool:
    """Tell times of sampling from survival times and ids: by a unit, a regular plan or smooth expression."""
    levels, counts = np.unique(schedule.times[np.isfinite(schedule.times)], return_counts=True)
    steps = np.diff(levels)
    planned = counts.max() <= 2 * np.median(counts) and (
        counts.min() > 1 or np.ptp(steps) < 0.1 * steps.min()
    )
    if schedule.marked or (schedule.column is not None and planned):
        return True
    if schedule.column is None and is_count(levels) and counts.max() == 1:
        return False
    values = _some(dataset.values).to_numpy()
    ordered = [values[rows[np.argsort(schedule.times[rows])]] for rows in schedule.series.values()]
    return _roughness(ordered) < SMOOTH - 1 / np.sqrt(len(values))


def _roughness(series: list[Floats]) -> float:
    """Return von Neumann's ratio for the smoothest tenth of the genes. It is about 1 in a random order."""
    jumps = np.nansum(np.concatenate([np.diff(one, axis=0) for one in series]) ** 2, axis=0)
    spread = 2 * pd.concat(one - one.mean() for one in map(pd.DataFrame, series)).pow(2).sum().to_numpy()
    return float(np.quantile(jumps[spread > 0] / spread[spread > 0], 0.1)) if spread.any() else 1.0


def _some(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[:, :: max(1, -(-table.shape[1] // MAX_GENES))]
