"""How close an inferred network is to the true one."""

from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Bools, Floats


@dataclass(frozen=True)
class Counts:
    """True positives, false positives and false negatives."""

    tp: int
    fp: int
    fn: int

    @classmethod
    def of(cls, found: Bools, true: Bools) -> "Counts":
        return cls(int((found & true).sum()), int((found & ~true).sum()), int((~found & true).sum()))

    @property
    def recall(self) -> float:
        """The share of true edges found: the power of detection (PD) of Fang et al."""
        return self.tp / max(self.tp + self.fn, 1)

    @property
    def precision(self) -> float:
        """The share of found edges that are true; 0 when none is found."""
        return self.tp / max(self.tp + self.fp, 1)

    @property
    def fdr(self) -> float:
        """The share of found edges that are false; 0 when none is found."""
        return self.fp / max(self.tp + self.fp, 1)

    @property
    def f_measure(self) -> float:
        """The harmonic mean of precision and recall; 0 when no true edge is found."""
        return 2 * self.tp / max(2 * self.tp + self.fp + self.fn, 1)

    @property
    def distance(self) -> float:
        """The distance from a perfect result, sqrt(FDR^2 + (1 - PD)^2)."""
        return float(np.hypot(self.fdr, 1 - self.recall))


def iner(estimate: Floats, truth: Floats) -> float:
    """Return the inferential error: the sum of absolute errors in the coefficients."""
    return float(np.abs(estimate - truth).sum())


def counts_at_best_cutoff(estimate: Floats, true: Bools) -> Counts:
    """Count the edges above the cut-off on |estimate| with the least distance. It uses the truth."""
    size = np.abs(estimate).ravel()
    order = np.argsort(-size)
    tp = np.cumsum(true.ravel()[order])
    found = np.arange(1, len(size) + 1)
    distance = np.hypot(1 - tp / found, 1 - tp / max(tp[-1], 1))
    can_cut = size[order] > np.append(size[order][1:], 0)  # never between ties, and zeros are never found
    if not can_cut.any():
        return Counts(0, 0, int(tp[-1]))
    best = np.argmin(np.where(can_cut, distance, np.inf))
    return Counts(int(tp[best]), int(found[best] - tp[best]), int(tp[-1] - tp[best]))
