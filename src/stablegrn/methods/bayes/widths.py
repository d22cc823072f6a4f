"""The prior width of one kind of coefficient, learned from the whole network.

Coefficients come in groups, such as one target's edges. Those of a group are normal, with the target's
residual variance over the group's precision. The precisions are gamma variables whose mean is one over a
shared variance, so that the prior has heavy tails.
"""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.jit import inline, inner

PRIOR_SHAPE = 0.5  # of the shared variance
LEAST_PRECISION = 1e-6  # keeps the regression well posed when genes are identical


class Widths(NamedTuple):
    precision: Floats  # of each group
    used: Ints  # each group's coefficients that are in the model
    variance: Floats  # one number, shared
    shape: float  # of the precisions; a coefficient's prior is Student's t on 2 x shape degrees of freedom
    typical: float  # the shared variance's prior mean
    least: float  # and its lower bound


def initial_widths(groups: int, shape: float, typical: float, least: float) -> Widths:
    start = max(1.0, least)
    return Widths(
        np.full(groups, 1 / start), np.zeros(groups, np.int64), np.array([start]), shape, typical, least
    )


@inline
def draw_precision(widths: Widths, group: int, squares: float, rng: np.random.Generator) -> None:
    """Draw a group's precision, given its coefficients' sum of squares over the residual variance."""
    rate = widths.shape * widths.variance[0] + squares / 2
    precision = rng.standard_gamma(widths.shape + widths.used[group] / 2) / rate
    if precision > LEAST_PRECISION:
        widths.precision[group] = precision


@inner
def draw_variance(widths: Widths, rng: np.random.Generator) -> None:
    """Draw the shared variance. Empty groups say nothing of it, so they follow it afterwards."""
    shape, rate = PRIOR_SHAPE, PRIOR_SHAPE / widths.typical
    for group in range(len(widths.used)):
        if widths.used[group]:
            shape += widths.shape
            rate += widths.shape * widths.precision[group]
    variance = rng.standard_gamma(shape) / rate
    if variance > widths.least:
        widths.variance[0] = variance
    for group in range(len(widths.used)):
        if not widths.used[group]:
            draw_precision(widths, group, 0.0, rng)
