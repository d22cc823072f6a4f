"""Times in the names of samples: 15, 15min, X46, ZT4_rep2, Donor 1 Day 4, cold_30.

Names are read as a set. A reading takes one number from every name, and those numbers must vary.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.expression.headings import SERIES_HEADING

HOURS = {
    **dict.fromkeys(["s", "sec", "second"], 1 / 3600),
    **dict.fromkeys(["m", "min", "minute"], 1 / 60),
    **dict.fromkeys(["h", "hr", "hour", "hpi", "hpf"], 1.0),
    **dict.fromkeys(["d", "day", "dpi", "dpf"], 24.0),
    **dict.fromkeys(["w", "wk", "week"], 168.0),
    **dict.fromkeys(["mo", "month"], 730.5),
}
CLOCKS = ("t", "tp", "zt", "ct", "time", "timepoint")  # stand before a time of any unit
LEADING = ("d", "hour", "day", "week", "wk", "month")  # units that may also stand before their number

# How surely a word makes its number a time: 6h; the Day of Donor 1 Day 4; the D of D4; none.
SURE, LIKELY, POSSIBLE, BARE = 10, 2, 1, 0
_NUMBER = re.compile(r"(?:(?<![^\s(=_])-)?\d+(?::\d\d|[.,p]\d+)?(?:e[-+]\d+)?", re.ASCII)
_BEFORE, _AFTER = (
    re.compile(r"([^\W\d_]*)([\W_]*)$"),
    re.compile(r"([\W_]*)([^\W\d_]*)([\W_]*?)(?:(?<= )-)?(\d|$|(?=[^\W_]))"),
)


@dataclass(frozen=True)
class Times:
    """One reading of a set of names."""

    values: Floats  # in hours if the names have different units
    rest: list[str]  # what is left of each name, such as "rep2"
    marked: bool = True  # a word says that these are times


@dataclass(frozen=True)
class _Number:
    text: str
    rest: str
    mark: str = ""  # the word that makes it a time
    sureness: int = BARE
    leads: bool = False  # nothing stands before it but R's X

    @property
    def value(self) -> float:
        whole, _, minutes = re.sub("[,p]", ".", self.text).partition(":")
        return float(whole) + float(minutes or 0) / 60


def read_times(names: Sequence[str], counters: bool = False) -> list[Times]:
    """Return the best reading, all of them if several are as good, or none.

    With `counters`, numbers that merely count 1, 2, 3 within each condition will do for want of better.
    """
    numbers = [list(_numbers(name)) for name in names]
    if not names or not all(numbers):
        return []
    if len({max(number.sureness for number in some) for some in numbers} & {SURE, LIKELY}) == 2:
        numbers = [list(_numbers(name, heading=())) for name in names]  # wt_1_day_2 is like wt_6_h_2
    elif {max(n.sureness for n in some) for some in numbers if some[-1].value} == {POSSIBLE, BARE}:
        numbers = [list(_numbers(name, letters=False)) for name in names]  # h24 is like c24
    scored = {}
    for chosen in _choices(numbers):
        if (times := _times(chosen)) and (score := _score(chosen, times, counters)) is not None:
            scored[chosen] = score, times
    top = max((score for score, _ in scored.values()), default=None)
    best = {chosen: times for chosen, (score, times) in scored.items() if score == top}
    if len(best) == 1 and (parted := _parted_at_dots(names, *next(iter(best.items())))):
        return read_times(parted, counters)
    return list(best.values())


def has_time(name: str) -> bool:
    return any(number.mark or number.leads for number in _numbers(name))


def _unit(word: str) -> str:
    word = word.casefold()
    return word.removesuffix("s") if len(word) > 2 else word


def _numbers(name: str, heading: Sequence[str] = LEADING, letters: bool = True) -> Iterator[_Number]:
    """Yield each number that may be a time. Without `letters`, no single letter is a unit.

    A word between two numbers belongs to the nearer. Midway it is the first's, unless it may be `heading`.
    """
    taken = 0  # where the last number's own unit ends
    for match in _NUMBER.finditer(name[:200]):
        start, end = match.span()
        left, right = _BEFORE.search(name, taken, start), _AFTER.match(name, end)
        assert left and right
        before, (gap, after, next_gap, next_digit) = left[1], right.groups()
        heads_next = after.casefold() in heading and bool(before)
        marks_after, marks_before = (letters or len(word) > 1 for word in (after, before))
        if (
            marks_after
            and _unit(after) in HOURS
            and not (next_digit and len(next_gap) < len(gap) + heads_next)
        ):
            mark, start, taken = after, start, right.end(2)
            sureness = SURE if len(after) > 1 or after in "hH" else POSSIBLE
        elif marks_before and _unit(before) in (*HOURS, *CLOCKS) and before.casefold() not in ("s", "m"):
            mark, start, taken = before, left.start(), end
            between = re.search(r"\d[\W_]$", name[:start]) and left[2]
            sureness = POSSIBLE if len(before) == 1 else LIKELY if between else SURE
        elif SERIES_HEADING.fullmatch(before.casefold()) or (len(after) > 1 and not gap):
            continue  # rep 2, 10uM
        else:
            mark, sureness, taken = "", BARE, end
        leads = name[:start] in ("", "X", "x")
        yield _Number(match[0], f"{'' if leads else name[:start]} {name[taken:]}", mark, sureness, leads)


def _choices(numbers: list[list[_Number]]) -> Iterator[tuple[_Number, ...]]:
    """Yield one number of each name: those with one mark, or those at one place."""
    for mark in dict.fromkeys(number.mark for some in numbers for number in some if number.mark):
        chosen = tuple(
            max(some, key=lambda number: (number.sureness, number.mark == mark, not number.value))
            for some in numbers
        )
        if all(number.mark or not number.value for number in chosen):
            yield chosen
    for place in (0, *range(-min(map(len, numbers)), 0)):
        chosen = tuple(some[place] for some in numbers)
        if not any(number.mark for number in chosen):
            yield chosen


def _times(chosen: Sequence[_Number]) -> Times | None:
    values = np.array([number.value for number in chosen])
    hours = np.array([HOURS.get(_unit(number.mark), np.nan) for number in chosen])
    if len(set(hours[~np.isnan(hours)])) > 1:  # mixed units: only zero may go without one
        values = np.where(values == 0, 0, values * hours)
    if not np.isfinite(values).all() or len(set(values)) < 2:
        return None
    marked = max(number.sureness for number in chosen) + (0 in values) >= LIKELY  # T0 is no tumour
    return Times(values, [number.rest.strip(" _-.").casefold() for number in chosen], marked)


def _score(chosen: Sequence[_Number], times: Times, counters: bool) -> int | None:
    """Weigh a reading by its words and, unless they are sure, by how little its numbers look like ids."""
    sureness = min((number.sureness for number in chosen if number.value), default=BARE)
    if max(number.sureness for number in chosen) == SURE and sureness != LIKELY:
        return SURE
    levels, counts = np.unique(times.values, return_counts=True)
    recur = len(set(times.rest)) > 1 and len(levels) <= 0.75 * len(chosen)
    recur = recur and counts.max() <= 3 * np.median(counts)
    if is_count(levels):
        timely = 3 * bool(levels[0] <= 0 and recur)
    else:
        rounded = (levels % 1).any() or (len(levels) > 2 and math.gcd(*map(int, levels)) > 1)
        short = max(len(re.split("[.:]", number.text)[0]) for number in chosen) < 5
        timely = 4 * bool(short and (levels[0] <= 0 or rounded or (recur and levels[-1] >= 4 * levels[0])))
    if sureness or timely or (counters and recur):
        return sureness + timely
    alone = all(number.leads for number in chosen) and not any(re.match(r"\d", rest) for rest in times.rest)
    texts = [number.text for number in chosen]
    in_order = counts.max() > 1 or texts == sorted(texts) or len(set(np.diff(times.values) > 0)) == 1
    return BARE if alone and in_order else None


def is_count(levels: Floats) -> bool:
    """Tell whether distinct, sorted numbers run on one by one, but for a few gaps."""
    return not (levels % 1).any() and len(levels) >= 0.85 * (levels[-1] - levels[0] + 1)


def _parted_at_dots(names: Sequence[str], chosen: Sequence[_Number], times: Times) -> list[str] | None:
    """Rewrite names whose dot is no decimal point: CT2.1 and R's X0.1 are replicates, wt1.6h is at 6 h."""
    steps = np.diff(np.unique(times.values))
    whole, _, tails = zip(*(number.text.partition(".") for number in chosen), strict=True)
    if not any(tails) or np.ptp(steps) <= 0.05 * steps.min():
        return None

    def counts(texts: set[str]) -> bool:
        return texts == {str(number + 1) for number in range(len(texts))}

    parts = list(zip(names, chosen, whole, tails, strict=True))
    unit_follows = any(one.mark and one.text + one.mark in name.replace(" ", "") for name, one, *_ in parts)
    if not unit_follows and counts(set(tails) - {""}):
        return [name.replace(number.text, head, 1) for name, number, head, _ in parts]
    crossed = len(set(times.values)) >= 0.75 * len(set(whole)) * len(set(tails)) > 3
    if all(tails) and counts(set(whole)) and crossed:
        return [name.replace(number.text, f"{head}_{tail}", 1) for name, number, head, tail in parts]
    return None
