"""Where a data set keeps its samples' times: in a column of the sheet, or in their names."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from stablegrn.errors import InputError, listed
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import TIME_HEADING
from stablegrn.expression.names import keyword, tidy, words
from stablegrn.expression.numbers import is_missing, is_numeric
from stablegrn.expression.samples import column_numbers, sheet_columns
from stablegrn.expression.times import Times, has_time, read_times

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Clock:
    times: Times  # NaN for a sample at steady state
    column: str | None  # None if the times are in the names

    @property
    def order(self) -> tuple[float, ...]:
        return tuple(pd.Series(self.times.values).rank().fillna(0))

    @property
    def counts(self) -> bool:
        steps = np.diff(np.unique(self.times.values[np.isfinite(self.times.values)]))
        return bool((steps == 1).all()) and self.column is not None


def find_clock(dataset: Dataset, time_column: str | None = None, counters: bool = False) -> Clock | None:
    """Return the samples' times, if they have any. Two readings that are as good raise a question."""
    if time_column is not None:
        return Clock(_column_times(sheet_columns(dataset.samples, [time_column]).iloc[:, 0]), time_column)
    sources = _clocks(dataset, counters)
    best = next(filter(None, sources), [])
    if len({clock.order for clock in best}) > 1:
        raise _question(dataset, best)
    if not best or not best[0].counts:
        return next(iter(best), None)
    # Time points that are merely numbered yield to their real times, wherever those stand.
    same = (clock for clock in chain(best, *sources) if clock.order == best[0].order and not clock.counts)
    return next(same, best[0])


def _clocks(dataset: Dataset, counters: bool) -> Iterator[list[Clock]]:
    """Yield the readings from each kind of source, the most outspoken first."""
    varying = {str(name): column for name, column in dataset.samples.items() if column.nunique() > 1}
    headed = [name for name in varying if TIME_HEADING.fullmatch(keyword(name))]
    headed = [name for name in headed if keyword(name) == "time"] or headed
    yield [Clock(_column_times(varying[name]), name) for name in headed]

    index = dataset.values.index
    if index.dtype.kind in "iufmM":
        yield [Clock(_column_times(index.to_series(name="index")), None)]
    in_names = [Clock(times, None) for times in read_times([tidy(name) for name in index], counters)]
    yield [clock for clock in in_names if clock.times.marked]

    mentioned, with_units = [], []
    for name, column in varying.items():
        with suppress(InputError):
            if any(len(word) > 1 and TIME_HEADING.fullmatch(word) for word in words(name)):
                mentioned.append(Clock(_column_times(column), name))
            elif not re.search(r"[^\W\d_]", tidy(column.iloc[0])):
                continue
            elif (times := _column_times(column)).marked and not np.isnan(times.values).any():
                with_units.append(Clock(times, name))
    yield _joined_branches(mentioned)
    yield with_units
    yield in_names


def _joined_branches(clocks: list[Clock]) -> list[Clock]:
    """Join columns such as PseudoTime1 and PseudoTime2, each of which times a series of its own."""
    values = np.array([clock.times.values for clock in clocks])
    if len(clocks) < 2 or (np.isfinite(values).sum(axis=0) > 1).any():
        return clocks
    owners = [keyword(clocks[owner].column) for owner in np.isfinite(values).argmax(axis=0)]
    return [Clock(Times(np.fmax.reduce(values), owners, False), listed(clock.column for clock in clocks))]


def _column_times(column: pd.Series) -> Times:
    """Read numbers, dates, or times with units. A sample with an empty cell has no time."""
    if column.dtype.kind in "mM":
        column = (column - column.min()) / pd.Timedelta(hours=1)
    cells = column.astype(object).where(column.notna(), "").map(tidy)
    given = ~cells.map(is_missing).to_numpy(dtype=bool)
    if cells[given].map(is_numeric).all():
        values = column.to_numpy(float) if column.dtype.kind == "f" else column_numbers(cells).to_numpy()
        if not np.isinf(values).any():
            return Times(values, [""] * len(cells), False)
    if cells[given].str.match(r"\d{4}-\d\d-\d\d").all():
        dates = pd.to_datetime(cells.where(given), format="ISO8601", errors="coerce", utc=True)
        if dates.count() == given.sum():
            return _column_times(dates)
    readings = read_times(cells[given].tolist())
    if len(readings) != 1:
        odd = [cell for cell in cells[given] if not has_time(cell)] or cells[given].tolist()
        raise InputError(
            f"Cannot read times from the column {column.name!r}, which has "
            f"{listed(map(repr, dict.fromkeys(odd)), 4)}. "
            "Write a number for each sample, or leave the cell empty for one at steady state."
        )
    values, rest = np.full(len(cells), np.nan), np.full(len(cells), "", dtype=object)
    values[given], rest[given] = readings[0].values, readings[0].rest
    return Times(values, rest.tolist(), readings[0].marked)


def _question(dataset: Dataset, clocks: list[Clock]) -> InputError:
    if clocks[0].column is not None:
        return InputError(
            f"Several columns may hold the time: {listed(clock.column for clock in clocks)}. "
            "Name one with `time_column`. If they are parts of one time, add them up in a column 'time'."
        )
    choices = " or ".join(listed((f"{time:g}" for time in np.unique(c.times.values)), 5) for c in clocks)
    return InputError(
        f"In names such as {dataset.values.index[-1]!r}, the times may be {choices}. "
        "Give a sample sheet with the columns 'time' and 'series'."
    )
