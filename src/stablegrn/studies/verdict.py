"""A claim is a bound on a quantity, and its verdict follows from the quantity's 95% interval."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from stablegrn.metrics.uncertainty import Estimate


@dataclass(frozen=True)
class Claim:
    name: str
    statement: str  # in our words
    where: str  # the paper, and the place in it
    quantity: str  # what `measure` estimates
    measure: Callable[..., Estimate]  # its parameters name the tables that it reads
    above: float = -math.inf
    below: float = math.inf

    @property
    def criterion(self) -> str:
        bounds = {"above": self.above, "below": self.below}
        limits = " and ".join(f"{side} {bound:g}" for side, bound in bounds.items() if math.isfinite(bound))
        return f"{self.quantity}: {limits}"

    def estimate(self, tables: Mapping[str, pd.DataFrame]) -> Estimate:
        return self.measure(**{name: tables[name] for name in inspect.signature(self.measure).parameters})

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
    claims: Sequence[Claim], tables: Mapping[str, pd.DataFrame] | None, data: str, substitute: bool
) -> pd.DataFrame:
    """Return a row for each claim. `tables` is None when the data was absent."""
    rows = []
    for claim in claims:
        estimate = Estimate.exact(math.nan) if tables is None else claim.estimate(tables)
        rows.append(
            {
                "name": claim.name,
                "claim": claim.statement,
                "where": claim.where,
                "criterion": claim.criterion,
                **estimate._asdict(),
                "data": data,
                "substitute": substitute,
                "verdict": claim.verdict(estimate),
            }
        )
    return pd.DataFrame(rows)
