"""What known edges say of other pairs: genes that move together share regulators."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import inv

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.methods.bayes.likeness import profiles
from stablegrn.methods.bayes.state import Singles
from stablegrn.methods.shared.spectrum import Spectrum
from stablegrn.seeds import generator

MOST_COVERED = 6000  # genes to learn from
SHUFFLES, BEYOND_SHUFFLES = 5, 4.0  # the prior must beat these by so many of their standard deviations
SUPPORTED = 0.95  # the share of a regulator's other genes that a supported target outdoes
EXPECTATIONS = (0.03, 0.1, 0.25, 0.5)  # the borders between grades of `expected`
LEAST_FOUND = 50  # edges, before the share that the prior lists says much
BLOCK = 2000


@dataclass(frozen=True)
class Known:
    """Matrices are genes x regulators."""

    edges: Bools
    expected: Singles  # from the other genes' known edges; about a probability
    supported: Bools  # the known edges that `expected` picks out
    precision: float  # the average precision of `expected` among the genes that the prior covers
    by_size: float  # the same, from the regulons' sizes alone
    by_chance: float  # and the most that shuffling the genes gives

    @property
    def useful(self) -> bool:
        return self.precision > self.by_chance

    @classmethod
    def of(cls, prior: Floats, spectrum: Spectrum) -> "Known":
        """Ridge-regress each regulon on a kernel of the genes. A gene never counts in its own prediction."""
        edges, rng = prior != 0, generator(0, "known edges")
        covered, active = np.flatnonzero(edges.any(axis=1)), np.flatnonzero(edges.any(axis=0))
        expected, supported = np.zeros(edges.shape, np.float32), np.zeros_like(edges)
        if len(covered) < 3:
            return cls(edges, expected, supported, np.nan, np.nan, np.nan)
        covered = np.sort(rng.permutation(covered)[:MOST_COVERED])
        if len(covered) < len(edges) and (edges[covered][:, active].mean(axis=0) > 0.9).any():
            covered = np.sort(np.append(covered, _others(edges, len(covered), rng)))  # or nothing contrasts
        genes, truth = profiles(spectrum, 1.0), edges[covered][:, active]
        inverse = inv(_kernel(genes[covered], genes[covered]) + np.eye(len(covered), dtype=np.float32))

        def left_out(labels: Singles) -> Singles:
            return labels - inverse @ labels / inverse.diagonal()[:, None]

        strength = np.abs(prior[covered][:, active])
        labels = np.minimum(strength / np.median(strength[truth]), 1).astype(np.float32)
        weights = inverse @ labels
        for start in range(0, len(genes), BLOCK):
            expected[start : start + BLOCK, active] = (
                _kernel(genes[start : start + BLOCK], genes[covered]) @ weights
            )
        own = expected[np.ix_(covered, active)] = left_out(labels)
        for regulator in active:
            others = expected[~edges[:, regulator], regulator]
            bar = np.quantile(others, SUPPORTED) if len(others) else np.inf
            supported[:, regulator] = edges[:, regulator] & (expected[:, regulator] > bar)

        orders = [rng.permutation(len(covered)) for _ in range(SHUFFLES)]
        shuffled = [_average_precision(left_out(labels[order]), truth[order]) for order in orders]
        by_chance = float(np.mean(shuffled) * 1.1 + BEYOND_SHUFFLES * np.std(shuffled, ddof=1))
        by_size = _average_precision(np.broadcast_to(truth.mean(axis=0), truth.shape), truth)
        return cls(
            edges, np.clip(expected, 0, 1), supported, _average_precision(own, truth), by_size, by_chance
        )

    def discount(self, probability: Singles, targets: Ints) -> None:
        """Doubt a new edge whose target is unlike the regulator's known ones, if the prior has earned that.

        Among the genes and regulators that it covers, it lists a share of the edges that were found. The
        nearer that share is to 1, the more it means that the prior lists few of some grade.
        """
        edges, covered = self.edges[targets], self.edges.any(axis=0)
        grade = np.digitize(self.expected[targets], EXPECTATIONS).astype(np.uint8)
        found = (probability > 0.5) & edges.any(axis=1, keepdims=True) & covered
        listed, every = (
            np.bincount(grade[pairs], minlength=len(EXPECTATIONS) + 1) for pairs in (found & edges, found)
        )
        share = (listed + 1) / (every + 1)
        complete = listed.sum() / (every.sum() + LEAST_FOUND)
        probability *= np.where(
            edges | ~covered, 1, (1 - complete * np.maximum(1 - 2 * share, 0)).astype(np.float32)[grade]
        )

    def columns(self, probability: Singles, targets: Ints) -> dict[str, Bools]:
        edges = self.edges[targets]
        return {"in_prior": edges, "supported": self.supported[targets] | (edges & (probability > 0.5))}

    def diagnostics(self) -> dict[str, float | str]:
        return {
            "prior_precision": self.precision,
            "prior_precision_by_size": self.by_size,
            "prior_verdict": "useful" if self.useful else "worthless",
        }

    def note(self) -> str:
        if np.isnan(self.precision):
            return "The prior has too few edges among these genes to be cross-validated."
        worth = (
            f"Cross-validated on these data, the prior predicts a gene's known regulators with an average "
            f"precision of {self.precision:.2f}, against {self.by_size:.2f} from the regulons' sizes alone."
        )
        return worth + (
            "" if self.useful else " That is no better than a shuffled prior: it is worthless here."
        )


def _others(edges: Bools, count: int, rng: np.random.Generator) -> Ints:
    return rng.permutation(np.flatnonzero(~edges.any(axis=1)))[: min(4 * count, MOST_COVERED // 2)]


def _kernel(one: Singles, other: Singles) -> Singles:
    """Close partners count most, and weaker likeness of either sign a little."""
    c = one @ other.T
    return 0.02 + c * (0.2 + c * (0.5 + np.maximum(c, 0)))


def _average_precision(score: np.ndarray, true: Bools) -> float:
    """Tied pairs enter together."""
    every, hits = np.sort(-score, axis=None), np.sort(-score[true])
    return float(np.mean(np.searchsorted(hits, hits, "right") / np.searchsorted(every, hits, "right")))
