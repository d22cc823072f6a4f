"""The scale-free networks and time series of Rajapakse and Mundra."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import zeta

from stablegrn.arrays import Bools, Floats

ATTACHMENT_POWER = 1.2
EXPONENT_RANGE = (2.1, 2.3)
MOST_DRAWS = 1000


def draw_network(rng: np.random.Generator, genes: int, hubs: str = "targets", links: int = 1) -> Floats:
    """Return coefficients, targets x regulators, with hubs as "targets" or as "regulators".

    It is the first draw whose power-law exponent lies in the paper's range, or else the closest one.
    """
    low, high = EXPONENT_RANGE
    least_miss = np.inf
    for _ in range(MOST_DRAWS):
        candidate = _attach(rng, genes, links)
        exponent = power_law_exponent(candidate)
        miss = max(low - exponent, exponent - high, 0)
        if miss < least_miss:
            linked, least_miss = candidate, miss
        if miss == 0:
            break
    edges = int(linked.sum())
    coefficient = np.zeros((genes, genes))
    coefficient[linked] = rng.uniform(0.8, 1, edges) * rng.permutation(np.resize([1, -1], edges))
    return coefficient if hubs == "targets" else coefficient.T.copy()


def _attach(rng: np.random.Generator, genes: int, links: int) -> Bools:
    """Let each new gene regulate earlier ones, chosen in proportion to in-degree^1.2 + 1."""
    linked = np.zeros((genes, genes), dtype=bool)
    in_degree = np.zeros(genes)
    for new in range(1, genes):
        # The first to arrive, of exponential clocks with these rates, are a weighted sample.
        arrival = rng.standard_exponential(new) / (in_degree[:new] ** ATTACHMENT_POWER + 1)
        chosen = np.argsort(arrival)[:links]
        linked[chosen, new] = True
        in_degree[chosen] += 1
    return linked


def power_law_exponent(linked: Bools) -> float:
    """Return the discrete maximum-likelihood exponent of the genes' total degrees."""
    mean_log = np.log(linked.sum(axis=0) + linked.sum(axis=1)).mean()
    return float(minimize_scalar(lambda a: np.log(zeta(a)) + a * mean_log, bounds=(1.01, 10)).x)


def simulate_series(rng: np.random.Generator, coefficient: Floats, times: int) -> Floats:
    """Return times x genes from x(t) = B x(t - 1) + standard normal noise, x(0) uniform on [10, 15]."""
    values = rng.standard_normal((times, len(coefficient)))
    values[0] = rng.uniform(10, 15, len(coefficient))
    for time in range(1, times):
        values[time] += coefficient @ values[time - 1]
    return values
