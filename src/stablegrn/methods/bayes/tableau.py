"""One target's regression, kept up to date as columns enter and leave it.

This is the symmetric sweep operator on the cross products, with the prior precision added to the diagonal.
Only the diagonal, the target's row and the rows of the members are stored. Each change returns the fall in
the residual sum of squares.
"""

import math

from stablegrn.arrays import Floats, Ints
from stablegrn.compiled import inlined, step
from stablegrn.methods.bayes.state import Dictionary, Tableau

FAST_MATH = {"reassoc", "contract", "nnan", "ninf", "nsz"}  # so that sums and minima use vector instructions


@step
def start(t: Tableau, dictionary: Dictionary, entry: int, members: Ints, slab: float) -> float:
    """Enter these members into an empty model, whose products with the target are in `t.response`."""
    for column in range(len(t.diagonal)):
        t.diagonal[column] = 1 + 1 / slab
    fall = 0.0
    for slot in range(len(members)):
        fall += enter(t, slot, dictionary, entry, members[slot])
    return fall


@step
def enter(t: Tableau, size: int, dictionary: Dictionary, entry: int, column: int) -> float:
    """Put a column into a model of this size."""
    row, new = t.pivot_row, t.rows[size]
    if len(dictionary.gram):
        copy(new, dictionary.gram[entry, column])
    else:
        for other in range(len(new)):
            new[other] = _product(dictionary, entry, other, column)
    copy(row, new)
    for slot in range(size):
        _subtract(row, new[t.members[slot]], t.rows[slot])
    for slot in range(size):
        row[t.members[slot]] = t.rows[slot, column]
    fall = _pivot(t, size, column, 1.0)
    scale = -t.diagonal[column]
    for other in range(len(row)):
        new[other] = row[other] * scale
    new[column] = -scale
    t.members[size] = column
    return fall


@step
def leave(t: Tableau, size: int, slot: int) -> float:
    """Take a member out of a model of this size. The last one moves to the slot that it frees."""
    column = t.members[slot]
    copy(t.pivot_row, t.rows[slot])
    copy(t.rows[slot], t.rows[size - 1])
    t.members[slot] = t.members[size - 1]
    return _pivot(t, size - 1, column, -1.0)


@step
def log_evidence(
    t: Tableau, dictionary: Dictionary, entry: int, members: Ints, total: float, slab: float
) -> float:
    """Return the log likelihood of a model, given its members' products with the target in `t.products`."""
    factor, solved, residual, volume = t.factor, t.factor[-1], total, 1.0
    for i in range(len(members)):
        value = t.products[i]
        for j in range(i):
            shared = _product(dictionary, entry, members[i], members[j]) - dot(factor[i, :j], factor[j])
            factor[i, j] = shared / factor[j, j]
            value -= factor[i, j] * solved[j]
        own = 1 + 1 / slab - dot(factor[i, :i], factor[i])
        factor[i, i] = math.sqrt(own)
        solved[i] = value / factor[i, i]
        residual -= solved[i] ** 2
        volume *= own * slab
    return -(math.log(volume) + dictionary.dof * math.log(residual)) / 2 - dictionary.log_volume[entry]


@inlined
def _product(dictionary: Dictionary, entry: int, one: int, other: int) -> float:
    if len(dictionary.gram):
        return dictionary.gram[entry, one, other]
    column = dictionary.columns[dictionary.column_set[entry], other]
    return dot(dictionary.weighted[entry, one], column) * dictionary.scale[entry, other]


@inlined
def _pivot(t: Tableau, size: int, column: int, direction: float) -> float:
    """Sweep what is stored on `column`, whose row is in `pivot_row`."""
    row, diagonal, response = t.pivot_row, t.diagonal, t.response
    inverse = 1 / diagonal[column]
    for slot in range(size):
        factor = t.rows[slot, column] * inverse
        _subtract(t.rows[slot], factor, row)
        t.rows[slot, column] = direction * factor
    factor = response[column] * inverse
    fall = factor * response[column]
    for other in range(len(row)):
        response[other] -= factor * row[other]
        diagonal[other] -= row[other] ** 2 * inverse
    response[column], diagonal[column] = direction * factor, -inverse
    return fall


@inlined
def _subtract(row: Floats, factor: float, other: Floats) -> None:
    for column in range(len(row)):
        row[column] -= factor * other[column]


@inlined
def copy(to: Floats, values: Floats) -> None:
    for index in range(len(values)):
        to[index] = values[index]


@inlined
def dot(one: Floats, other: Floats) -> float:
    """Sum the products over the length of the first."""
    total = 0.0
    for index in range(len(one)):
        total += one[index] * other[index]
    return total
