"""The hidden factors that a comparison allows for."""

import numpy as np

from stablegrn.arrays import Bools, Floats
from stablegrn.methods.changes.slopes import TINY
from stablegrn.methods.shared.spectrum import Spectrum

SAMPLES_PER_FACTOR = 5
MARGIN = 1.1  # over the largest singular value that noise gives
BLOCK = 1000  # genes


def factor_loadings(x: Floats, y: Floats, self_pairs: Bools, member: Floats, freedom: int) -> Floats:
    """Return genes x factors: what the genes `y` still share once each one's best regulator is taken out.

    So a regulator with many targets is no factor, whether it acts in one group or in all. All genes are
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
    spectrum = Spectrum.of(left, freedom)
    edge = MARGIN * np.sqrt(len(y) / freedom) * (np.sqrt(freedom) + np.sqrt(y.shape[1]))
    count = min(int(np.sum(spectrum.values > edge**2)), freedom // SAMPLES_PER_FACTOR)
    return left.T @ spectrum.scores(count) / np.sqrt(spectrum.values[:count])
