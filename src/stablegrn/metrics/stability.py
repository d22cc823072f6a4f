"""How well the networks from repeated data sets agree (Rajapakse and Mundra, equations 7 to 9)."""

import numpy as np

from stablegrn.arrays import Bools, Floats


def agreement(networks: Bools, empty: float = 1) -> Floats:
    """Return 1 - |E xor F| / (|E| + |F|) for every two networks. Two empty networks agree by `empty`.

    The first axis of `networks` runs over the networks.
    """
    edges = networks.reshape(len(networks), -1).astype(float)
    sizes = edges.sum(axis=1)
    total = sizes[:, None] + sizes
    return np.divide(2 * edges @ edges.T, total, out=np.full_like(total, empty), where=total > 0)


def network_stability(networks: Bools, empty: float = 1) -> tuple[float, float]:
    """Return the mean agreement over all pairs of networks, and its jackknife standard error."""
    count = len(networks)
    pairs = agreement(networks, empty)
    with_others = pairs.sum(axis=1) - pairs.diagonal()
    mean = float(with_others.sum() / (count * (count - 1)))
    if count < 3:
        return mean, np.nan
    without_one = (with_others.sum() - 2 * with_others) / ((count - 1) * (count - 2))
    return mean, float(np.sqrt((count - 1) * without_one.var()))
