"""What the methods that fit every regulator at once have in common: the design, its checks and the t test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.special import ndtr, stdtr

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.errors import InputError, listed
from stablegrn.methods.fit import Fit, benjamini_hochberg
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import explained
from stablegrn.prepare.scaling import standardise

# A share of a gene's variance below this is rounding error. It keeps t finite in an exact fit.
NEGLIGIBLE = 1e-13
COLLINEAR = 1e-10  # the share of a regulator's variance that the others must leave unexplained
BLOCK_VALUES = 50_000  # a block of targets this large stays in the processor's cache


@dataclass(frozen=True)
class Regression:
    """Regulators that can be told apart, free of covariates, and centred if there is an intercept."""

    problem: Problem
    y: Floats  # rows x targets, free of covariates
    x: Floats  # regulators x rows, each of length 1
    length: Floats  # what each regulator was divided by
    correlation: Floats
    precision: Floats  # the inverse of `correlation`
    left_out: Ints  # for each target, the regulator that is no candidate, or -1
    freedom: int  # residual degrees of freedom with every regulator in the model

    @classmethod
    def of(cls, problem: Problem, least_freedom: int = 1) -> "Regression":
        x, y = problem.adjusted()
        freedom = _residual_freedom(problem, least_freedom)
        if problem.covariates is not None:
            _refuse_explained(problem.regulators, explained(problem.x, problem.covariates))
            _refuse_explained(problem.targets, explained(problem.y, problem.covariates))
        scaled, root = standardise(x, problem.intercept), np.sqrt(len(x))
        x, length = scaled.values.T / root, scaled.scale * root
        correlation = x @ x.T
        precision = _invert(correlation, problem.regulators)
        return cls(problem, y, x, length, correlation, precision, problem.left_out, freedom)

    def response(self, targets: slice | Ints) -> Floats:
        """Targets x rows, centred like the regulators."""
        return by_gene(self.y[:, targets], self.problem.intercept)

    def by_block(self, run: Run, work: Callable[[slice], "Tests"], label: str) -> "Tests":
        """Apply `work` to blocks of targets. The blocks are the same on any number of threads."""
        regulators, rows = self.x.shape
        size = max(BLOCK_VALUES // rows, min(regulators, 128), 16)  # with many regulators, products dominate
        blocks = [slice(start, start + size) for start in range(0, len(self.left_out), size)]
        return Tests(*map(np.concatenate, zip(*run.map(work, blocks, label), strict=True)))

    def fit(self, tests: "Tests", notes: Sequence[str] = (), **diagnostics: float | str) -> Fit:
        """Return to the data's units, blank the pairs that are no candidates, and control the FDR."""
        targets = np.flatnonzero(self.left_out >= 0)
        own = targets, self.left_out[targets]
        coefficient, error, score, p_value = tests
        coefficient, error = coefficient / self.length, error / self.length
        coefficient[own], error[own], score[own], p_value[own] = 0, np.nan, 0, np.nan
        return Fit(coefficient, score, benjamini_hochberg(p_value), p_value, error, list(notes), diagnostics)


class Tests(NamedTuple):
    """Coefficients of the scaled regulators, with their t tests. Each is targets x regulators."""

    coefficient: Floats
    standard_error: Floats
    score: Floats
    p_value: Floats

    @classmethod
    def of(cls, coefficient: Floats, variance: Floats, freedom: Floats | Ints | int) -> "Tests":
        error = np.sqrt(np.maximum(variance, np.finfo(float).tiny))
        return cls.of_t(coefficient, error, coefficient / error, freedom)

    @classmethod
    def of_t(cls, coefficient: Floats, error: Floats, t: Floats, freedom: Floats | Ints | int) -> "Tests":
        score = np.abs(t)
        return cls(coefficient, error, score, two_sided_p(score, freedom))


def by_gene(values: Floats, centred: bool) -> Floats:
    """Copy rows x genes into genes x rows, in which sums over a gene are fast."""
    genes = np.array(values.T, order="C", dtype=np.float64)
    if centred:
        genes -= genes.mean(axis=1, keepdims=True)
    return genes


def two_sided_p(score: Floats, freedom: Floats | Ints | int) -> Floats:
    """Return P(|T| > score) for Student's T.

    Many values with many degrees of freedom go through Hill's normal transform (Algorithm 395), which is
    several times faster. There its relative error is under 1e-11 up to a score of 10, and under 1e-4 beyond.
    """
    if score.size < 1000 or np.min(freedom) < 400:
        return 2 * stdtr(freedom, -score)
    a = freedom - 0.5
    b = 48 * a**2
    y = a * np.log1p(np.minimum(score, 1e6) ** 2 / freedom)
    series = (((-0.4 * y - 3.3) * y - 24) * y - 85.5) / (0.8 * y**2 + 100 + b) + y + 3
    return 2 * ndtr(-(1 + series / b) * np.sqrt(y))


def _residual_freedom(problem: Problem, least: int) -> int:
    rows, regulators = problem.x.shape
    needed = regulators + problem.spent + problem.intercept + least
    if rows < needed:
        unit = "time steps" if problem.lagged else "samples"
        covariates = f" and {problem.spent} covariate columns" if problem.spent else ""
        raise InputError(
            f"With {regulators} regulators{covariates}, this method needs at least {needed} {unit}, and "
            f"there are {rows}. List fewer regulators, or use the method 'bayes'."
        )
    return rows - needed + least


def _refuse_explained(genes: Sequence[str], lost: Bools) -> None:
    if lost.any():
        raise InputError(
            f"The covariates explain all the variation of {listed(np.compress(lost, genes))}. "
            "Leave out those genes, or the covariate that they follow."
        )


def _invert(correlation: Floats, regulators: Sequence[str]) -> Floats:
    """Invert by Cholesky's method, which breaks down at the first regulator that earlier ones determine."""
    factor, failed_at = lapack.dpotrf(correlation, lower=True)
    unexplained = factor.diagonal() ** 2
    if failed_at:
        unexplained[failed_at - 1] = 0
    if unexplained.min() < COLLINEAR:
        last = int(np.argmax(unexplained < COLLINEAR))
        weight = np.abs(np.linalg.solve(correlation[:last, :last], correlation[:last, last]))
        others = listed(np.take(regulators, np.flatnonzero(weight > 1e-4)))
        raise InputError(
            f"Regulator {regulators[last]} is a linear function of {others}, so their effects cannot be "
            "told apart. Leave one of them out of the regulators, or use the method 'bayes'."
        )
    inverse_factor = lapack.dtrtri(factor, lower=True)[0]
    return inverse_factor.T @ inverse_factor
