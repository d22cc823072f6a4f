"""What every method is given."""

from collections.abc import Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.prepare.residuals import independent_columns, residuals

PER_ROW = {"per_row": True}


@dataclass(frozen=True)
class Problem:
    """One regression for each target on the regulators. Values are finite, and no column is constant.

    In static data, a gene that is both regulator and target is left out of its own regression. In a time
    series a row is one step in time: `x` and `past` hold the values before it, and `y` those after it.

    A field with a default is an optional input: only a method whose record accepts it may be given one.
    """

    x: Floats = field(metadata=PER_ROW)  # rows x regulators
    y: Floats = field(metadata=PER_ROW)  # rows x targets
    regulators: Sequence[str]
    targets: Sequence[str]
    past: Floats | None = field(default=None, metadata=PER_ROW)  # rows x targets; None in static data
    covariates: Floats | None = field(default=None, metadata=PER_ROW)  # of full rank beside an intercept
    samples: NDArray[Any] | None = field(default=None, metadata=PER_ROW)  # each row's name, in static data
    intercept: bool = True  # False only for the baselines of Fang et al.

    @classmethod
    def of(
        cls,
        values: Floats,
        genes: Sequence[str],
        regulators: Sequence[str] | None = None,
        targets: Sequence[str] | None = None,
        steps: Ints | None = None,
        **inputs: Any,
    ) -> "Problem":
        """Build it from samples x genes. In a time series, a step leads from each of `steps` to the next."""
        place = {gene: index for index, gene in enumerate(genes)}
        regulators, targets = (genes if role is None else role for role in (regulators, targets))
        x, y = (values.take([place[gene] for gene in role], axis=1) for role in (regulators, targets))
        if steps is None:
            return cls(x, y, regulators, targets, **inputs)
        return cls(x[steps], y[steps + 1], regulators, targets, y[steps], **inputs)

    @classmethod
    def from_series(cls, series: Sequence[Floats], genes: Sequence[str]) -> "Problem":
        """Regress every gene on every gene one step earlier, never across the border of two series."""
        ends = np.cumsum([len(values) for values in series])
        return cls.of(np.concatenate(series), genes, steps=np.delete(np.arange(ends[-1]), ends - 1))

    @property
    def lagged(self) -> bool:
        return self.past is not None

    @property
    def inputs(self) -> set[str]:
        """The names of the optional inputs that are given."""
        optional = [one for one in fields(self) if one.default is not MISSING]
        return {one.name for one in optional if getattr(self, one.name) is not one.default}

    @property
    def spent(self) -> int:
        """The degrees of freedom that go to the covariates."""
        return 0 if self.covariates is None else self.covariates.shape[1]

    @cached_property
    def own(self) -> Ints:
        """For each target, the column of `x` that is the same gene, or -1."""
        column = {gene: index for index, gene in enumerate(self.regulators)}
        return np.array([column.get(gene, -1) for gene in self.targets], dtype=np.int64)

    @property
    def left_out(self) -> Ints:
        """For each target, the regulator that its regression leaves out, or -1."""
        return np.full(len(self.targets), -1) if self.lagged else self.own

    @property
    def self_pairs(self) -> Bools:
        """Targets x regulators: where both are the same gene."""
        return self.own[:, None] == np.arange(len(self.regulators))

    def rows(self, kept: Ints) -> "Problem":
        """Return the problem on some of its rows."""
        per_row = {one.name: getattr(self, one.name) for one in fields(self) if "per_row" in one.metadata}
        taken: dict[str, Any] = {name: values[kept] for name, values in per_row.items() if values is not None}
        if self.covariates is not None:  # a small batch may be left out whole
            columns = independent_columns(taken["covariates"])
            taken["covariates"] = taken["covariates"].take(columns, axis=1) if columns else None
        return replace(self, **taken)

    def adjusted(self) -> tuple[Floats, Floats]:
        """Return `x` and `y` with the covariates regressed out."""
        return residuals(self.x, self.covariates), residuals(self.y, self.covariates)
