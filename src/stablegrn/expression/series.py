"""Time series: their borders, their order and their spacing."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import SERIES_HEADING, TIME_HEADING
from stablegrn.expression.names import counted, keyword, listed, tidy
from stablegrn.expression.times import Times, has_time, parse_times

log = logging.getLogger(__name__)

STEP_TOLERANCE = 0.05  # steps within this share of each other are equal
MIN_REGULAR = 0.75  # the share of steps that must be equal


def split_series(dataset: Dataset, even_steps: bool = False) -> list[Dataset]:
    """Return each series in order of time, indexed by time, with repeated time points averaged.

    Times come from a `time` annotation, or else from the samples' names. A series ends where the time
    restarts, or where an annotation such as `series`, or the rest of the name, changes. With `even_steps`
    the index counts the time points, and samples without times are taken in the order given.
    """
    times = _times(dataset, even_steps)
    keys = pd.Series(list(zip(times.series, *_series_columns(dataset.samples), strict=True)))
    pieces = [
        _in_order(dataset, rows, times.values[rows])
        for group in keys.groupby(keys, sort=True).indices.values()
        for rows in _until_restart(group, times.values[group])
    ]
    if all(len(piece.values) < 2 for piece in pieces):
        raise InputError(
            "No series has two time points: "
            f"{listed(dataset.values.index, 4)} each seem to belong to another. "
            "Give a sample sheet with the columns 'time' and 'series'."
        )
    if lone := [f"{piece.values.index[0]:g}" for piece in pieces if len(piece.values) < 2]:
        log.warning(f"Left out time points that are alone in their series: {listed(lone)}.")
        pieces = [piece for piece in pieces if len(piece.values) > 1]
    if even_steps:
        log.warning("Consecutive time points are treated as equally far apart, as asked.")
        return [Dataset(p.values.reset_index(drop=True), p.samples.reset_index(drop=True)) for p in pieces]
    return pieces


def _times(dataset: Dataset, even_steps: bool) -> Times:
    columns = [column for name, column in dataset.samples.items() if TIME_HEADING.fullmatch(keyword(name))]
    labels = columns[0] if columns else dataset.values.index
    if labels.dtype.kind in "iuf" and np.isfinite(np.asarray(labels, dtype=float)).all():
        return Times(np.asarray(labels, dtype=float), [""] * len(labels))
    if labels.dtype.kind in "mM" and not labels.isna().any():
        return Times(np.asarray((labels - labels.min()) / pd.Timedelta(hours=1)), [""] * len(labels))
    names = [tidy(label) for label in labels]
    titles = [] if columns else [tidy(title) for title in dataset.samples.get("title", [])]  # as in GEO
    if (times := parse_times(names) or parse_times(titles)) is not None:
        named_series = any(keyword(name) == "series" for name in dataset.samples)
        return Times(times.values, [""] * len(names)) if named_series else times
    if even_steps or names == [f"row {index + 1}" for index in range(len(names))]:
        log.warning("The samples have no times: took them in the order given, as evenly spaced.")
        return Times(np.arange(len(names), dtype=float), [""] * len(names))
    odd = [name for name in names if not has_time(name)] or names
    raise InputError(
        f"Cannot read times from {listed(map(repr, odd), 4)}. Name the samples by time (0, 15min, 2h, "
        "ZT4_rep1) or give "
        "a sample sheet with a column 'time'. If they are in order and evenly spaced, use `even_steps`."
    )


def _series_columns(samples: pd.DataFrame) -> list[list[str]]:
    """Return the column `series`, or else every column that tells experiments apart."""
    found = [
        (keyword(name), column) for name, column in samples.items() if SERIES_HEADING.fullmatch(keyword(name))
    ]
    columns = [column for name, column in found if name == "series"] or [column for _, column in found]
    if columns:
        log.info(f"Series are told apart by {listed(column.name for column in columns)}.")
    return [[tidy(cell).casefold() for cell in column] for column in columns]


def _until_restart(rows: Ints, times: Floats) -> list[Ints]:
    """Split where time turns back, provided that some time comes round again."""
    steps = np.diff(times)
    if np.count_nonzero(steps) + 1 == len(set(times)):
        return [rows]
    direction = 1 if (steps > 0).sum() >= (steps < 0).sum() else -1
    pieces = np.split(rows, np.flatnonzero(direction * steps < 0) + 1)
    if np.median([len(piece) for piece in pieces]) < 3:
        raise InputError(
            "Times repeat in no clear order, so the series cannot be told apart. Put each series' samples "
            "together in order of time, or give a sample sheet with the columns 'time' and 'series'."
        )
    return pieces


def _in_order(dataset: Dataset, rows: Ints, times: Floats) -> Dataset:
    index = pd.Index(times, name="time")
    values, samples = dataset.values.iloc[rows].set_axis(index), dataset.samples.iloc[rows].set_axis(index)
    if not index.is_monotonic_increasing:
        log.info("Put the time points in order of time.")
    if index.has_duplicates:
        shared = dataset.values.index[rows][index.duplicated(keep=False)]
        log.warning(f"Averaged the samples that share a time point: {listed(shared.unique())}.")
        values, samples = values.groupby(level=0).mean(), samples[~index.duplicated()]
    return Dataset(values.sort_index(), samples.sort_index())


def regular_steps(times: Sequence[Floats]) -> Ints:
    """Return the rows of the stacked series whose next row is one regular step later in the same series."""
    steps = np.concatenate([np.append(np.diff(one), np.nan) for one in times])
    real = np.sort(steps[~np.isnan(steps)])
    if not len(real):
        return np.array([], dtype=np.int64)
    alike = np.searchsorted(real, real * (1 + STEP_TOLERANCE), "right") - np.searchsorted(
        real, real * (1 - STEP_TOLERANCE)
    )
    usual = real[np.argmax(alike)]
    regular = np.abs(steps - usual) <= STEP_TOLERANCE * usual
    if regular.sum() < MIN_REGULAR * len(real):
        raise InputError(
            "The time points are unevenly spaced, "
            f"with steps of {listed(dict.fromkeys(f'{step:g}' for step in real))}, "
            "but the model has one lag. Keep evenly spaced time points, "
            "or use `even_steps` to treat all steps as equal."
        )
    if irregular := len(real) - int(regular.sum()):
        starts = np.concatenate(times)[~regular & ~np.isnan(steps)]
        log.warning(
            f"Uneven spacing: left out {counted(irregular, 'step')} of another length than {usual:g}, "
            f"after time {listed(f'{start:g}' for start in starts)}."
        )
    log.info(f"{len(times)} time series with {counted(int(regular.sum()), 'step')} of length {usual:g}.")
    return np.flatnonzero(regular)
