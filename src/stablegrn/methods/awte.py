"""Wald-type estimators (Fang et al., section 2.5), with sandwich errors. See docs/static-methods.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError
from stablegrn.methods.fit import Fit
from stablegrn.methods.regression import NEGLIGIBLE, Regression, Tests
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

TIE = 1e-10  # on regulators of length 1, values this close differ by rounding alone
LARGE_CORRELATION = 0.3
BEYOND_CHANCE = 5  # standard errors of a correlation


def fit_wte(problem: Problem, run: Run) -> Fit:
    """Wald's estimator: the slope between the samples above a regulator's median and the rest."""
    design = _design(problem)
    slopes = _Slopes.of(design.x, problem.regulators)

    def test(block: slice) -> Tests:
        y = design.response(block)
        coefficient = y @ slopes.weight.T
        return _sandwich_test(design, coefficient, slopes.variance(y, coefficient), parameters=2)

    return _finish(design, design.by_block(run, test, "WTE"), design.correlation, common=None)


def fit_awte(problem: Problem, run: Run, common: str | None = None) -> Fit:
    """Wald's estimator on what is left of each regulator once the `common` one is taken out.

    By default the common regulator is chosen from the correlations. As a target of static data it
    cannot serve itself, so that one regression has a common regulator chosen among the others.
    """
    design = _design(problem)
    names = list(problem.regulators)
    if common is not None and common not in names:
        raise InputError(f"The common regulator {common!r} is not among the regulators.")
    chosen = _choose_common(design.correlation) if common is None else names.index(common)
    model = _Adjusted.of(design.x, chosen, names)
    tests = design.by_block(run, lambda block: model.test(design, block, design.left_out[block]), "AWTE")

    itself = np.flatnonzero(design.left_out == chosen)
    if len(itself) and len(names) > 1:
        _refit_without(chosen, itself, design, tests)
    unique = np.delete(model.slopes.x, chosen, axis=0)
    unique /= np.sqrt(np.vecdot(unique, unique))[:, None]
    return _finish(design, tests, unique @ unique.T, names[chosen])


def _design(problem: Problem) -> Regression:
    """Each slope rests on two or three parameters, so it is enough that samples outnumber regulators."""
    spare = max(0, 3 - len(problem.regulators))
    return Regression.of(problem, least_freedom=spare)


def _choose_common(correlation: Floats) -> int:
    """Of the most correlated pair, take the one that is more correlated with all the others."""
    squared = correlation**2
    np.fill_diagonal(squared, 0)
    first, second = divmod(int(squared.argmax()), len(squared))
    return second if squared[second].sum() > squared[first].sum() else first


def _wald_weights(x: Floats) -> Floats:
    """Return z / z'x for each row, z being its centred split at the median. NaN if a side is empty."""
    middle = (x.shape[1] - 1) // 2
    z = (x > np.partition(x, middle, axis=1)[:, middle, None] + TIE).astype(np.float64)
    z -= z.mean(axis=1, keepdims=True)
    with np.errstate(invalid="ignore", divide="ignore"):
        z *= 1 / np.vecdot(z, x)[:, None]
    return z


@dataclass(frozen=True)
class _Slopes:
    """Wald's slope on each row of `x`: `weight @ y`. Sample i moves it by weight_i (y_i - slope x_i)."""

    x: Floats
    weight: Floats
    weight_squared: Floats
    weighted_x: Floats
    cross: Floats

    @classmethod
    def of(cls, x: Floats, names: Sequence[str]) -> "_Slopes":
        weight = _wald_weights(x)
        unsplit = np.flatnonzero(np.isnan(weight[:, 0]))
        if len(unsplit):
            raise InputError(
                f"Regulator {names[unsplit[0]]} cannot be split at its median, because more than half of "
                "the samples share its highest value. Leave it out, or use the method 'robust'."
            )
        weighted_x = weight * x
        return cls(x, weight, weight**2, weighted_x, weight * weighted_x)

    def variance(self, y: Floats, slope: Floats) -> Floats:
        """Sum the squared influences, expanded into matrix products."""
        total = y**2 @ self.weight_squared.T
        explained = slope * (2 * (y @ self.cross.T) - slope * np.vecdot(self.weighted_x, self.weighted_x))
        return np.maximum(total - explained, NEGLIGIBLE * total.max(axis=1, keepdims=True))


