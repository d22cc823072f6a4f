"""Lasso and elastic net, each target tuned by exact leave-one-out, with the paper's edge test."""

from collections.abc import Sequence

import numpy as np

from stablegrn.errors import InputError
from stablegrn.methods.edge_test import Estimates, PenalisedNetwork, sparse_variance
from stablegrn.methods.fit import Fit
from stablegrn.methods.loo.solver import Solver, Tuned, checked_mixes
from stablegrn.methods.loo.state import lay_out
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

MIXES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
CHUNK = 8


def fit_lasso(problem: Problem, run: Run) -> Fit:
    return fit_elastic_net(problem, run, mixes=[1.0])


def fit_elastic_net(problem: Problem, run: Run, mixes: Sequence[float] = MIXES) -> Fit:
    """Tune each target over `mixes`, the lasso's shares of the penalty, and 100 penalties for each."""
    network, grid = PenalisedNetwork(problem), checked_mixes(mixes)
    design = lay_out(network.x, grid)

    def estimate(part: slice) -> Estimates:
        solver = Solver(design, grid, problem.intercept)
        fits = [_tune(solver, network, target) for target in range(len(problem.targets))[part]]
        coefficient = np.array([fit.coefficient for fit in fits])
        variance, active = np.zeros_like(coefficient), coefficient != 0
        for fit, row, used in zip(fits, variance, active, strict=True):
            if 0 < np.count_nonzero(used) < network.freedom:
                row[used] = sparse_variance(network.x[:, used], fit.coefficient[used], fit.penalty, fit.mix)
        rss = np.array([fit.residual @ fit.residual for fit in fits])
        return Estimates(coefficient, variance, rss, active.sum(axis=1))

    return network.fit(estimate, CHUNK, run, "Tuning targets")


def _tune(solver: Solver, network: PenalisedNetwork, target: int) -> Tuned:
    try:
        return solver.tune(network.y[:, target], network.excluded[target])
    except FloatingPointError:
        raise InputError(
            f"The regression of {network.problem.targets[target]} cannot be solved accurately, because some "
            "regulators are nearly exact combinations of others. Remove those regulators, or use ridge."
        ) from None
