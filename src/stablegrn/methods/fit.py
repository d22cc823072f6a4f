"""What every method returns."""

from dataclasses import dataclass, field

import numpy as np

from stablegrn.arrays import Bools, Floats

FDR_LEVEL = 0.05


@dataclass(frozen=True)
class Fit:
    """A fitted network. Every matrix is targets x regulators.

    A pair that is no candidate has coefficient 0, score 0, and NaN for its p-value and q-value.
    """

    coefficient: Floats  # in the data's units
    score: Floats  # free of units and never negative; higher ranks higher
    q_value: Floats
    p_value: Floats | None = None
    standard_error: Floats | None = None  # of the coefficient; NaN for a pair that is no candidate
    notes: list[str] = field(default_factory=list)  # sentences that the user should read
    diagnostics: dict[str, float | str] = field(default_factory=dict)
    about_pairs: dict[str, np.ndarray] = field(default_factory=dict)  # further columns of the edge table
    about_targets: dict[str, Floats] = field(default_factory=dict)
    factors: Floats | None = None  # rows x the broad hidden factors that were found, orthonormal

    @property
    def selected(self) -> Bools:
        return self.q_value <= FDR_LEVEL


def benjamini_hochberg(p_value: Floats) -> Floats:
    """Return q-values over all the p-values that are not NaN.

    Only those under 1 are sorted, which matters for the millions of pairs of a sparse network.
    """
    q_value = p_value.copy()
    below = p_value < 1
    p = p_value[below]
    order = np.argsort(p)
    scaled = p[order] * np.count_nonzero(~np.isnan(p_value)) / np.arange(1, len(p) + 1)
    p[order] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    q_value[below] = p
    return q_value
