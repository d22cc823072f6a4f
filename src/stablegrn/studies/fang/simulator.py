"""The noise simulation of Fang et al. (section 3.1)."""

from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats

REGULATORS = 10
EDGE_PROBABILITY = 0.4
COMMON_COEFFICIENT = 0.9999
COMMON_LOADING = 1.5


@dataclass(frozen=True)
class NoisyData:
    x: Floats  # samples x regulators; the last is the common regulator
    y: Floats  # samples x targets
    truth: Floats  # targets x regulators


def simulate_noise(
    rng: np.random.Generator,
    samples: int,
    level: float,
    targets: int = 5,
    family: str = "chi-square",
    groups: int = 1,
) -> NoisyData:
    """Draw y = (x + e_x + cos v_x) B + v_y^2 + 2 sin v_y + e_y at noise level sigma^2 = `level`.

    `family` is the law of e_x. The paper has one group of correlated regulators; with more, each
    follows its own last member, which AWTE's model does not allow for.
    """
    truth = rng.uniform(0.5, 1, (targets, REGULATORS)) * rng.choice([-1, 1], (targets, REGULATORS))
    truth *= rng.random(truth.shape) < EDGE_PROBABILITY
    truth[:, -1] = COMMON_COEFFICIENT

    x = _chi_square(rng, 2, (samples, REGULATORS))
    for group in np.array_split(np.arange(REGULATORS), groups):
        x[:, group[:-1]] += COMMON_LOADING * x[:, group[-1:]]

    acting = x + _intrinsic(rng, family, level, x.shape) + np.cos(_chi_square(rng, level, x.shape))
    y = truth @ acting.T  # a target's samples lie together in memory, as the methods read them
    for block in np.array_split(y, 1 + y.size // 30_000):  # blocks that stay in the processor's cache
        extrinsic = _chi_square(rng, level, block.shape)
        block += extrinsic**2
        block += 2 * np.sin(extrinsic, dtype=np.float32)  # ample for noise, and six times faster
        block += np.sqrt(2 * level) * rng.standard_normal(block.shape)
    return NoisyData(x, y.T, truth)


def _chi_square(rng: np.random.Generator, freedom: float, shape: tuple[int, ...]) -> Floats:
    # A squared normal is the same law, and several times faster to draw.
    return rng.standard_normal(shape) ** 2 if freedom == 1 else rng.chisquare(freedom, shape)


def _intrinsic(rng: np.random.Generator, family: str, level: float, shape: tuple[int, ...]) -> Floats:
    """Draw noise with mean `level` and variance 2 `level`."""
    if family == "log-normal":
        variance = np.log1p(2 / level)
        return rng.lognormal(np.log(level) - variance / 2, np.sqrt(variance), shape)
    if family == "uniform":
        return level + np.sqrt(6 * level) * rng.uniform(-1, 1, shape)
    return _chi_square(rng, level, shape)
