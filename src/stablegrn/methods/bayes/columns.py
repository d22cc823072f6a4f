"""The data as the sampler sees it: free of covariates and of units."""

from dataclasses import dataclass, replace

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.prepare.problem import Problem

NOTHING_LEFT = 1e-9  # of a gene's standard deviation; less is rounding error


@dataclass(frozen=True)
class Columns:
    """Each gene is orthogonal to `basis` and has variance 1. Genes that lie in its span are left out."""

    x: Floats
    y: Floats
    past: Floats  # zeros in static data
    basis: Floats  # orthonormal; spans the intercept and the covariates
    regulators: Ints  # the columns' places in the problem
    targets: Ints
    own: Ints  # for each target, the column of `x` that is the same gene, or -1
    x_unit: Floats  # the standard deviations that were divided out
    y_unit: Floats
    rounding: Floats  # for each target, the sum of squares that its ties may hide, in the data's units
    dof: int
    lagged: bool

    @classmethod
    def of(cls, problem: Problem) -> "Columns":
        basis = _fixed_effects(problem)
        x, x_unit = _standardise(problem.x, basis)
        y, y_unit = _standardise(problem.y, basis)
        past = np.zeros_like(y) if problem.past is None else _standardise(problem.past, basis)[0]
        regulators = np.flatnonzero(x_unit)
        place = np.full(len(x_unit) + 1, -1)  # the last entry keeps -1 as it is
        place[regulators] = np.arange(len(regulators))
        columns = cls(
            x=x.take(regulators, axis=1),
            y=y,
            past=past,
            basis=basis,
            regulators=regulators,
            targets=np.arange(len(y_unit)),
            own=place[problem.own],
            x_unit=x_unit[regulators],
            y_unit=y_unit,
            rounding=np.array([_hidden_by_ties(values) for values in problem.y.T]),
            dof=len(x) - basis.shape[1],
            lagged=problem.lagged,
        )
        return columns.of_targets(np.flatnonzero(y_unit))

    def of_targets(self, chosen: Ints) -> "Columns":
        return replace(
            self,
            y=self.y[:, chosen],
            past=self.past[:, chosen],
            targets=self.targets[chosen],
            own=self.own[chosen],
            y_unit=self.y_unit[chosen],
            rounding=self.rounding[chosen],
        )

    def with_x(self, x: Floats) -> "Columns":
        return replace(self, x=_standardise(x, self.basis)[0])


def _fixed_effects(problem: Problem) -> Floats:
    fixed = np.ones((len(problem.x), 1))
    if problem.covariates is not None:
        fixed = np.column_stack([fixed, problem.covariates - problem.covariates.mean(axis=0)])
    return np.linalg.qr(fixed).Q


def _hidden_by_ties(values: Floats) -> float:
    """Take each tied value as rounded, to a step that is the gap to the nearest other value.

    Otherwise two genes that are zero in all but the same few samples would fit each other perfectly.
    """
    levels, counts = np.unique(values, return_counts=True)
    gaps = np.diff(levels.astype(float), prepend=-np.inf, append=np.inf)
    step = np.minimum(gaps[:-1], gaps[1:])
    return float((counts * step**2)[counts > 1].sum() / 12)


def _standardise(values: Floats, basis: Floats) -> tuple[Floats, Floats]:
    """Return the standardised residuals and their units. Both are zero where nothing is left."""
    centred = np.array(values, dtype=np.float64, order="C")
    centred -= centred.mean(axis=0)
    left = centred - basis @ (basis.T @ centred)
    unit = left.std(axis=0)
    unit[unit <= NOTHING_LEFT * centred.std(axis=0)] = 0
    return np.divide(left, unit, out=np.zeros_like(left), where=unit > 0), unit
