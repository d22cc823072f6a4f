"""The score function that suits the residuals, chosen from a straight line and four smooth steps."""

from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.methods.regression import NEGLIGIBLE

KNOTS = np.array([0.02, 0.2, 0.5, 0.8, 0.98])  # one step lies between each two of these quantiles
WIDTH = 1.2  # of a step, as a multiple of the distance between its knots
WIDTH_LIMITS = (0.1, 2)  # in interquartile ranges
RIDGE = 2.0  # on the steps' heights, so that few samples give a score near the straight line
CHANCE_GAIN = 15  # samples' worth of precision that adapting can seem to gain from normal noise
FENCE = 8  # residuals beyond this many times the central 80% range are gross errors, not part of the mean


def quantiles(ordered: Floats, levels: Floats) -> Floats:
    """Read quantiles off sorted rows. Those of -x mirror those of x."""
    position = levels * (ordered.shape[1] - 1)
    below = position.astype(np.int64)
    return ordered[:, below] + (position - below) * (ordered[:, below + 1] - ordered[:, below])


@dataclass(frozen=True)
class Score:
    """A score function at each residual, with a mean slope of 1. Matrices are targets x samples."""

    excess: Floats  # the residual less its score: the part of the noise that can be taken out of the target
    slope: Floats


class ScoreBasis:
    """The candidate score functions, evaluated at each target's residuals."""

    def __init__(self, residual: Floats) -> None:
        ordered = np.sort(residual, axis=1)
        low, lower, median, upper, high = quantiles(ordered, np.array([0.1, 0.25, 0.5, 0.75, 0.9])).T[
            ..., None
        ]
        self.residual = residual - median
        self._fence = FENCE * (high - low)
        middle = np.maximum(upper - lower, np.sqrt(NEGLIGIBLE))
        narrowest, widest = WIDTH_LIMITS
        width = np.clip(WIDTH * np.diff(quantiles(ordered, KNOTS)), narrowest * middle, widest * middle)
        centre = quantiles(ordered, (KNOTS[1:] + KNOTS[:-1]) / 2) - median

        targets, rows = residual.shape
        self._rate = 1 / np.hstack([np.maximum(self.residual.std(axis=1, keepdims=True), middle), width])
        self._values = np.empty((targets, len(KNOTS), rows))  # the line, then the steps
        line, steps = self._values[:, 0], self._values[:, 1:]
        np.multiply(self.residual, self._rate[:, :1], out=line)
        np.subtract(self.residual[:, None], centre[..., None], out=steps)
        steps *= self._rate[:, 1:, None]
        np.tanh(steps, out=steps)

        total = self._values.sum(axis=2)
        products = self._values @ self._values.mT
        self._scatter = products - total[:, :, None] * total[:, None] / rows
        self._mean_slope = self._rate.copy()
        self._mean_slope[:, 1:] *= 1 - products.diagonal(axis1=1, axis2=2)[:, 1:] / rows  # tanh' = 1 - tanh^2

    def efficient_excess(self) -> Floats:
        """The excess over the score of least variance."""
        return self._excess(self._least_variance(self._mean_slope[..., None]))

    def spread_proof(self) -> Score:
        """The score of least variance whose mean stays the same if the noise is stretched about its mean."""
        slopes = 1 - self._values**2
        slopes[:, 0] = 1
        deviation = np.clip(self.residual, -self._fence, self._fence)
        deviation -= deviation.mean(axis=1, keepdims=True)
        stretch = np.vecdot(slopes, deviation[:, None]) * self._rate / deviation.shape[1]
        height = self._least_variance(np.stack([self._mean_slope, stretch], axis=2))
        return Score(self._excess(height), ((height * self._rate)[:, None] @ slopes)[:, 0])

    def _least_variance(self, constraints: Floats) -> Floats:
        """Combine the basis so that the first constraint comes to 1 and any other to 0."""
        penalty = np.diag([1e-9, *[RIDGE] * (len(KNOTS) - 1)])
        directions = np.linalg.solve(self._scatter + penalty, constraints)
        products = constraints.mT @ directions
        height = directions[..., 0]
        if constraints.shape[2] == 2:
            share = products[:, 0, 1] / np.maximum(products[:, 1, 1], np.finfo(float).tiny)
            height = height - share[:, None] * directions[..., 1]
        return self._shrink_to_line(height / np.vecdot(height, self._mean_slope)[:, None])

    def _shrink_to_line(self, height: Floats) -> Floats:
        """Keep only as much of the departure from least squares as its gain in precision supports."""
        line = np.zeros_like(height)
        line[:, 0] = 1 / self._rate[:, 0]
        before, after = (np.einsum("ti,tij,tj->t", each, self._scatter, each) for each in (line, height))
        gain = self.residual.shape[1] * (before / np.maximum(after, np.finfo(float).tiny) - 1)
        gain *= self._long_tailed()
        return height + (line - height) * (CHANCE_GAIN / np.maximum(gain, CHANCE_GAIN))[:, None]

    def _long_tailed(self) -> Floats:
        """From 0 to 1 as the kurtosis passes a normal's. A gain from short tails rests on their edges."""
        squared = (self.residual - self.residual.mean(axis=1, keepdims=True)) ** 2
        kurtosis = np.mean(squared**2, axis=1) / np.maximum(squared.mean(axis=1), NEGLIGIBLE) ** 2
        return np.clip(kurtosis - 3, 0, 1)

    def _excess(self, height: Floats) -> Floats:
        return self.residual - (height[:, None] @ self._values)[:, 0]
