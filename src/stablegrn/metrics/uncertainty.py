"""Figures with 95% intervals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, stdtrit

from stablegrn.seeds import generator

Z = 1.959964
RESAMPLES = 1000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        """A count or another figure that has no sampling error of its own."""
        return cls(float(value), float(value), float(value))

    @classmethod
    def normal(cls, value: float, error: float) -> "Estimate":
        return cls(float(value), float(value - Z * error), float(value + Z * error))


def mean_of(values: ArrayLike) -> Estimate:
    """Return the mean with Student's interval."""
    sample = np.asarray(values, dtype=float)
    if len(sample) < 2:
        return Estimate(float(sample[0]) if len(sample) else np.nan, -np.inf, np.inf)
    reach = stdtrit(len(sample) - 1, 0.975) * sample.std(ddof=1) / np.sqrt(len(sample))
    return Estimate(float(sample.mean()), float(sample.mean() - reach), float(sample.mean() + reach))


def median_of(values: ArrayLike) -> Estimate:
    """Return the median with the interval between order statistics, which assumes no distribution."""
    sample = np.sort(np.asarray(values, dtype=float))
    if not len(sample):
        return Estimate.exact(np.nan)
    outside = np.count_nonzero(bdtr(np.arange(len(sample)), len(sample), 0.5) <= 0.025)
    padded = np.concatenate([[-np.inf], sample, [np.inf]])
    return Estimate(float(np.median(sample)), float(padded[outside]), float(padded[-1 - outside]))


def median_contrast(samples: Sequence[ArrayLike], weights: Sequence[float]) -> Estimate:
    """Return a weighted sum of the medians of paired samples, with a percentile bootstrap interval."""
    values = np.array(samples, dtype=float)
    size = values.shape[1]
    resampled = values[:, generator(0, "medians").integers(size, size=(RESAMPLES, size))]
    ends = np.quantile(weights @ np.median(resampled, axis=2), [0.025, 0.975])
    return Estimate(float(weights @ np.median(values, axis=1)), *map(float, ends))


def least(estimates: Iterable[Estimate]) -> Estimate:
    """Return the least of several quantities: it is above a bound only if each of them is."""
    table = np.array(list(estimates))
    return Estimate(*map(float, table.min(axis=0))) if len(table) else Estimate.exact(np.nan)


def greatest(estimates: Iterable[Estimate]) -> Estimate:
    """Return the greatest of several quantities: it is below a bound only if each of them is."""
    opposite = least(Estimate(-value, -high, -low) for value, low, high in estimates)
    return Estimate(-opposite.value, -opposite.high, -opposite.low)
