"""What every method is given."""

from collections.abc import Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.prepare.course import Course
from stablegrn.prepare.residuals import independent_columns, residuals
from stablegrn.prepare.scaling import standardise

PER_ROW = {"per_row": True}
CONTEXT = {"context": True}  # a method need not use it


@dataclass(frozen=True)
class Problem:
    """One regression for each target on the regulators. Values are finite, and no column is constant.

    In static data, a gene that is both regulator and target is left out of its own regression. For a method
    of one lag a row is one step in time: `x` and `past` hold the values before it, and `y` those after it.
    With a `course`, a row is a sample. A regulator that only the `prior` knows has zeros in `x`.

    A field with a default is an optional input: only a method whose record accepts it may be given one.
    """

    x: Floats = field(metadata=PER_ROW)  # rows x regulators
    y: Floats = field(metadata=PER_ROW)  # rows x targets
    regulators: Sequence[str]
    targets: Sequence[str]
    past: Floats | None = field(default=None, metadata=PER_ROW)  # rows x targets; None in static data
    covariates: Floats | None = field(default=None, metadata=PER_ROW)  # of full rank beside an intercept
    intercept: bool = True  # False only for the baselines of Fang et al.
    course: Course | None = None
    point: Ints | None = field(default=None, metadata=PER_ROW | CONTEXT)  # each row's place in the course
    prior: Floats | None = None  # genes x regulators: the known edges' signed weights
    perturbed: Bools | None = field(default=None, metadata=PER_ROW)  # rows x genes
    background: Floats | None = field(default=None, metadata=PER_ROW | CONTEXT)  # rows x genes
    genes: Sequence[str] = field(default=(), metadata=CONTEXT)  # all the table's, with a role or not
    samples: np.ndarray | None = field(default=None, metadata=PER_ROW | CONTEXT)  # the rows' names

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
        regulators, targets = (genes if role is None else role for role in (regulators, targets))
        values = np.ascontiguousarray(values)
        x, y = (take_genes(values, _places(genes, role)) for role in (regulators, targets))
        if steps is None:
            return cls(x, y, regulators, targets, background=values, genes=genes, **inputs)
        return cls(x[steps], y[steps + 1], regulators, targets, y[steps], **inputs)

    @classmethod
    def from_series(cls, series: Sequence[Floats], genes: Sequence[str], kinetic: bool = False) -> "Problem":
        """Let every gene regulate every gene in evenly spaced series: one step later, or as a course."""
        values, lengths = np.concatenate(series), [len(one) for one in series]
        if not kinetic:
            return cls.of(values, genes, steps=np.delete(np.arange(len(values)), np.cumsum(lengths) - 1))
        number = np.repeat(np.arange(len(series)), lengths)
        course, rows, point = Course.of(values, number, np.arange(len(values), dtype=float))
        return cls.of(values[rows], genes, course=course, point=point)

    def places(self, names: Sequence[str]) -> Ints:
        """For each of these, its column in `background`, or -1."""
        return _places(self.genes, names)

    @property
    def lagged(self) -> bool:
        return self.past is not None

    @property
    def inputs(self) -> set[str]:
        """The names of the optional inputs that are given."""
        optional = [
            one for one in fields(self) if one.default is not MISSING and "context" not in one.metadata
        ]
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

    def standardised(self) -> Floats:
        """Return all the table's genes with the covariates regressed out, at mean 0 and variance 1."""
        assert self.background is not None
        return standardise(residuals(self.background, self.covariates), intercept=True).values

    def adjusted(self) -> tuple[Floats, Floats]:
        """Return `x` and `y` with the covariates regressed out."""
        return residuals(self.x, self.covariates), residuals(self.y, self.covariates)


def take_genes(values: np.ndarray, places: Ints) -> np.ndarray:
    """Return these columns, with zeros for the place -1. If they are all of them, make no copy."""
    if np.array_equal(places, np.arange(values.shape[1])):
        return values
    taken = values.take(places, axis=1)
    taken[:, places < 0] = 0
    return taken


def _places(genes: Sequence[str], names: Sequence[str]) -> Ints:
    place = {gene: index for index, gene in enumerate(genes)}
    return np.array([place.get(name, -1) for name in names], dtype=np.int64)
