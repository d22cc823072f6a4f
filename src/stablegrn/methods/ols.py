"""Least squares with the classical t test."""

import numpy as np

from stablegrn.methods.fit import Fit
from stablegrn.methods.regression import NEGLIGIBLE, Regression, Tests
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem


def fit_ols(problem: Problem, run: Run) -> Fit:
    """Regress each target on all its candidate regulators, with an intercept if the problem has one."""
    design = Regression.of(problem)
    return design.fit(design.by_block(run, lambda block: _test(design, block), "Least squares"))


def _test(design: Regression, block: slice) -> Tests:
    y = design.response(block)
    total = np.vecdot(y, y)
    moment = y @ design.x.T
    coefficient = moment @ design.precision
    inflation = np.tile(design.precision.diagonal(), (len(total), 1))

    # Taking a target's own column out of its regression is a rank-one update of the full solution.
    own = design.left_out[block]
    targets = np.flatnonzero(own >= 0)
    row = design.precision[own[targets]]
    ratio = row / design.precision.diagonal()[own[targets], None]
    coefficient[targets] -= ratio * coefficient[targets, own[targets], None]
    inflation[targets] -= ratio * row

    freedom = (design.freedom + (own >= 0))[:, None]
    residual = np.maximum(total - np.vecdot(coefficient, moment), NEGLIGIBLE * total)
    return Tests.of(coefficient, inflation * residual[:, None] / freedom, freedom)