@dataclass(frozen=True)
class _Adjusted:
    """The part of AWTE that is the same for every target. Matrices are regulators x rows."""

    common: int
    loading: Floats  # r_k; 0 for the common regulator
    slopes: _Slopes  # on u_k = x_k - r_k x_c
    loading_influence: Floats  # how each sample moves r_k
    weight_change: Floats  # the derivative of the slopes' weights in r_k
    weighted_influence: Floats

    @classmethod
    def of(cls, x: Floats, common: int, names: Sequence[str]) -> "_Adjusted":
        common_weight = _Slopes.of(x[common, None], [names[common]]).weight[0]
        loading = x @ common_weight
        loading[common] = 0
        slopes = _Slopes.of(x - loading[:, None] * x[common], names)
        influence = slopes.x * common_weight
        influence[common] = 0

        # The split jumps as r_k moves, so take a difference over the range in which r_k is uncertain.
        step = np.sqrt(3 * np.vecdot(influence, influence))[:, None] + TIE
        shift = step * x[common]
        change = (_wald_weights(slopes.x - shift) - _wald_weights(slopes.x + shift)) / (2 * step)
        change[common] = 0
        change[np.isnan(change[:, 0])] = 0  # tied values, whose split is lost on one side
        return cls(common, loading, slopes, influence, change, slopes.weight * influence)

    def test(self, design: Regression, targets: slice | Ints, left_out: Ints) -> Tests:
        y = design.response(targets)
        slope = y @ self.slopes.weight.T
        sensitivity = y @ self.weight_change.T  # of each slope to its r_k
        own = np.flatnonzero(left_out >= 0)
        slope[own, left_out[own]] = sensitivity[own, left_out[own]] = 0

        influence = self.loading_influence
        covariance = y @ self.weighted_influence.T - slope * np.vecdot(self.slopes.weighted_x, influence)
        variance = self.slopes.variance(y, slope)
        floor = NEGLIGIBLE * variance
        variance += sensitivity * (2 * covariance + sensitivity * np.vecdot(influence, influence))
        variance[:, self.common] = self._common_variance(y, slope, sensitivity, left_out)
        slope[:, self.common] -= slope @ self.loading
        return _sandwich_test(design, slope, np.maximum(variance, floor), parameters=3)

    def _common_variance(self, y: Floats, slope: Floats, sensitivity: Floats, left_out: Ints) -> Floats:
        """The common regulator's coefficient is a sum of all the slopes, so their influences add up."""
        share = -self.loading
        share[self.common] = 1
        influence = y * (share @ self.slopes.weight)
        own = np.flatnonzero(left_out >= 0)
        influence[own] -= y[own] * share[left_out[own], None] * self.slopes.weight[left_out[own]]
        influence -= (share * slope) @ self.slopes.weighted_x
        influence += (share * sensitivity - slope) @ self.loading_influence
        return np.vecdot(influence, influence)


def _refit_without(regulator: int, targets: Ints, design: Regression, tests: Tests) -> None:
    others = np.delete(np.arange(len(design.x)), regulator)
    common = _choose_common(design.correlation[np.ix_(others, others)])
    names = [name for index, name in enumerate(design.problem.regulators) if index != regulator]
    model = _Adjusted.of(design.x[others], common, names)
    refit = model.test(design, targets, np.full(len(targets), -1))
    for whole, part in zip(tests, refit, strict=True):
        whole[np.ix_(targets, others)] = part


def _sandwich_test(design: Regression, coefficient: Floats, variance: Floats, parameters: int) -> Tests:
    rows = design.x.shape[1]
    freedom = rows - design.problem.spent - parameters
    return Tests.of(coefficient, variance * (rows / freedom), freedom)


def _finish(design: Regression, tests: Tests, correlation: Floats, common: str | None) -> Fit:
    """Report the largest `correlation` between two regulators that the estimator takes to be independent."""
    size = np.abs(correlation)
    np.fill_diagonal(size, 0)
    largest = float(size.max(initial=0))
    notes = []
    if largest > max(LARGE_CORRELATION, min(BEYOND_CHANCE / np.sqrt(design.x.shape[1]), 0.5)):
        names = [name for name in design.problem.regulators if name != common]
        first, second = divmod(int(size.argmax()), len(size))
        after = "" if common is None else f" after allowing for {common}"
        notes.append(
            f"Regulators {names[first]} and {names[second]} have a correlation of size {largest:.2f}{after}. "
            "This method takes them to be independent, so it may credit one with the other's effect. "
            "The method 'robust' does not."
        )
    if common is None:
        return design.fit(tests, notes, residual_correlation=largest)
    return design.fit(tests, notes, common=common, residual_correlation=largest)
