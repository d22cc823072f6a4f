"""The hidden factors that a comparison allows for."""

import numpy as np

from stablegrn.arrays import Bools, Floats
from stablegrn.methods.changes.slopes import TINY

SAMPLES_PER_FACTOR = 5
MARGIN = 1.1  # over the largest singular value that noise gives
BLOCK = 1000  # targets


def factor_loadings(x: Floats, y: Floats, self_pairs: Bools, member: Floats, freedom: int) -> Floats:
    """Return targets x factors: what the targets still share once each one's best regulator is taken out.

    So a regulator with many targets is no factor, whether it acts in one group or in all. The genes are
    free of the groups' means and the covariates, which leave `freedom` degrees of freedom.
    """
    groups = [np.flatnonzero(column) for column in member.T]
    units = [x[rows] / np.sqrt((x[rows] ** 2).sum(axis=0) + TINY) for rows in groups]
    left = y.copy()
    for start in range(0, y.shape[1], BLOCK):
        block = slice(start, start + BLOCK)
        slopes = np.array([y[rows, block].T @ unit for rows, unit in zip(groups, units, strict=True)])
        slopes[:, self_pairs[block]] = 0
        best = (slopes**2).sum(axis=0).argmax(axis=1)
        for rows, unit, slope in zip(groups, units, slopes, strict=True):
            left[rows, block] -= unit[:, best] * slope[np.arange(len(best)), best]
    left /= member @ np.sqrt(member.T @ left**2 / member.sum(axis=0)[:, None] + TINY)
    _, size, loadings = np.linalg.svd(left, full_matrices=False)
    edge = MARGIN * np.sqrt(len(y) / freedom) * (np.sqrt(freedom) + np.sqrt(y.shape[1]))
    return loadings[size > edge][: freedom // SAMPLES_PER_FACTOR].T
