"""The steps of the robust method: least squares, adapting to the noise, the guards and the test."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.methods.fit import Fit
from stablegrn.methods.regression import NEGLIGIBLE, Regression, Tests, by_gene
from stablegrn.methods.robust import guards
from stablegrn.methods.robust.projection import Projection, Solution, Weights
from stablegrn.methods.robust.score import ScoreBasis
from stablegrn.methods.run import Run
from stablegrn.methods.shared.factors import find_shared, table_spectrum
from stablegrn.prepare.problem import Problem

LEAST_SAMPLES = 30
LEAST_FREEDOM = 0.6  # as a share of the samples
MOST_STEPS = 15
SETTLED = 0.3  # a step that moves the coefficients by this many standard errors, on average, is the last
LEEWAY = 1.5  # standard errors of their difference that the estimate may lie from the spread-proof one
STEEPEST = 1.5  # the most that the samples behind one coefficient can raise the score's mean slope


class _Estimate(NamedTuple):
    """Matrices are targets x regulators."""

    coefficient: Floats
    error: Floats
    t: Floats
    freedom: Floats

    def put(self, targets: Ints, part: "_Estimate") -> None:
        for whole, values in zip(self, part, strict=True):
            whole[targets] = values


def fit_robust(problem: Problem, run: Run) -> Fit:
    """Regress each target on all its candidate regulators, adapting to the shape of its noise."""
    factors, widening = None, 1.0
    if (spectrum := table_spectrum(problem)) is not None:
        shared = find_shared(spectrum, problem.places(problem.regulators), run)
        problem, factors, widening = shared.independent(problem), shared.programmes, shared.inflation**0.5
    design = Regression.of(problem)
    weights = Weights.of(design)
    rows, targets = problem.y.shape
    can_adapt = rows >= LEAST_SAMPLES and design.freedom >= LEAST_FREEDOM * rows
    adapted = np.zeros(targets, dtype=bool)

    def test(block: slice) -> Tests:
        y = by_gene(problem.y[:, block], centred=True)  # the projection itself takes out the covariates
        scale = np.sqrt(np.vecdot(y, y) / rows)[:, None]
        estimate, adapted[block] = _fit_block(
            Projection(weights, design.left_out[block]), y / scale, can_adapt
        )
        error, t = estimate.error * scale * widening, estimate.t / widening
        return Tests.of_t(estimate.coefficient * scale, error, t, estimate.freedom)

    tests = design.by_block(run, test, "Robust regression")
    plain = targets - int(adapted.sum())
    fit = design.fit(tests, _notes(plain, targets, can_adapt), least_squares_targets=plain)
    return replace(fit, factors=factors)


def _fit_block(projection: Projection, y: Floats, can_adapt: bool) -> tuple[_Estimate, Bools]:
    """Fit standardised targets (targets x samples), and say which of them were adapted to."""
    plain = projection.solve(y)
    adapted = can_adapt & (plain.residual.var(axis=1) > NEGLIGIBLE) & ~guards.heavily_tied(y)
    efficient, residual = _iterate(projection, y, plain, np.flatnonzero(adapted))
    trend = guards.spread_trend(projection, residual)
    adapted &= ~guards.unequal_spread(projection, trend) & ~guards.bimodal(residual)
    adapted &= ~guards.alarming(projection, projection.z(plain - efficient))

    estimate = _Estimate(*np.empty((4, *trend.shape)))
    if len(rest := np.flatnonzero(~adapted)):
        estimate.put(rest, _least_squares(projection.only(rest), plain[rest]))
    if len(safe := np.flatnonzero(adapted)):
        estimate.put(safe, _spread_proof(projection.only(safe), y[safe], efficient[safe], residual[safe]))
    return estimate._replace(t=guards.discounted(projection, estimate.t, trend, residual)), adapted


def _iterate(projection: Projection, y: Floats, plain: Solution, moving: Ints) -> tuple[Solution, Floats]:
    """Take the excess noise out of the `moving` targets and refit them, until each one's fit settles.

    Return the fit to the cleaned targets, and the leave-one-out residuals that it leaves in `y` itself.
    """
    fit = Solution(plain.coefficient.copy(), plain.residual.copy())
    residual = plain.residual.copy()
    for _ in range(MOST_STEPS):
        if not len(moving):
            break
        part = projection.only(moving)
        excess = ScoreBasis(residual[moving]).efficient_excess() * part.has_residual
        refit = part.solve(y[moving] - excess)
        step = np.sum((refit.coefficient - fit.coefficient[moving]) ** 2 / part.inflation, axis=1)
        fit.coefficient[moving], fit.residual[moving] = refit.coefficient, refit.residual
        residual[moving] = refit.residual + excess
        moving = moving[step > SETTLED**2 * part.candidates * refit.residual.var(axis=1)]
    return fit, residual


def _least_squares(projection: Projection, plain: Solution) -> _Estimate:
    variance, freedom = projection.uncertainty(plain.residual)
    return _Estimate(plain.coefficient, np.sqrt(variance), plain.coefficient / np.sqrt(variance), freedom)


def _spread_proof(projection: Projection, y: Floats, efficient: Solution, residual: Floats) -> _Estimate:
    """Test with the score that unequal spread cannot bias, and keep the efficient estimate close to it."""
    score = ScoreBasis(residual).spread_proof()
    proof = projection.solve(y - score.excess * projection.has_residual)
    variance, freedom = projection.uncertainty(proof.residual)
    slope = np.clip(projection.average(score.slope), 0, STEEPEST)
    at_zero = proof.coefficient - (1 - slope) * efficient.coefficient  # the score, had the coefficient been 0

    correction = proof - efficient
    leeway = LEEWAY * np.sqrt(projection.uncertainty(correction.residual)[0])
    coefficient = proof.coefficient - np.clip(correction.coefficient, -leeway, leeway)
    return _Estimate(coefficient, np.sqrt(variance), at_zero / np.sqrt(variance), freedom)


def _notes(plain: int, targets: int, can_adapt: bool) -> list[str]:
    if not can_adapt:
        return [
            "There are too few samples for this many regulators to learn the shape of the noise, so every "
            "target was fitted by least squares with sandwich errors."
        ]
    if not plain:
        return []
    return [
        f"{plain} of {targets} targets were fitted by least squares with sandwich errors, because they have "
        "many tied values, two modes, no noise, or noise that may depend on a regulator."
    ]
