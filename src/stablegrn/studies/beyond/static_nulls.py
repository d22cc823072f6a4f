"""Samples in which no gene regulates another, but which share what real samples share.

Each function returns samples x genes as a user would hold them. Each effect is about as large as the noise.
"""

from collections.abc import Callable

import numpy as np

from stablegrn.arrays import Floats

Rng = np.random.Generator
LEVEL = 8  # a typical gene's log2 expression
SPREAD = 0.4  # of a gene's natural logarithm, in the scenarios that count reads


def with_factors(rng: Rng, factors: Floats, genes: int) -> Floats:
    """Return log expression: noise of variance 1, and each factor times a normal loading for each gene."""
    shared = factors @ rng.standard_normal((factors.shape[1], genes))
    return rng.normal(LEVEL, 1.5, genes) + shared + rng.standard_normal(shared.shape)


def abundances(rng: Rng, samples: int, genes: int) -> Floats:
    """Return independent amounts of RNA, about 1 for a typical gene."""
    return np.exp(rng.standard_normal(genes) + rng.normal(0, SPREAD, (samples, genes)))


def sequenced(rng: Rng, amounts: Floats, reads: float) -> Floats:
    """Count reads, `reads` for the average gene. Only shares are seen, and depths are uneven."""
    depth = reads * np.exp(rng.normal(0, SPREAD, (len(amounts), 1)))
    return rng.poisson(depth * amounts / amounts.mean(axis=1, keepdims=True)).astype(float)


def batch(rng: Rng, samples: int, genes: int) -> Floats:
    return with_factors(rng, rng.permutation(np.resize([-1.0, 1.0], samples))[:, None], genes)


def factor(rng: Rng, samples: int, genes: int) -> Floats:
    return with_factors(rng, rng.standard_normal((samples, 1)), genes)


def cell_types(rng: Rng, samples: int, genes: int) -> Floats:
    """The cells' RNA adds up before the logarithm, so each gene follows the mixture along its own curve."""
    share = rng.beta(2, 2, (samples, 1))
    first, second = 2 ** (rng.normal(LEVEL, 1.5, genes) + rng.normal(0, 1.5, (2, genes)))
    return np.log2(share * first + (1 - share) * second) + rng.normal(0, 0.5, (samples, genes))


def uneven_depth(rng: Rng, samples: int, genes: int) -> Floats:
    return np.log2(sequenced(rng, abundances(rng, samples, genes), 200) + 1)


def dominated_tpm(rng: Rng, samples: int, genes: int) -> Floats:
    """Three genes hold most of the RNA, as globins do in blood, so every other share falls as they rise."""
    amounts = abundances(rng, samples, genes)
    amounts[:, rng.choice(genes, 3, replace=False)] = genes * np.exp(rng.standard_normal((samples, 3)))
    return np.log2(1e6 * amounts / amounts.sum(axis=1, keepdims=True) + 1)


def low_counts(rng: Rng, samples: int, genes: int) -> Floats:
    amounts = np.exp(rng.uniform(-1, 1, genes) + rng.normal(0, SPREAD, (samples, genes)))
    return np.minimum(sequenced(rng, amounts, 5), 50)


def duplicates(rng: Rng, samples: int, genes: int) -> Floats:
    """Each sample was measured twice. The two differ far less than two samples do."""
    distinct = with_factors(rng, np.zeros((samples // 2, 0)), genes)
    return distinct.repeat(2, axis=0) + rng.normal(0, 0.3, (samples, genes))


def subjects(rng: Rng, samples: int, genes: int) -> Floats:
    return with_factors(rng, np.eye(samples // 4).repeat(4, axis=0), genes)


def wild(count: int) -> Callable[[Rng, int, int], Floats]:
    """These samples lie far off in one direction, and hold as much variance as all the noise."""

    def simulate(rng: Rng, samples: int, genes: int) -> Floats:
        chosen = rng.permutation(samples) < count
        return with_factors(rng, np.sqrt(samples / count) * chosen[:, None], genes)

    return simulate


STATIC_NULLS: dict[str, Callable[[Rng, int, int], Floats]] = {
    "unrecorded batch": batch,
    "continuous factor": factor,
    "two cell types": cell_types,
    "log counts of uneven depth": uneven_depth,
    "log TPM, a few genes dominate": dominated_tpm,
    "counts up to 50": low_counts,
    "technical duplicates": duplicates,
    "four samples a subject": subjects,
    "one wild sample": wild(1),
    "three wild samples, alike": wild(3),
}
