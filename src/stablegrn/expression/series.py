"""Time courses: each series with its samples in order of time."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError, listed
from stablegrn.expression.arms import series_rows
from stablegrn.expression.clock import Clock, find_clock
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import SERIES_HEADING
from stablegrn.expression.names import form, keyword, match_names, tidy
from stablegrn.expression.numbers import is_missing
from stablegrn.expression.samples import column_numbers, sheet_columns
from stablegrn.expression.times import Times, has_time, read_times

log = logging.getLogger(__name__)

SAMPLE, SERIES = "sample name", "series name"  # the columns that each series' sheet gains
LINKS = ["prevCol", "del.t"]  # Inferelator's sheet: the sample before, and the time since


@dataclass(frozen=True)
class Schedule:
    """When each sample was taken, and in which series."""

    times: Floats  # NaN at steady state
    series: dict[str, Ints]  # the rows of each that has two time points or more
    column: str | None  # where the times are; None for the samples' names
    marked: bool  # a unit or a format says that they are times
    told_by: Sequence[str] = ()  # what tells the series apart


def split_series(
    dataset: Dataset,
    even_steps: bool = False,
    time_column: str | None = None,
    series_columns: Sequence[str] = (),
) -> list[Dataset]:
    """Return each series indexed by time, in order. Replicates are rows with the same time.

    A baseline that several arms share starts each of them. Samples in no series come last, as one table
    whose times are all NaN. With `even_steps` the index counts the time points, and samples without
    times are taken in the order given.
    """
    columns = [series_columns] if isinstance(series_columns, str) else series_columns
    schedule = find_schedule(dataset, even_steps, time_column, columns)
    schedule = schedule or _as_given(dataset, even_steps, columns)
    times, series = schedule.times, schedule.series
    if schedule.column is not None:
        log.info(f"Times are in the column {schedule.column}.")
    if schedule.told_by:
        log.info(f"Series are told apart by {listed(schedule.told_by)}.")
    pieces = []
    for name, rows in series.items():
        rows = rows[np.argsort(times[rows], kind="stable")]
        index = np.unique(times[rows], return_inverse=True)[1] if even_steps else times[rows]
        pieces.append(_piece(dataset, rows, index, name))
    if any(piece.values.index.has_duplicates for piece in pieces) and not series_columns:
        log.info("Samples of one time and series are replicates. If not, name `series_columns`.")
    if even_steps:
        log.warning("Consecutive time points are treated as equally far apart, as asked.")
    steady = np.setdiff1d(np.arange(len(times)), [row for rows in series.values() for row in rows])
    if len(lone := steady[np.isfinite(times[steady])]):
        names = listed(dataset.values.index[lone], 4)
        if len(lone) > np.isfinite(times).sum() / 2:
            raise InputError(
                f"Too few series have two time points: {names} each seem to belong to another. "
                "Give a sample sheet with the columns 'time' and 'series'."
            )
        log.warning(f"Took the time points that are alone in their series as steady states: {names}.")
    if len(steady):
        pieces.append(_piece(dataset, steady, np.full(len(steady), np.nan), ""))
    return pieces


def split_table(dataset: Dataset) -> list[tuple[pd.DataFrame, Ints]]:
    """Return each series of a caller's table, and which of its rows those are. It need have no times."""
    untimed = find_schedule(dataset) is None and not any(
        has_time(tidy(name)) for name in dataset.values.index
    )
    numbered = dataset.samples.assign(**{SAMPLE: np.arange(len(dataset.values))})
    pieces = split_series(Dataset(dataset.values, numbered), even_steps=untimed)
    return [(piece.values, piece.samples[SAMPLE].to_numpy()) for piece in pieces]


def find_schedule(
    dataset: Dataset,
    even_steps: bool = False,
    time_column: str | None = None,
    series_columns: Sequence[str] = (),
) -> Schedule | None:
    """Return the times and the series, or None if the samples have no times."""
    if time_column is None and set(map(keyword, dataset.samples)) >= set(map(keyword, LINKS)):
        return _linked(dataset)
    clock = find_clock(dataset, time_column, counters=even_steps)
    return None if clock is None else _by_clock(dataset, clock, series_columns)


