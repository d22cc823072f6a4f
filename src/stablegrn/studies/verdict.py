"""A claim is a bound on a quantity, and its verdict follows from the quantity's 95% interval."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from stablegrn.metrics.uncertainty import Estimate

LEAST_RUNS = 10  # fewer replicates than this support no verdict
Tables = Mapping[str, pd.DataFrame]


@dataclass(frozen=True)
class Claim:
    name: str
    statement: str  # in our words
    where: str  # the paper, and the place in it
    quantity: str  # what `measure` estimates
    measure: Callable[..., Estimate]  # its parameters name the tables that it reads
    above: float = -math.inf
    below: float = math.inf
    obstacle: Callable[..., str] = lambda: ""  # why these data cannot test it; may also ask for `substitute`

    @property
    def criterion(self) -> str:
        bounds = {"above": self.above, "below": self.below}
        limits = " and ".join(f"{side} {bound:g}" for side, bound in bounds.items() if math.isfinite(bound))
        return f"{self.quantity}: {limits}"

    def verdict(self, estimate: Estimate) -> str:
        """Judge the interval. An estimate of NaN means that the run lacks what the claim is about."""
        if math.isnan(estimate.value):
            return "not run"
        if self.above < estimate.low and estimate.high < self.below:
            return "reproduced"
        if estimate.high <= self.above or self.below <= estimate.low:
            return "not reproduced"
        return "inconclusive"


def judge(
    claims: Sequence[Claim],
    tables: Tables | None,
    data: str,
    substitute: bool = False,
    reading: str = "",
    runs: int | None = None,
) -> pd.DataFrame:
    """Return a row for each claim and each edge test in the tables. They are None if the data was absent."""
    rows = []
    for test, own in _by_test(tables):
        for claim in claims:
            estimate = Estimate.exact(math.nan) if own is None else _call(claim.measure, own)
            note = "" if own is None else _call(claim.obstacle, {**own, "substitute": substitute})
            verdict = "not testable" if note else claim.verdict(estimate)
            if runs is not None and runs < LEAST_RUNS and verdict != "not run":
                estimate, verdict = Estimate(estimate.value, math.nan, math.nan), "too few runs"
            about = {"name": claim.name, "claim": claim.statement, "where": claim.where}
            rows.append(
                {
                    **about,
                    "criterion": claim.criterion,
                    **estimate._asdict(),
                    "data": data,
                    "substitute": substitute,
                    "verdict": verdict,
                    "note": note,
                    "reading": reading,
                    "test": test,
                }
            )
    return pd.DataFrame(rows)


def over_readings(judged: pd.DataFrame) -> pd.DataFrame:
    """Give each claim one row: its figure under the first reading, and its verdict under them all."""
    rows = []
    for _, own in judged.groupby(["data", "name"], sort=False):
        verdicts = set(own["verdict"]) - {"not run"} or {"not run"}
        if {"reproduced", "not reproduced"} <= verdicts:
            verdicts = {"depends on the reading"}
        labels = own["reading"] + " (" + own["test"] + ")"
        under = {
            column: "; ".join(labels[own["verdict"] == verdict]) if len(own) > 1 else ""
            for column, verdict in {"holds_under": "reproduced", "fails_under": "not reproduced"}.items()
        }
        verdict = verdicts.pop() if len(verdicts) == 1 else "inconclusive"
        counts = {
            "holds": own["verdict"].eq("reproduced").sum(),
            "fails": own["verdict"].eq("not reproduced").sum(),
        }
        first = own.drop(columns=["reading", "test"]).iloc[0]
        rows.append({**first, "verdict": verdict, "readings": len(own), **counts, **under})
    return pd.DataFrame(rows)


def _by_test(tables: Tables | None) -> Iterator[tuple[str, Tables | None]]:
    tested = {name: table for name, table in (tables or {}).items() if "test" in table}
    if not (tables and tested):
        yield "", tables
        return
    for test in (
        pd.concat(table["test"].drop_duplicates() for table in tested.values()).sort_values().unique()
    ):
        yield test, {**tables, **{name: table[table["test"] == test] for name, table in tested.items()}}


def _call(function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    return function(**{name: available[name] for name in inspect.signature(function).parameters})
