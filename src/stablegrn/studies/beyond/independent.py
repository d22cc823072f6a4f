"""Time series of genes that have nothing to do with each other, so that every edge is false."""

import numpy as np

from stablegrn.arrays import Floats

# Each kind's autoregressive coefficient, and the degrees of freedom of its noise (None: normal).
KINDS = {"white": (0, None), "AR(1) 0.6": (0.6, None), "AR(1) 0.9": (0.9, None), "heavy-tailed": (0, 3)}
SETTLING_STEPS = 100


def simulate_independent(rng: np.random.Generator, kind: str, genes: int = 91, times: int = 47) -> Floats:
    """Return times x genes, by default of the HeLa panel's size."""
    memory, freedom = KINDS[kind]
    shape = (SETTLING_STEPS + times, genes)
    values = rng.standard_normal(shape) if freedom is None else rng.standard_t(freedom, shape)
    for time in range(1, len(values)):
        values[time] += memory * values[time - 1]
    return values[SETTLING_STEPS:]