def _by_clock(dataset: Dataset, clock: Clock, series_columns: Sequence[str]) -> Schedule:
    times = clock.times.values
    timed = np.flatnonzero(np.isfinite(times))
    if not len(timed):
        return Schedule(times, {}, clock.column, False)
    some = Dataset(dataset.values.iloc[timed, :0], dataset.samples.iloc[timed])
    own = Clock(Times(times[timed], [clock.times.rest[row] for row in timed]), clock.column)
    found, told_by = series_rows(some, own, series_columns)
    series = {name: timed[rows] for name, rows in found.items() if np.ptp(times[timed[rows]]) > 0}
    return Schedule(times, series, clock.column, clock.times.marked, told_by)


def _linked(dataset: Dataset) -> Schedule:
    """Follow each sample back to the start of its series."""
    names = [tidy(name) for name in dataset.values.index]
    links = sheet_columns(dataset.samples.rename(columns=keyword), list(map(keyword, LINKS)))
    earlier, waits = links.iloc[:, 0].map(tidy).tolist(), column_numbers(links.iloc[:, 1]).to_numpy()
    rows, found = {name: row for row, name in enumerate(names)}, match_names(earlier, names)
    before = {row: rows[found[name]] for row, name in enumerate(earlier) if name in found}
    if absent := [name for name in earlier if name not in found and not is_missing(name)]:
        log.warning(f"Series are cut where prevCol names a sample that the table lacks: {listed(absent)}.")
    if wrong := [row for row in before if not 0 < waits[row] < np.inf]:
        raise InputError(f"del.t must be a positive number for {listed(names[row] for row in wrong)}.")
    times, series = np.full(len(names), np.nan), {}
    for last in sorted(before.keys() - before.values()):
        path = [last]
        while path[0] in before and len(path) <= len(names):
            path.insert(0, before[path[0]])
        times[path] = np.cumsum([0, *waits[path[1:]]])
        series[f"up to {names[last]}"] = np.array(path)
    if np.isnan(times[list(before)]).any() or any(len(path) > len(names) for path in series.values()):
        raise InputError("The column prevCol leads in a circle. Leave it empty where a series starts.")
    return Schedule(times, series, LINKS[1], True, LINKS[:1])


def _as_given(dataset: Dataset, even_steps: bool, series_columns: Sequence[str]) -> Schedule:
    """Take samples without times in their order, unless something suggests another reading."""
    names, sheet = [tidy(name) for name in dataset.values.index], dataset.samples
    unnamed = names == [f"row {number + 1}" for number in range(len(names))]
    unknown = {
        name: (column != column.shift()).sum()  # its runs of one value
        for name, column in sheet.items()
        if column.nunique() > 1 and not SERIES_HEADING.fullmatch(keyword(name)) and list(column) != names
    }
    if not even_steps and not unnamed:
        odd = [name for name in names if not has_time(name)] or names
        counting = read_times(names, counters=True)
        cure = ""
        if unknown:
            cure = f"If one of the columns {listed(unknown)} has them, name it with `time_column`."
        elif counting and odd == names:
            cure = "If the numbers in the names count time points, and not replicates, use `even_steps`."
        elif odd == names and len(set(map(form, names))) in (1, len(names)):
            cure = "If they are one series, in order and evenly spaced, use `even_steps`."
        raise InputError(
            f"Cannot read times from {listed(map(repr, odd), 4)}. Name the samples by time (0, 15min, 2h, "
            f"ZT4_rep1) or give a sample sheet with the columns 'time' and 'series'. {cure}".strip()
        )
    blocks = [name for name, runs in unknown.items() if runs <= len(names) / 3]
    if blocks and not series_columns and not any(SERIES_HEADING.fullmatch(keyword(name)) for name in sheet):
        raise InputError(
            f"The samples have no times, and {listed(blocks)} may tell series apart. "
            "If so, say so with `series_columns`; if not, give a column 'time'."
        )
    log.warning("The samples have no times: took them in the order given, as evenly spaced.")
    order = Times(np.arange(len(names), dtype=float), [""] * len(names))
    schedule = _by_clock(dataset, Clock(order, None), series_columns)
    for rows in schedule.series.values():
        schedule.times[rows] = np.arange(len(rows))
    return schedule


def _piece(dataset: Dataset, rows: Ints, times: Floats | Ints, name: str) -> Dataset:
    index = pd.Index(times, name="time")
    sheet = dataset.samples.iloc[rows].set_axis(index)
    if SAMPLE not in sheet:
        sheet[SAMPLE] = [tidy(sample) for sample in dataset.values.index[rows]]
    sheet[SERIES] = name
    return Dataset(dataset.values.iloc[rows].set_axis(index), sheet)
