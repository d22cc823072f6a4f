"""Test each regulator's activity between two groups of samples. docs/regulators.md has the reasoning."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, softmax

from stablegrn.arrays import Bools, Floats
from stablegrn.prepare.activity import comparable, projection
from stablegrn.prepare.residuals import residuals

GRID = 500  # the variances that a regulator may have
ROUNDS = 3
VAGUE = 10  # how many regulators the vague prior counts for
TAIL = 0.025


@dataclass(frozen=True)
class Changes:
    change: Floats
    margin: Floats  # half of the 95% interval
    p_value: Floats


def group_difference(values: Floats, first: Bools, covariates: Floats | None) -> tuple[Floats, Floats, float]:
    """Return each column's adjusted difference, the residuals, and its variance for a noise of 1."""
    group, rest = (residuals(x - x.mean(axis=0), covariates) for x in (first[:, None] * 1.0, values))
    unit = 1 / float(np.sum(group**2))
    difference = unit * (group[:, 0] @ rest)
    return difference, rest - group * difference, unit


def activity_changes(
    values: Floats, regulons: Floats, compared: Bools, first: Bools, covariates: Floats | None
) -> Changes:
    """Compare the `first` of the `compared` samples with the rest of them.

    A change has two variances. One is the activity's own, among samples, which holds whatever its targets
    share. The other is what any set of as many genes would show, once many genes truly change.
    """
    weights = projection(regulons)
    genes, noise, unit = group_difference(comparable(values)[compared], first, covariates)
    freedom = len(noise) - 2 - (0 if covariates is None else covariates.shape[1])
    independent = np.sum(weights**2, axis=0)  # an activity's variance if genes were independent
    inflation, chance = _variances(np.sum((noise @ weights) ** 2, axis=0) / freedom / independent, freedom)

    scatter = max(genes.var() - unit * noise.var(axis=1).sum() / freedom, 0)
    baseline = (genes.mean() - np.median(genes)) * np.sum(weights, axis=0, where=regulons != 0)
    errors = np.sqrt(independent[:, None] * (unit * inflation + scatter) + baseline[:, None] ** 2)

    def beyond(size: Floats) -> Floats:
        return np.sum(chance * ndtr(-size[:, None] / errors), axis=1)

    low, high = np.log(errors[:, 0]), np.log(3 * errors[:, -1])
    for _ in range(24):
        middle = (low + high) / 2
        short = beyond(np.exp(middle)) > TAIL
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    change = genes @ weights
    return Changes(change, np.exp(high), np.minimum(2 * beyond(np.abs(change)), 1))


def _variances(observed: Floats, freedom: int) -> tuple[Floats, Floats]:
    """Return a grid of variances, and each regulator's posterior on it, under a prior learned from all.

    The prior is a histogram, since a few regulons may move together far more than the rest. Part of it
    stays flat in the logarithm, which alone would give Student's t.
    """
    logs = np.log(np.maximum(observed, 1e-12))
    reach = np.sqrt(2 / freedom)
    grid = np.linspace(logs.min() - 6 * reach, logs.max() + 16 * reach, GRID)
    gap = logs[:, None] - grid
    likelihood = freedom / 2 * (gap - np.exp(gap))
    chance = softmax(likelihood, axis=1)
    for _ in range(ROUNDS):
        others = np.maximum(chance.sum(axis=0) - chance, 0)
        chance = softmax(likelihood + np.log(others + VAGUE / GRID), axis=1)
    return np.exp(grid), chance
