"""The priors on coefficients, learned from all targets together.

A target's coefficients are normal about `mean`, with its residual variance over its own `precision`.
The precisions are gamma variables about a shared one, so that the prior has heavy tails.
"""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.edges.methods.bayes.jit import inner

SHAPE = 2.0  # of the precisions; a coefficient's prior is then Student's t on 4 degrees of freedom
PRIOR_SHAPE, PRIOR_RATE = 0.5, 0.05  # of the shared variance


class Widths(NamedTuple):
    precision: Floats  # for each target
    variance: Floats  # one number, shared
    least: float  # of the shared variance


def initial_widths(targets: int, variance: float, least: float) -> Widths:
    variance = max(variance, least)
    return Widths(np.full(targets, 1 / variance), np.array([variance]), least)


@inner
def draw_precision(widths: Widths, target: int, count: int, squares: float, rng: np.random.Generator) -> None:
    """Draw a target's precision, given the squares of `count` coefficients in units of its residual."""
    rate = SHAPE * widths.variance[0] + squares / 2
    widths.precision[target] = rng.standard_gamma(SHAPE + count / 2) / rate


@inner
def draw_variance(widths: Widths, rng: np.random.Generator) -> None:
    rate = PRIOR_RATE
    for precision in widths.precision:
        rate += SHAPE * precision
    variance = rng.standard_gamma(PRIOR_SHAPE + SHAPE * len(widths.precision)) / rate
    if variance > widths.least:
        widths.variance[0] = variance
