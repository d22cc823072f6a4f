"""Least squares for a block of targets, with leave-one-out residuals and sandwich variances."""

from dataclasses import dataclass
from itertools import accumulate
from math import comb

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.regression import NEGLIGIBLE, Regression
from stablegrn.prepare.residuals import covariate_basis

ALONE = 1e-7  # a sample with leverage this close to 1 has a parameter to itself
POOLED_SAMPLES = 15  # the pooled variance counts for this many samples against a sandwich that is smaller


@dataclass(frozen=True)
class Weights:
    """What least squares does to each sample. Matrices are regulators x samples."""

    design: Regression
    nuisance: Floats  # an orthonormal basis of the intercept and the covariates, one vector a row
    linear: Floats  # coefficients are `linear @ y`
    squared: Floats
    leverage: Floats
    # Row k of these holds when regulator k is left out, and the last row when none is.
    support: Floats  # how many samples each coefficient effectively rests on
    asymmetry: Floats  # the skewness that a coefficient inherits from noise of skewness 1

    @classmethod
    def of(cls, design: Regression) -> "Weights":
        problem = design.problem
        rows = len(problem.x)
        nuisance = np.full((1, rows), rows**-0.5)
        if problem.covariates is not None:
            nuisance = np.vstack([nuisance, covariate_basis(problem.covariates).T])
        linear = design.precision @ design.x
        squared = linear**2
        leverage = np.einsum("ij,ij->j", linear, design.x) + (nuisance**2).sum(axis=0)
        second, third, fourth = (_power_sums(linear, design, power) for power in (2, 3, 4))
        second, fourth = np.maximum(second, NEGLIGIBLE), np.maximum(fourth, NEGLIGIBLE**2)
        support, asymmetry = np.clip(second**2 / fourth, 1, rows), np.clip(third / second**1.5, -1, 1)
        return cls(design, nuisance, linear, squared, leverage, support, asymmetry)


def _power_sums(linear: Floats, design: Regression, power: int) -> Floats:
    """Sum a power of each coefficient's weights, with each regulator left out in turn and then with none.

    Leaving out k turns the weights a_j into a_j - ratio_kj a_k, which the binomial theorem expands.
    """
    powers = list(accumulate([linear] * power, np.multiply, initial=np.ones_like(linear)))
    sums = np.tile(powers[power].sum(axis=1), (len(linear) + 1, 1))
    used = np.unique(design.left_out[design.left_out >= 0])
    ratio = design.precision[used] / design.precision.diagonal()[used, None]
    for order in range(1, power + 1):
        sums[used] += comb(power, order) * (-ratio) ** order * (powers[order][used] @ powers[power - order].T)
    return sums


@dataclass(frozen=True)
class Solution:
    coefficient: Floats  # targets x regulators
    residual: Floats  # targets x samples; each from the fit that leaves the sample out

    def __getitem__(self, targets: Ints) -> "Solution":
        return Solution(self.coefficient[targets], self.residual[targets])

    def __sub__(self, other: "Solution") -> "Solution":
        return Solution(self.coefficient - other.coefficient, self.residual - other.residual)


class Projection:
    """Least squares for targets of variance 1. Each may leave out one regulator, by a rank-one update."""

    def __init__(self, weights: Weights, left_out: Ints) -> None:
        self.weights = weights
        self.left_out = left_out
        self._targets = np.flatnonzero(left_out >= 0)
        self._own = left_out[self._targets]
        precision = weights.design.precision
        pivot = precision.diagonal()[self._own, None]
        self._ratio = precision[self._own] / pivot

        self.candidates = np.maximum(len(precision) - (left_out >= 0), 1)
        self.support, self.asymmetry = weights.support[left_out], weights.asymmetry[left_out]
        self.freedom = (weights.design.freedom + (left_out >= 0))[:, None]
        self.inflation = np.tile(precision.diagonal(), (len(left_out), 1))
        self.inflation[self._targets] -= self._ratio**2 * pivot
        self.inflation[self._targets, self._own] = 1  # no coefficient is there; this keeps ratios finite
        self.kept = np.tile(1 - weights.leverage, (len(left_out), 1))  # 1 - leverage
        self.kept[self._targets] += weights.squared[self._own] / pivot
        self.has_residual = self.kept > ALONE
        self._stretch = self.has_residual / np.maximum(self.kept, ALONE)

    def only(self, targets: Ints) -> "Projection":
        return (
            self if len(targets) == len(self.left_out) else Projection(self.weights, self.left_out[targets])
        )

    def coefficient(self, y: Floats) -> Floats:
        coefficient = y @ self.weights.linear.T
        coefficient[self._targets] -= self._ratio * coefficient[self._targets, self._own, None]
        return coefficient

    def solve(self, y: Floats) -> Solution:
        coefficient = self.coefficient(y)
        nuisance = self.weights.nuisance
        residual = y - coefficient @ self.weights.design.x
        residual -= (y @ nuisance.T) @ nuisance
        residual *= self._stretch
        return Solution(coefficient, residual)

    def average(self, values: Floats) -> Floats:
        """Average `values` over the samples, for each coefficient in proportion to its squared weights."""
        total = values @ self.weights.squared.T
        if len(self._targets):
            own = values[self._targets] * self.weights.linear[self._own]
            own_total = total[self._targets, self._own, None]
            total[self._targets] += self._ratio * (self._ratio * own_total - 2 * own @ self.weights.linear.T)
        return total / self.inflation

    def uncertainty(self, residual: Floats) -> tuple[Floats, Floats]:
        """Return each coefficient's variance and its degrees of freedom.

        The sandwich is the jackknife's, rescaled to be unbiased when leverages are equal. Few samples
        easily make it too small, so it is then drawn towards the pooled variance. Where it is the
        larger, it rests on fewer samples still, and has fewer degrees of freedom.
        """
        squared = residual**2
        sandwich = self.average(squared) * (self.freedom / residual.shape[1])
        pooled = np.maximum(np.vecdot(squared, self.kept**2)[:, None] / self.freedom, NEGLIGIBLE)
        support = self.support
        noise = sandwich + np.maximum(pooled - sandwich, 0) * (POOLED_SAMPLES / (POOLED_SAMPLES + support))
        freedom = np.minimum(support * np.clip(3 * (pooled / noise) ** 3, 0.5, 3), self.freedom)
        return noise * self.inflation, np.maximum(freedom, 1)

    def z(self, solution: Solution) -> Floats:
        return solution.coefficient / np.sqrt(self.uncertainty(solution.residual)[0])
