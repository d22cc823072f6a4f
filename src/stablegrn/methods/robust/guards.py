"""Signs that the bulk of a target does not move with its mean, so that adapting would mislead."""

import numpy as np
from scipy.special import ndtri

from stablegrn.arrays import Bools, Floats
from stablegrn.methods.regression import NEGLIGIBLE
from stablegrn.methods.robust.projection import Projection
from stablegrn.methods.robust.score import quantiles

TIED_SHARE = 0.1
VALLEY = 2.5  # how much denser than the valley between them two modes must be
FALSE_ALARMS = 0.005  # the share of well-behaved targets that each test may send to least squares
WARY_SAMPLES = 15  # the test of spread may send (this / samples)^2 of them, if that is more

# The discount on |t|. These were set by simulation; `studies.calibration` measures their effect.
DISCOUNT_START = 0.2  # the spread's z at which it starts
DISCOUNT_RATE = 0.5  # for each unit of that z
DISCOUNT_LIMIT = 0.6
DOUBLING_SUPPORT = 30  # it doubles for a coefficient that rests on this many samples


def heavily_tied(y: Floats) -> Bools:
    """Which targets have one value, such as zero, in more than a tenth of the samples."""
    ordered = np.sort(y, axis=1)
    run = int(TIED_SHARE * y.shape[1])
    return np.any(ordered[:, run:] == ordered[:, : y.shape[1] - run], axis=1)


def bimodal(residual: Floats) -> Bools:
    """Which targets have a tenth of their residuals spread thinly between two dense tenths."""
    gaps = np.diff(quantiles(np.sort(residual, axis=1), np.linspace(0.05, 0.95, 10)))
    left = np.minimum.accumulate(gaps, axis=1)
    right = np.minimum.accumulate(gaps[:, ::-1], axis=1)[:, ::-1]
    by_chance = 1 + 10 / np.sqrt(residual.shape[1])
    return np.any(gaps > VALLEY * by_chance * np.maximum(left, right), axis=1)


def alarming(projection: Projection, z: Floats, false_alarms: float = FALSE_ALARMS) -> Bools:
    """Which targets have a z statistic beyond chance, allowing for the number of regulators."""
    return np.abs(z).max(axis=1) > -ndtri(false_alarms / (2 * projection.candidates))


def unequal_spread(projection: Projection, trend: Floats) -> Bools:
    """Which targets' spread follows a regulator. Few samples can hide much, so they need less evidence."""
    samples = projection.kept.shape[1]
    return alarming(projection, trend, np.clip((WARY_SAMPLES / samples) ** 2, FALSE_ALARMS, 1))


def spread_trend(projection: Projection, residual: Floats) -> Floats:
    """Return the z statistic for the growth of the residuals' size with each regulator."""
    size = np.abs(residual - np.median(residual, axis=1, keepdims=True))
    size /= (
        size + 2 * np.median(size, axis=1, keepdims=True) + np.sqrt(NEGLIGIBLE)
    )  # bounded, against outliers
    size -= size.mean(axis=1, keepdims=True)
    size *= projection.kept  # a residual at high leverage is mostly the error of extrapolating
    variance = np.maximum(size.var(axis=1, keepdims=True), NEGLIGIBLE)
    return projection.coefficient(size) / np.sqrt(variance * projection.inflation)


def discounted(projection: Projection, t: Floats, trend: Floats, residual: Floats) -> Floats:
    """Return |t|, less a discount where skew and spread could have made the effect.

    A sample of right-skewed noise usually lacks its share of large values. Where the noise is widest the
    target then seems low, and the standard error is too small as well. Only that sign is discounted.
    """
    deviation = residual - residual.mean(axis=1, keepdims=True)
    squared = deviation**2
    variance = np.maximum(squared.mean(axis=1, keepdims=True), NEGLIGIBLE)
    skewness = np.vecdot(squared, deviation)[:, None] / (residual.shape[1] * variance**1.5)
    suspect = -np.sign(t) * np.clip(skewness, -1, 1)
    seen = np.clip(DISCOUNT_RATE * (suspect * trend - DISCOUNT_START), 0, DISCOUNT_LIMIT)
    discount = seen * (1 + DOUBLING_SUPPORT / projection.support) + np.maximum(
        suspect * projection.asymmetry, 0
    )
    return np.maximum(np.abs(t) - discount, np.abs(t) / 2)  # never zero, so that every pair keeps a rank
