"""Sort the pairs by what is known of them beforehand. The sampler learns how much each kind is worth."""

import numpy as np
from numpy.typing import NDArray

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.known import EXPECTATIONS, Known
from stablegrn.prepare.problem import Problem, take_genes

Kinds = NDArray[np.uint8]

RESPONSES = (1.0, 2.0, 3.0, 5.0)  # in standard deviations
LEAST_CONTROLS = 10


def pair_kinds(problem: Problem, known: Known | None, activities: Ints, stimuli: int) -> Kinds:
    """Return targets x columns: the regulators, the `activities` of some of them, and the stimuli."""
    kind = np.ones((len(problem.targets), len(problem.regulators)), np.uint8)
    count = 1
    if problem.perturbed is not None:
        response = _responses(problem)
        kind += np.where(np.isnan(response), 0, 1 + np.digitize(response, RESPONSES)).astype(np.uint8)
        count *= len(RESPONSES) + 2
    if known is not None:
        targets = problem.places(problem.targets)
        kind += np.uint8(count) * known.edges[targets]
        count *= 2
        if known.useful:
            kind += (count * np.digitize(known.expected[targets], EXPECTATIONS)).astype(np.uint8)
            count *= len(EXPECTATIONS) + 1
    by_activity = kind[:, activities] + np.uint8(count)
    kind[problem.self_pairs] = by_activity[problem.self_pairs[:, activities]] = 0
    kind[:, np.ptp(problem.x, axis=0) == 0] = 0
    return np.hstack(
        [kind, by_activity, np.full((len(kind), stimuli), 1 if count == 1 else 2 * count + 1, np.uint8)]
    )


def _responses(problem: Problem) -> Floats:
    """Return targets x regulators: how far the target moved on average where the regulator was hit, or NaN.

    Most samples leave most genes alone, so each target's median and spread serve as its control.
    """
    assert problem.perturbed is not None
    steady = np.zeros(0) if problem.course is None else problem.course.steady[problem.point]
    rows = np.flatnonzero(steady) if steady.sum() >= LEAST_CONTROLS else np.arange(len(problem.y))
    x, y = problem.x[rows], problem.y[rows] - np.median(problem.y[rows], axis=0)
    y /= np.maximum(np.quantile(np.abs(y), 0.683, axis=0), 0.01 * problem.y.std(axis=0))
    hit = take_genes(problem.perturbed[rows], problem.places(problem.regulators))
    change = hit * np.where(np.ptp(x, axis=0) > 0, x - np.median(x, axis=0), 1)
    with np.errstate(invalid="ignore"):
        return np.abs(y.T @ change) / np.abs(change).sum(axis=0)
