"""Time courses in which no gene regulates another.

Each function returns series x time points x genes, before measurement noise of variance 1 is added.
Each effect is about as large as that noise.
"""

from collections.abc import Callable

import numpy as np

from stablegrn.arrays import Floats

Rng = np.random.Generator
MEMORY = 0.8  # the autoregressive coefficient


def autoregression(rng: Rng, genes: int, times: int = 48) -> Floats:
    values = rng.standard_normal((times, genes))
    for time in range(1, times):
        values[time] = MEMORY * values[time - 1] + np.sqrt(1 - MEMORY**2) * values[time]
    return values[None]


def random_walks(rng: Rng, genes: int) -> Floats:
    return rng.standard_normal((2, 24, genes)).cumsum(axis=1)


def trends(rng: Rng, genes: int) -> Floats:
    return _repeated(np.outer(np.arange(16), rng.standard_normal(genes)), 3)


def pulse(rng: Rng, genes: int) -> Floats:
    """Early genes peak before late ones in every replicate, as a regulator would before its targets."""
    distance = np.arange(16)[:, None] - rng.uniform(2, 13, genes)
    return _repeated(rng.choice([-1, 1], genes) * np.exp(-((distance / 2) ** 2) / 2), 3)


def rhythm(rng: Rng, genes: int) -> Floats:
    return _repeated(np.sin(2 * np.pi * (np.arange(24)[:, None] / 12 + rng.random(genes))), 2)


def baselines(rng: Rng, genes: int) -> Floats:
    return rng.standard_normal((6, 1, genes)).repeat(8, axis=1)


def technical_replicates(rng: Rng, genes: int) -> Floats:
    """One culture, measured three times, and given as three series."""
    return _repeated(autoregression(rng, genes, 16)[0], 3)


def _repeated(course: Floats, series: int) -> Floats:
    """Give every series the same course, scaled so that the average gene has variance 1."""
    return np.stack([course / np.sqrt(course.var(axis=0).mean())] * series)


SERIES_NULLS: dict[str, Callable[[Rng, int], Floats]] = {
    "autoregression": autoregression,
    "random walks": random_walks,
    "linear trends": trends,
    "pulse": pulse,
    "rhythm": rhythm,
    "a baseline for each series": baselines,
    "technical replicates": technical_replicates,
}
