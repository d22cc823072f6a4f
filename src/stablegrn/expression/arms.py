"""Which samples belong to one series: the subjects and arms of a time course."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError
from stablegrn.expression.clock import Clock
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import SERIES_HEADING
from stablegrn.expression.names import form, keyword, tidy
from stablegrn.expression.numbers import is_missing
from stablegrn.expression.samples import sheet_columns
from stablegrn.expression.times import read_times

Labels = list[frozenset[tuple[str, str]]]  # for each sample, the pairs of a field and its value
NAMES = "the samples' names"
MAX_CANDIDATES, MAX_COMBINED = 12, 3


def series_rows(
    dataset: Dataset, clock: Clock, series_columns: Sequence[str]
) -> tuple[dict[str, Ints], list[str]]:
    """Return the rows of each named series, where a baseline may recur, and what told them apart."""
    times, sheet = clock.times.values, dataset.samples
    outright = series_columns or [str(name) for name in sheet if keyword(name) == "series"]
    if outright:
        columns = sheet_columns(sheet, outright).items()
        factors = {str(name): _column_labels(column, times) for name, column in columns}
    else:
        factors = _factors(dataset, clock)
    series: dict[str, Ints] = {}
    groups = _groups(list(factors.values()), times)
    common = frozenset.intersection(*groups)
    for key, rows in groups.items():
        name = " ".join(value for _, value in sorted(key - common) if value)
        runs = [rows] if outright else _until_restart(rows, times[rows])
        for number, run in enumerate(runs, start=1):
            own = f"{name} {number}".strip() if len(runs) > 1 or not name else name
            series[own if own not in series else f"{own} ({len(series) + 1})"] = run
    return series, [name for name, labels in factors.items() if len(set(labels)) > 1]


def _factors(dataset: Dataset, clock: Clock) -> dict[str, Labels]:
    """Return the columns whose headings speak of series, and those that part samples of one time."""
    times = clock.times.values
    known = {clock.column or NAMES: _name_labels(clock.times.rest, times)}
    others = {}
    for name, column in dataset.samples.items():
        if SERIES_HEADING.fullmatch(keyword(name)):
            known[str(name)] = _column_labels(column, times)
        elif name != clock.column and not column.astype(str).str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any():
            others[str(name)] = _column_labels(column, times)
    if clock.column is not None:
        names = [tidy(name) for name in dataset.values.index]
        others[NAMES] = _name_labels(next((one.rest for one in read_times(names)), names), times)
    return known | {name: others[name] for name in _parting(list(known.values()), others, times)}


def _parting(known: list[Labels], others: dict[str, Labels], times: Floats) -> Sequence[str]:
    """Choose the columns that leave fewest samples sharing a time and a series, in fewest series."""
    at_once = max(Counter(times).values())

    def judged(names: Sequence[str]) -> tuple[float, frozenset[tuple[int, ...]]]:
        groups = _groups([*known, *(others[name] for name in names)], times).values()
        shared = len({row for rows in groups for row in np.delete(rows, _firsts(times[rows]))})
        return len(groups) + 2 * shared, frozenset(map(tuple, groups))

    def is_planned(cost: float, groups: frozenset[tuple[int, ...]]) -> bool:
        """Subjects leave no two samples together, and arms run throughout. Chance does neither."""
        filled = np.mean([len(set(times[list(rows)])) for rows in groups]) / len(set(times))
        return len(groups) <= 2 * at_once and (cost - len(groups) <= len(times) / 10 or filled >= 0.95)

    enough = judged(())[0] - len(times) / 20
    useful = [name for name in others if any(others[name]) and judged([name])[0] < enough][:MAX_CANDIDATES]
    tried = {names: judged(names) for size in range(MAX_COMBINED + 1) for names in combinations(useful, size)}
    tried = {names: verdict for names, verdict in tried.items() if not names or is_planned(*verdict)}
    least = min(cost for cost, _ in tried.values())
    best: dict[frozenset[tuple[int, ...]], Sequence[str]] = {}
    for names, (cost, groups) in tried.items():
        if cost == least:
            best.setdefault(groups, names)
    choices = [names for names in best.values() if NAMES not in names] or list(best.values())
    if len(choices) > 1:
        raise InputError(
            f"The series may be told apart by {' or by '.join(' with '.join(names) for names in choices)}. "
            "Name all the columns of the subjects and arms with `series_columns`."
        )
    return choices[0]


def _firsts(times: Floats) -> Ints:
    return np.unique(times, return_index=True)[1]


def _column_labels(column: pd.Series, times: Floats) -> Labels:
    cells = ["" if pd.isna(cell) else tidy(cell).casefold() for cell in column]
    for reading in read_times(cells):
        if reading.marked and (pd.factorize(reading.values)[0] == pd.factorize(times)[0]).all():
            return _name_labels(reading.rest, times)  # a title, such as "liver, 6 h"
    return _lasting([{str(column.name): "" if is_missing(cell) else cell} for cell in cells], times)


def _name_labels(names: Sequence[str], times: Floats) -> Labels:
    """Split names into fields, each known by its form: rep1 and rep2 are values of the field rep#."""
    if not any(_lasting([{"": name} for name in names], times)) and len(set(names)) <= len(set(times)):
        return [frozenset()] * len(names)  # a word for each time point
    samples = []
    for name in names:
        fields: dict[str, str] = {}
        for part in re.findall(r"[^\W_]+\+?|\+|-(?![^\W_])", name.casefold()):
            field = form(part)
            while field in fields:
                field += "'"
            fields[field] = part
        samples.append(fields)
    return _lasting(samples, times)


