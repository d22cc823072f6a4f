"""Random numbers that depend on one seed and on what they are for, never on the order of work."""

import hashlib

import numpy as np


def derive_seed(seed: int, *identity: str | float) -> int:
    """Return the seed of one piece of work, such as ``derive_seed(1, "noise", 400, 0.5, run)``.

    Numbers are read by value, so a setting written as 1 or as 1.0 gives the same draws.
    """
    parts = [part if isinstance(part, str) else float(part) for part in identity]
    return int.from_bytes(hashlib.sha256(repr([int(seed), *map(str, parts)]).encode()).digest()[:16])


def generator(seed: int, *identity: str | float) -> np.random.Generator:
    """Return the random stream of one piece of work."""
    return np.random.Generator(np.random.SFC64(derive_seed(seed, *identity)))
