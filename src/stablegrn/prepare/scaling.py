"""The scale on which penalties apply."""

from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats

# A column whose spread is below this share of its size is constant but for rounding.
CONSTANT = 1e-13


@dataclass(frozen=True)
class Scaled:
    values: Floats  # each column has a mean square of 1, or is all zero
    centre: Floats
    scale: Floats


def standardise(values: Floats, intercept: bool = True) -> Scaled:
    """Centre the columns if there is an intercept, and divide them by their root mean square."""
    columns = np.array(values.T, dtype=float, order="C")
    size = np.maximum(np.abs(columns).max(axis=1), np.finfo(float).tiny)
    columns /= size[:, None]  # so that no square overflows
    centre = np.zeros(len(columns))
    for _ in range(2 if intercept else 0):  # the second pass removes what rounding left of a large mean
        mean = columns.mean(axis=1)
        columns -= mean[:, None]
        centre += mean
    spread = np.sqrt(np.einsum("ij,ij->i", columns, columns) / columns.shape[1])
    varies = spread > CONSTANT
    columns /= np.where(varies, spread, np.inf)[:, None]
    return Scaled(columns.T, centre * size, np.where(varies, spread * size, 1.0))
