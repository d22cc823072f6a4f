"""The edge test of Rajapakse and Mundra, and the network that it gives.

It ignores that the edges were selected, so it reports false edges among autocorrelated genes.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.methods.fit import Fit, benjamini_hochberg
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import explained
from stablegrn.prepare.scaling import standardise


@dataclass(frozen=True)
class Estimates:
    """Some targets' fits on the scaled data. Matrices are targets x regulators."""

    coefficient: Floats
    variance: Floats  # w: each non-zero coefficient's variance, for noise of variance 1
    rss: Floats
    residual_freedom: Floats  # the noise's variance is taken as the RSS over this
    test_freedom: Floats  # of the t distribution


class PenalisedNetwork:
    """A problem on the scale of its penalties, and the way from its targets' fits to a tested network."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.freedom = len(problem.x) - problem.intercept - problem.spent
        if len(problem.x) < 2:
            raise InputError("Leave-one-out needs at least 2 samples, or 3 time points.")
        x, y = problem.adjusted()
        if problem.covariates is not None:  # what rounding leaves of an explained gene must not be scaled up
            x, y = (
                x * ~explained(problem.x, problem.covariates),
                y * ~explained(problem.y, problem.covariates),
            )
        self._x, self._y = standardise(x, problem.intercept), standardise(y, problem.intercept)
        self.x, self.y = self._x.values, self._y.values
        self.excluded = problem.left_out

    def fit(self, estimate: Callable[[slice], Estimates], chunk: int, run: Run, label: str) -> Fit:
        """Estimate and test the targets, `chunk` at a time."""
        targets, regulators = self.y.shape[1], self.x.shape[1]
        score, p_value = np.empty((targets, regulators)), np.empty((targets, regulators))
        coefficient, rss, freedom = np.empty((targets, regulators)), np.empty(targets), np.empty(targets)

        def fit_chunk(part: slice) -> None:
            estimates = estimate(part)
            freedom[part] = estimates.residual_freedom
            p_value[part] = _p_values(estimates)
            score[part] = np.abs(estimates.coefficient)
            coefficient[part] = estimates.coefficient * self._y.scale[part, None] / self._x.scale
            rss[part] = estimates.rss

        run.map(fit_chunk, [slice(start, start + chunk) for start in range(0, targets, chunk)], label)
        (own,) = np.nonzero(self.excluded >= 0)
        p_value[own, self.excluded[own]] = np.nan

        testable = freedom >= 1
        untestable = targets - int(testable.sum())
        pooled = np.sqrt(rss[testable] / freedom[testable].sum()) * self._y.scale[testable]
        residual_sd = float(np.hypot.reduce(pooled)) if testable.any() else np.nan
        note = (
            f"{untestable} of {targets} targets have no testable edge (p = 1): "
            "their fits leave less than one degree of freedom."
        )
        diagnostics: dict[str, float | str] = {"residual_sd": residual_sd, "untestable": untestable}
        q_value, notes = benjamini_hochberg(p_value), [note] * bool(untestable)
        return Fit(coefficient, score, q_value, p_value, notes=notes, diagnostics=diagnostics)


def _p_values(estimates: Estimates) -> Floats:
    """Two-sided p-values of t = b / sqrt(w s^2); 1 for a zero coefficient, and where s^2 is unknown."""
    freedom = estimates.residual_freedom
    tested = (estimates.coefficient != 0) & (freedom >= 1)[:, None]
    target = np.nonzero(tested)[0]
    error = np.sqrt(estimates.variance[tested] * estimates.rss[target] / freedom[target])
    p_value = np.ones(tested.shape)
    with np.errstate(divide="ignore"):
        t = np.abs(estimates.coefficient[tested]) / error
    p_value[tested] = 2 * stdtr(estimates.test_freedom[target], -t)
    return p_value
