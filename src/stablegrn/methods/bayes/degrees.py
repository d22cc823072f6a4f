"""The prior on networks: a learned distribution of in-degrees and another of out-degrees.

A network of E edges has prior weight prod(P_in(d) d!) prod(P_out(d) d!) (E + 1) / E!. That is
the configuration model, but for E + 1: each side's prior falls off as 1 / E, which should count only once.
A degree is the whole part of a log-logistic variable, which spans "all alike" to "a few hubs".
"""

import math
from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.jit import inline, inner

LOG_MEDIAN_SD = 1.0
LOG_SHAPE_MEAN, LOG_SHAPE_SD = math.log(3), 0.75
MOST_SHAPE = 20.0
STEPS = 5  # Metropolis steps in a sweep
# Real data never run out of faint associations, so edges beyond these many must show more evidence.
USUAL_DEGREE, SPARE_EDGES, MOST_PENALTY = 4.0, 20, 50.0


class Degrees(NamedTuple):
    """One side of the network: the targets or the regulators."""

    degree: Ints  # of each gene
    genes: Ints  # of each degree
    law: Floats  # log median and log shape
    gain: Floats  # by degree: the factor on the prior weight for one more edge
    centre: float  # prior mean of the log median


def empty_degrees(genes: int, most: int, median: float) -> Degrees:
    count = np.zeros(most + 1, np.int64)
    count[0] = genes
    law = np.array([math.log(median), LOG_SHAPE_MEAN])
    return Degrees(np.zeros(genes, np.int64), count, law, np.zeros(most + 1), law[0])


@inline
def shift_degree(side: Degrees, gene: int, change: int) -> None:
    side.genes[side.degree[gene]] -= 1
    side.degree[gene] += change
    side.genes[side.degree[gene]] += 1


@inline
def total_gain(edges: int, targets: int) -> float:
    """Return the factor that one more edge brings through the network's total."""
    excess = (edges - SPARE_EDGES) / targets - USUAL_DEGREE
    return (edges + 2) / (edges + 1) ** 2 / min(1 + max(excess, 0) ** 2, MOST_PENALTY)


@inner
def tabulate_gain(side: Degrees) -> None:
    log_median, shape = side.law[0], math.exp(side.law[1])
    below = _mass(0, log_median, shape)
    for degree in range(1, len(side.gain)):
        mass = _mass(degree, log_median, shape)
        side.gain[degree - 1] = degree * mass / below
        below = mass


@inner
def draw_law(side: Degrees, rng: np.random.Generator) -> None:
    """Update the distribution by Metropolis steps, of sizes from its standard error up to 1."""
    current = _log_posterior(side, side.law[0], side.law[1])
    for _ in range(STEPS):
        step = len(side.degree) ** (-0.5 * rng.random())
        log_median = side.law[0] + step * (2 * rng.random() - 1)
        log_shape = side.law[1] + step * (2 * rng.random() - 1)
        proposed = _log_posterior(side, log_median, log_shape)
        if math.log(rng.random()) < proposed - current:
            side.law[0], side.law[1], current = log_median, log_shape, proposed


@inner
def _log_posterior(side: Degrees, log_median: float, log_shape: float) -> float:
    shape = math.exp(log_shape)
    if shape > MOST_SHAPE:
        return -np.inf
    total = -0.5 * ((log_median - side.centre) / LOG_MEDIAN_SD) ** 2
    total -= 0.5 * ((log_shape - LOG_SHAPE_MEAN) / LOG_SHAPE_SD) ** 2
    for degree in range(len(side.genes)):
        if side.genes[degree]:
            total += side.genes[degree] * math.log(_mass(degree, log_median, shape))
    return total


@inner
def _mass(degree: int, log_median: float, shape: float) -> float:
    low = math.exp(shape * (math.log(degree) - log_median)) if degree else 0.0
    high = math.exp(shape * (math.log(degree + 1) - log_median))
    return (high - low) / (1 + high) / (1 + low)
