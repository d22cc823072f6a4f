"""One target's regression, kept up to date as columns enter and leave it.

This is the symmetric sweep operator on the cross products, with each column's prior precision added to the
diagonal. Only the diagonal, the target's row and the rows of the columns in the model are stored.
"""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.edges.methods.bayes.design import Design
from stablegrn.edges.methods.bayes.jit import inner


class Tableau(NamedTuple):
    rows: Floats  # slots x columns
    diagonal: Floats  # residual sum of squares outside the model; minus the posterior variance inside it
    response: Floats  # product with the residual outside; posterior mean inside; last, the residual's square
    members: Ints  # the column in each slot
    size: Ints  # one number: the slots in use
    pivot_row: Floats


def empty_tableau(design: Design) -> Tableau:
    slots, columns = design.most + 1, design.response.shape[1]
    diagonal, response, pivot_row = np.zeros((3, columns))
    members, size = np.zeros(slots, np.int64), np.zeros(1, np.int64)
    return Tableau(np.zeros((slots, columns)), diagonal, response, members, size, pivot_row)


@inner
def reset(tableau: Tableau, design: Design, target: int, slab: float, own_mean: float, own: float) -> None:
    """Start with the target's own past alone. `slab` and `own` are prior precisions."""
    past = len(design.gram)
    for column in range(len(tableau.response)):
        tableau.response[column] = design.response[target, column]
    for column in range(past):
        tableau.diagonal[column] = design.gram[0, 0] + slab
    tableau.diagonal[past] = design.past[target, past] + own
    tableau.response[past] += own * own_mean
    tableau.response[-1] += own * own_mean**2
    tableau.size[0] = 0
    enter(tableau, design, target, past)


@inner
def enter(tableau: Tableau, design: Design, target: int, column: int) -> None:
    """Put a column into the model."""
    row, size = tableau.pivot_row, tableau.size[0]
    _load_products(row, design, target, column)
    new = tableau.rows[size]
    for other in range(len(row)):
        new[other] = row[other]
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
    row, freed, moved = tableau.pivot_row, tableau.rows[slot], tableau.rows[last]
    for other in range(len(row)):
        row[other] = freed[other]
    for other in range(len(row)):
        freed[other] = moved[other]
    tableau.members[slot] = tableau.members[last]
    tableau.size[0] = last
    _pivot(tableau, column, -1.0)


@inner
def _load_products(row: Floats, design: Design, target: int, column: int) -> None:
    past = len(design.gram)
    source = design.past[target] if column == past else design.gram[column]
    for other in range(past):
        row[other] = source[other]
    row[past] = design.past[target, column]


@inner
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


@inner
def _subtract(row: Floats, factor: float, other: Floats) -> None:
    for column in range(len(row)):
        row[column] -= factor * other[column]