def _lasting(samples: list[dict[str, str]], times: Floats) -> Labels:
    """Keep the labels that can follow a series: not the ids of samples, nor a word for the baseline."""
    seen: dict[str, dict[str, set[float]]] = {}
    for fields, time in zip(samples, times, strict=True):
        for field, value in fields.items():
            seen.setdefault(field, {}).setdefault(value, set()).add(time)
    ids = {
        field
        for field, values in seen.items()
        if len(values) > 1
        and all(len(when) == 1 for when in values.values())
        and (len(set(times)) > 2 or len(values) in (2, len(samples)))
    }
    start = {times.min()}
    return [
        frozenset(pair for pair in fields.items() if pair[0] not in ids and seen[pair[0]][pair[1]] != start)
        for fields in samples
    ]


def _groups(factors: list[Labels], times: Floats) -> dict[frozenset[tuple[str, str]], Ints]:
    """Gather the samples with the same labels. A baseline starts each later series that has all of its."""
    groups: dict[frozenset[tuple[str, str]], list[int]] = {}
    for row, labels in enumerate(zip(*factors, strict=True)):
        groups.setdefault(frozenset().union(*labels), []).append(row)
    first = times == times.min()
    baselines = {key: rows for key, rows in groups.items() if first[rows].any()}
    if all(first[rows].all() for rows in baselines.values()):
        later = [key for key in groups if key not in baselines]
        for key, rows in baselines.items():
            for arm in (arms := [arm for arm in later if key < arm]):
                groups[arm] = rows + groups[arm]
            if arms:
                del groups[key]
    return {key: np.array(groups[key]) for key in sorted(groups, key=sorted)}


def _until_restart(rows: Ints, times: Floats) -> list[Ints]:
    """Split where time turns back and comes round again. Times in no such order are replicates."""
    steps = np.diff(times)
    if np.count_nonzero(steps) + 1 == len(set(times)):
        return [rows]
    direction = 1 if (steps > 0).sum() >= (steps < 0).sum() else -1
    runs = np.split(np.arange(len(rows)), np.flatnonzero(direction * steps < 0) + 1)
    spans = [len(set(times[run])) for run in runs]
    orderly = np.median(spans) >= min(3, len(set(times))) and np.median(spans) >= 0.1 * len(set(times))
    return [rows[run] for run in runs] if orderly else [rows]
