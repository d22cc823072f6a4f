"""The cross products that the sampler reads in place of the data."""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.edges.problem import Problem

MOST_REGULATORS = 100  # of one target


class Design(NamedTuple):
    """A target's columns are the regulators, its own past (zeros in static data), and last the target."""

    gram: Floats  # regulators x regulators
    past: Floats  # targets x columns
    response: Floats  # targets x columns
    own: Ints  # for each target, the regulator that is no candidate, or -1
    dof: int
    lagged: bool
    most: int  # regulators that one target may have


def standardise(values: Floats) -> Floats:
    centred = values - values.mean(axis=0)
    return centred / centred.std(axis=0)


def build_design(problem: Problem) -> Design:
    x, y = standardise(problem.x), standardise(problem.y)
    past = np.zeros_like(y) if problem.past is None else standardise(problem.past)

    def products(values: Floats) -> Floats:
        return np.column_stack([values.T @ x, (values * past).sum(axis=0), (values * y).sum(axis=0)])

    dof = len(x) - 1 - problem.spent
    most = min(x.shape[1], MOST_REGULATORS)
    return Design(x.T @ x, products(past), products(y), problem.own, dof, problem.lagged, most)
