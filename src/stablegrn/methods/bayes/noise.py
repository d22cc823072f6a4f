"""The part of each target's residuals that gives itself away as noise. Matrices are targets x rows."""

import numpy as np

from stablegrn.arrays import Bools, Floats
from stablegrn.methods.robust import guards
from stablegrn.methods.robust.score import ScoreBasis

GROSS = 3.5  # standard deviations


def cleanable(y: Floats, starts: Bools) -> Bools:
    """Leave targets with many ties alone, and those that start so far out that they need time to settle.

    If most do, then the others' early jumps are responses too.
    """
    far = gross_excess(y)[:, starts].any(axis=1) if starts.any() else np.zeros(len(y), bool)
    return ~(guards.heavily_tied(y) | far | (np.mean(far) > 0.5))


def shaped_excess(residual: Floats) -> Floats:
    """Adapt to skew and heavy tails as `robust` does."""
    excess = ScoreBasis(residual).efficient_excess() * ~guards.bimodal(residual)[:, None]
    return excess - np.median(excess, axis=1, keepdims=True)


def gross_excess(residual: Floats) -> Floats:
    """Take out outliers alone. In a time course, lesser jumps are mostly responses."""
    residual = residual - np.median(residual, axis=1, keepdims=True)
    limit = GROSS * np.quantile(np.abs(residual), 0.683, axis=1, keepdims=True)
    return residual - np.clip(residual, -limit, limit) * np.minimum(
        limit / np.maximum(np.abs(residual), 1e-300), 1
    )
