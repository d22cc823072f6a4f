"""One target's regression, kept up to date as columns enter and leave it.

This is the symmetric sweep operator on the cross products, with each column's prior precision added to the
diagonal. Only the diagonal, the target's row and the rows of the columns in the model are stored.
"""

import math
from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.design import Design, copy, load_products
from stablegrn.methods.bayes.jit import inline, inner

PIVOT_OVERHEAD = 10  # what goes with a pivot, in units of one row's update


class Prior(NamedTuple):
    """A target's prior precisions, relative to its residual's, and the prior mean for its own past."""

    slab: float
    outlier: Floats  # for each suspect row
    own: float
    own_mean: float


class Tableau(NamedTuple):
    rows: Floats  # slots x columns
    diagonal: Floats  # residual sum of squares outside the model; minus the posterior variance inside it
    response: Floats  # product with the residual outside; posterior mean inside; last, the residual's square
    members: Ints  # the column in each slot
    size: Ints  # one number: the slots in use
    pivot_row: Floats
    work: Ints  # one number: the entries updated so far, a clock that is the same on every machine


def empty_tableau(design: Design) -> Tableau:
    slots, columns = design.most + design.suspects.shape[1] + 1, design.response.shape[1]
    diagonal, response, pivot_row = np.zeros((3, columns))
    members, (size, work) = np.zeros(slots, np.int64), np.zeros((2, 1), np.int64)
    return Tableau(np.zeros((slots, columns)), diagonal, response, members, size, pivot_row, work)


@inner
def reset(tableau: Tableau, design: Design, target: int, prior: Prior) -> None:
    """Start with the target's own past alone."""
    diagonal, response = tableau.diagonal, tableau.response
    regulators, past = len(design.gram), len(diagonal) - 2
    copy(response, design.response[target])
    for column in range(regulators):
        diagonal[column] = design.squares[column] + prior.slab
    for index in range(past - regulators):
        diagonal[regulators + index] = design.among_suspects[target, index, index] + prior.outlier[index]
    diagonal[past] = design.past[target, past] + prior.own
    response[past] += prior.own * prior.own_mean
    response[-1] += prior.own * prior.own_mean**2
    tableau.size[0] = 0
    enter(tableau, design, target, past)


@inner
def enter(tableau: Tableau, design: Design, target: int, column: int) -> None:
    """Put a column into the model."""
    row, size = tableau.pivot_row, tableau.size[0]
    load_products(row, design, target, column)
    new = tableau.rows[size]
    copy(new, row)
    for slot in range(size):
        _subtract(row, new[tableau.members[slot]], tableau.rows[slot])
    for slot in range(size):
        row[tableau.members[slot]] = tableau.rows[slot, column]
    _pivot(tableau, column, 1.0)
    scale = -tableau.diagonal[column]
    for other in range(len(row)):
        new[other] = row[other] * scale
    new[column] = -scale
    tableau.members[size] = column
    tableau.size[0] = size + 1


@inner
def leave(tableau: Tableau, column: int) -> None:
    """Take a column out of the model. The last slot's column moves to the slot that it frees."""
    last, slot = tableau.size[0] - 1, 0
    while tableau.members[slot] != column:
        slot += 1
    copy(tableau.pivot_row, tableau.rows[slot])
    copy(tableau.rows[slot], tableau.rows[last])
    tableau.members[slot] = tableau.members[last]
    tableau.size[0] = last
    _pivot(tableau, column, -1.0)


@inner
def draw_coefficients(tableau: Tableau, variance: float, rng: np.random.Generator) -> None:
    """Replace each posterior mean by a draw given the draws before it. This uses up the tableau."""
    rows, mean, members, size = tableau.rows, tableau.response, tableau.members, tableau.size[0]
    for slot in range(size):
        column = members[slot]
        shift = rng.standard_normal() * math.sqrt(abs(rows[slot, column]) * variance)
        mean[column] += shift
        for later in range(slot + 1, size):
            factor = rows[slot, members[later]] / rows[slot, column]
            mean[members[later]] += factor * shift
            for other in range(later, size):
                rows[later, members[other]] -= factor * rows[slot, members[other]]


@inline
def _pivot(tableau: Tableau, column: int, direction: float) -> None:
    """Sweep what is stored on `column`, whose row is in `pivot_row`."""
    row, diagonal, response = tableau.pivot_row, tableau.diagonal, tableau.response
    inverse = 1 / diagonal[column]
    row[-1] = response[column]
    for slot in range(tableau.size[0]):
        factor = tableau.rows[slot, column] * inverse
        _subtract(tableau.rows[slot], factor, row)
        tableau.rows[slot, column] = direction * factor
    factor = response[column] * inverse
    _subtract(response, factor, row)
    response[column] = direction * factor
    for other in range(len(row)):
        diagonal[other] -= row[other] ** 2 * inverse
    diagonal[column] = -inverse
    tableau.work[0] += (tableau.size[0] + PIVOT_OVERHEAD) * len(row)


@inline
def _subtract(row: Floats, factor: float, other: Floats) -> None:
    for column in range(len(row)):
        row[column] -= factor * other[column]
