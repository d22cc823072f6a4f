"""The cross products that the sampler reads in place of the data.

A target's regression has these columns, in order: the regulators; an indicator for each suspect row, which
marks that row as an outlier when it is in the model; the target's own past; and the target.
"""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.columns import Columns
from stablegrn.methods.bayes.jit import inline

MOST_IN_DEGREE = 100
MOST_SUSPECTS = 12
SPARE_ROWS, ROWS_PER_SUSPECT = 6, 3  # a row can be called an outlier only beside enough others
LEAST_RESIDUAL = 1e-6  # the share of a target's variance that no model explains, even with an identical gene


class Design(NamedTuple):
    x: Floats  # rows x regulators
    gram: Floats  # regulators x regulators
    squares: Floats  # the diagonal of `gram`
    suspects: Ints  # targets x suspects: the rows that may be outliers
    among_suspects: Floats  # targets x suspects x suspects
    past: Floats  # targets x columns
    response: Floats  # targets x columns
    own: Ints  # for each target, the regulator that is no candidate, or -1
    dof: int
    lagged: bool
    most: int  # regulators that one target may have


def build_design(columns: Columns) -> Design:
    x, y, past = columns.x, columns.y, columns.past
    suspects = _most_extreme_rows(columns)
    fixed = columns.basis[suspects]
    among_suspects = np.eye(suspects.shape[1]) - fixed @ fixed.transpose(0, 2, 1)

    def products(values: Floats) -> Floats:
        at_suspects = np.take_along_axis(values.T, suspects, axis=1)
        blocks = [values.T @ x, at_suspects, (values * past).sum(axis=0), (values * y).sum(axis=0)]
        return np.ascontiguousarray(np.column_stack(blocks))

    response = products(y)
    response[:, -1] += LEAST_RESIDUAL * len(y) + columns.rounding / columns.y_unit**2
    gram = x.T @ x
    return Design(
        x=x,
        gram=gram,
        squares=gram.diagonal().copy(),
        suspects=suspects,
        among_suspects=among_suspects,
        past=products(past),
        response=response,
        own=columns.own,
        dof=columns.dof,
        lagged=columns.lagged,
        most=min(len(gram), MOST_IN_DEGREE),
    )


def _most_extreme_rows(columns: Columns) -> Ints:
    """Return each target's rows that lie furthest from the median, once its own past is allowed for."""
    values = (columns.y - columns.past * (columns.past * columns.y).mean(axis=0)).T
    distance = np.abs(values - np.median(values, axis=1, keepdims=True)).round(9)  # so that ties stay ties
    count = min(max(columns.dof - SPARE_ROWS, 0) // ROWS_PER_SUSPECT, MOST_SUSPECTS)
    return np.argsort(-distance, axis=1, kind="stable")[:, :count].copy()


@inline
def load_products(row: Floats, design: Design, target: int, column: int) -> None:
    """Fill `row` with the products of one of the target's columns and all those before the last."""
    regulators, suspects = len(design.gram), design.suspects[target]
    past = regulators + len(suspects)
    if column < regulators:
        copy(row, design.gram[column])
        for index in range(len(suspects)):
            row[regulators + index] = design.x[suspects[index], column]
    elif column < past:
        copy(row, design.x[suspects[column - regulators]])
        copy(row[regulators:], design.among_suspects[target, column - regulators])
    else:
        copy(row, design.past[target])
    row[past] = design.past[target, column]


@inline
def copy(to: Floats, values: Floats) -> None:
    for index in range(len(values)):
        to[index] = values[index]
