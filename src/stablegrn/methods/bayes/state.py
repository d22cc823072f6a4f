"""The arrays that the sampler's kernels read and write."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stablegrn.arrays import Floats, Ints

Singles = NDArray[np.float32]

MOST_MEMBERS = 40  # the columns in one target's model
# A slab is the prior variance of a member's t statistic. Edges much weaker look just like no edges.
SLABS = 16 * 4.0 ** np.arange(8)


class Dictionary(NamedTuple):
    """The regressions among which a target chooses. Each entry has its own precision matrix P.

    A column f is scaled so that f'Pf = 1, or to zero if P leaves nothing of it.
    """

    columns: Floats  # sets x columns x rows, unscaled; entries share sets
    column_set: Ints  # for each entry
    scale: Floats  # entries x columns
    weighted: Floats  # entries x columns x rows: Pf
    gram: Floats  # entries x columns x columns; or with no entries, to work its rows out as they are needed
    log_volume: Floats  # for each entry, half the log determinant of its covariance
    dof: int  # what the rows are worth


class Priors(NamedTuple):
    """What all targets share."""

    entry: Floats  # the weights of the entries that a target can choose from
    slab: Floats
    growth: Floats  # by the size of a model, the factor for one more member
    hub: Floats  # each column's weight, given its targets
    relief: Floats  # and the change in that weight for each unit that a target itself contributed
    kind: Floats  # the weight of each kind of pair; kind 0 is no candidate


class Targets(NamedTuple):
    """A block of targets, and the state of each. The first axis is the target."""

    y: Floats
    total: Floats  # targets x entries to choose from: y'Py
    first: Ints  # the first of those entries
    kind: NDArray[np.uint8]  # targets x columns
    belief: Singles  # the probabilities of the pairs, as the priors know them
    entry: Ints  # counted from `first`
    slab: Ints
    size: Ints
    members: Ints
    slopes: Floats  # the members' posterior means
    cross: Floats  # targets x columns: f'Py in the present entry


class Tally(NamedTuple):
    """Each target's means over its visits, and sums over the block."""

    probability: Singles  # targets x columns
    coefficient: Singles  # the same, for unscaled columns
    entry: Floats  # targets x entries to choose from
    slab: Floats  # summed over the targets that have a member
    kinds: Floats  # for each kind of pair, the members found and those that the prior expected
    error: Floats  # for each target, its probabilities' squared standard errors, weighted by themselves


class Tableau(NamedTuple):
    """One target's regression, and room to work."""

    rows: Floats  # slots x columns
    diagonal: Floats  # residual sum of squares outside the model; minus the posterior variance inside it
    response: Floats  # product with the residual outside; posterior mean inside
    members: Ints  # the column in each slot
    pivot_row: Floats
    odds: Floats  # each column's prior odds
    rate: Floats  # and its rate of birth, but for a common factor
    base: Floats
    proposed: Floats  # the products with the target in another entry
    probability: Floats  # over the present visit
    coefficient: Floats
    squares: Floats  # of the visits' probabilities
    factor: Floats  # Cholesky's, of the members' cross products
    products: Floats  # of the members with the target
    chances: Floats  # of the entries or the slabs


def empty_tableau(columns: int, entries: int) -> Tableau:
    vectors = "diagonal response pivot_row odds rate base proposed probability coefficient squares"
    return Tableau(
        rows=np.zeros((MOST_MEMBERS, columns)),
        members=np.zeros(MOST_MEMBERS, np.int64),
        factor=np.zeros((MOST_MEMBERS + 1, MOST_MEMBERS)),
        products=np.zeros(MOST_MEMBERS),
        chances=np.zeros(max(entries, len(SLABS))),
        **{name: np.zeros(columns) for name in vectors.split()},
    )
