"""Times, as they appear in the names of samples: 15, 15min, X46, ZT4_rep2, day 3."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats

HOURS = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1 / 3600),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 1 / 60),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours", "hpi", "hpf"], 1.0),
    **dict.fromkeys(["d", "day", "days", "dpi", "dpf"], 24.0),
    **dict.fromkeys(["w", "wk", "wks", "week", "weeks"], 168.0),
}
_NUMBER = r"(?P<number>(?:(?<![^\s(=])-)?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)"
_START, _END = r"(?<![a-z\d])(?<!\d[.,])", r"(?![a-z\d]|\.\d)"
_REPLICATE = r"(?:(?:replicate|rep|r|series|exp)[ _]?\d+|[a-z])"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_START}(?:x|t|time)?{_NUMBER}[ _]?(?P<unit>{'|'.join(HOURS)})(?![a-z\d])",
        rf"{_START}(?P<unit>day|d|week|wk|hour|hr|min)[ _]?{_NUMBER}{_END}",
        rf"{_START}(?:zt|ct|tp|t|time ?point|time)[ _=]?{_NUMBER}{_END}",
        rf"^x?{_NUMBER}(?=$|[-_ ](?:{_REPLICATE}|\d+)$|\.{_REPLICATE}$)",
        rf"^(?P<series>{_REPLICATE})[-_ ]{_NUMBER}$",
    )
]


@dataclass(frozen=True)
class Times:
    values: Floats  # in hours if the names have different units
    series: list[str]  # what is left of each name, such as "rep2"


def parse_times(labels: Sequence[str]) -> Times | None:
    """Return the time in each label, or None unless every label has one and they are not all the same."""
    literal = _parse_all(labels)
    if literal is not None and _evenly_spaced(literal.values):
        return literal
    return _parse_all(_without_copy_numbers(labels)) or literal


def has_time(label: str) -> bool:
    return _find(label) is not None


def _find(label: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(label) for form in _FORMS)), None)


def _parse_all(labels: Sequence[str]) -> Times | None:
    numbers, units, series = [], [], []
    for label in labels:
        if (match := _find(label)) is None:
            return None
        parts = match.groupdict("")
        numbers.append(float(parts["number"].replace(",", ".")))
        units.append(HOURS.get(parts.get("unit", "").lower(), np.nan))
        rest = label[: match.start()] + parts.get("series", "") + label[match.end() :]
        series.append(rest.strip(" _-.").casefold())
    values, hours = np.array(numbers), np.array(units)
    if len(set(hours[~np.isnan(hours)])) > 1:  # mixed units: only zero may go without one
        values = np.where(values == 0, 0, values * hours)
    return Times(values, series) if np.isfinite(values).all() and len(set(values)) > 1 else None


def _evenly_spaced(times: Floats) -> bool:
    steps = np.diff(np.unique(times))
    return bool(np.ptp(steps) <= 0.05 * steps.min())


def _without_copy_numbers(labels: Sequence[str]) -> list[str]:
    """Undo the renaming of repeated headings by R and pandas: X0, X0.1, X0.2 were all X0."""
    present = set(labels)

    def original(label: str) -> str:
        base, _, copy = label.rpartition(".")
        if base not in present or not re.fullmatch(r"[1-9]\d?", copy):
            return label
        return base if all(f"{base}.{earlier}" in present for earlier in range(1, int(copy))) else label

    return [original(label) for label in labels]
