"""Lasso and elastic net, each target tuned by exact leave-one-out, with the paper's edge test."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from stablegrn.errors import InputError
from stablegrn.methods.edge_test import Estimates, PenalisedNetwork
from stablegrn.methods.fit import Fit
from stablegrn.methods.loo.solver import Solver, Tuned, checked_mixes
from stablegrn.methods.loo.state import lay_out
from stablegrn.methods.run import Run
from stablegrn.methods.sparse_variance import PrintedVariance, textbook_variance
from stablegrn.prepare.problem import Problem

MIXES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
TESTS = ("printed", "printed, n - 1", "textbook")  # docs/methods.md says what the paper leaves open
CHUNK = 8


def fit_lasso(problem: Problem, run: Run) -> Fit:
    return fit_elastic_net(problem, run, mixes=[1.0])


def fit_elastic_net(problem: Problem, run: Run, mixes: Sequence[float] = MIXES) -> Fit:
    """Tune each target over `mixes`, the lasso's shares of the penalty, and 100 penalties for each."""
    network = PenalisedNetwork(problem)
    tune, variance = _tuner(network, mixes), PrintedVariance(network.x)

    def estimate(part: slice) -> Estimates:
        targets = range(len(problem.targets))[part]
        return _printed(network, variance, targets, tune(targets))

    return network.fit(estimate, CHUNK, run, "Tuning targets")


def fit_each_test(problem: Problem, run: Run, mixes: Sequence[float]) -> dict[str, Fit]:
    """Tune once, and test the edges under each reading of the paper. `fit_elastic_net` gives the first."""
    network = PenalisedNetwork(problem)
    tune, variance = _tuner(network, mixes), PrintedVariance(network.x)

    @cache
    def readings(targets: range) -> dict[str, Estimates]:
        fits = tune(targets)
        printed = _printed(network, variance, targets, fits)
        textbook = np.array([textbook_variance(network.x, fit) for fit in fits])
        return {
            "printed": printed,
            "printed, n - 1": replace(printed, residual_freedom=np.full(len(targets), network.freedom)),
            "textbook": replace(printed, variance=textbook, test_freedom=printed.residual_freedom),
        }

    def fit(test: str) -> Fit:
        targets = range(len(problem.targets))
        return network.fit(lambda part: readings(targets[part])[test], CHUNK, run, "Tuning targets")

    return {test: fit(test) for test in TESTS}


def _printed(
    network: PenalisedNetwork, variance: PrintedVariance, targets: range, fits: Sequence[Tuned]
) -> Estimates:
    """The paper's test has as many degrees of freedom as there are non-zero coefficients."""
    coefficient = np.array([fit.coefficient for fit in fits])
    w = [
        variance.of(fit, network.y[:, target], network.excluded[target])
        for target, fit in zip(targets, fits, strict=True)
    ]
    rss = np.array([fit.residual @ fit.residual for fit in fits])
    active = np.count_nonzero(coefficient, axis=1)
    return Estimates(coefficient, np.array(w), rss, network.freedom - active, active)


def _tuner(network: PenalisedNetwork, mixes: Sequence[float]) -> Callable[[range], list[Tuned]]:
    grid = checked_mixes(mixes)
    design = lay_out(network.x, grid)

    def tune(targets: range) -> list[Tuned]:
        solver = Solver(design, grid, network.problem.intercept)
        return [_tune(solver, network, target) for target in targets]

    return tune


def _tune(solver: Solver, network: PenalisedNetwork, target: int) -> Tuned:
    try:
        return solver.tune(network.y[:, target], network.excluded[target])
    except FloatingPointError:
        raise InputError(
            f"The regression of {network.problem.targets[target]} cannot be solved accurately, because some "
            "regulators are nearly exact combinations of others. Remove those regulators, or use ridge."
        ) from None
