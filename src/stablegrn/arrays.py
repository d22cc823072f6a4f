"""The types of arrays, and the rows of one that repeat."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def first_copies(values: Floats) -> Ints:
    """For each row, return the first row with the same bytes, which may be itself."""
    first: dict[bytes, int] = {}
    return np.array([first.setdefault(row.tobytes(), at) for at, row in enumerate(values)], np.int64)
