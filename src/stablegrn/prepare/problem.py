"""What every method is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Problem:
    """One regression for each target on the regulators. Values are finite, and no column is constant.

    In static data, a gene that is both regulator and target is left out of its own regression. In a time
    series a row is one step in time: `x` and `past` hold the values before it, and `y` those after it.
    """

    x: Floats  # rows x regulators
    y: Floats  # rows x targets
    regulators: Sequence[str]
    targets: Sequence[str]
    past: Floats | None = None  # rows x targets; None in static data
    covariates: Floats | None = None  # rows x columns to adjust for; of full rank beside an intercept
    intercept: bool = True  # False only for the baselines of Fang et al.
    spent: int = 0  # degrees of freedom that went to covariates already regressed out

    @classmethod
    def from_series(cls, series: Sequence[Floats], genes: Sequence[str]) -> "Problem":
        """Regress every gene on every gene one step earlier, never across the border of two series."""
        before = np.concatenate([values[:-1] for values in series])
        after = np.concatenate([values[1:] for values in series])
        return cls(before, after, genes, genes, past=before)

    @property
    def lagged(self) -> bool:
        return self.past is not None

    @cached_property
    def own(self) -> Ints:
        """For each target, the column of `x` that is the same gene, or -1."""
        column = {gene: index for index, gene in enumerate(self.regulators)}
        return np.array([column.get(gene, -1) for gene in self.targets], dtype=np.int64)

    @property
    def self_pairs(self) -> Bools:
        """Targets x regulators: where both are the same gene."""
        return self.own[:, None] == np.arange(len(self.regulators))

    def adjusted(self) -> "Problem":
        """Return the problem with the covariates regressed out of every gene."""
        if self.covariates is None:
            return self
        basis = np.linalg.qr(self.covariates - self.covariates.mean(axis=0)).Q

        def residual(values: Floats) -> Floats:
            return values - basis @ (basis.T @ values)

        return replace(
            self,
            x=residual(self.x),
            y=residual(self.y),
            past=None if self.past is None else residual(self.past),
            covariates=None,
            spent=self.spent + basis.shape[1],
        )
