"""The covariance among the samples that hidden factors give every gene."""

from dataclasses import dataclass, replace

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.run import Run
from stablegrn.methods.shared.regulons import exact_hubs, without_hubs, without_plain_edges
from stablegrn.methods.shared.spectrum import Spectrum, noise_weights
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.scaling import standardise

LEAST_GENES = 20  # with fewer, a shared influence cannot be told from regulation
GENES_PER_FACTOR = 4
BROAD_ALLOWANCE = 4.0  # some genes follow a broad factor far more closely than the average gene
WILD = 16.0  # times the usual sample's squared deviations
MOST_WILD, LEAST_TO_JUDGE = 3, 5  # samples, and genes
MOST_INFLATION = 4.0
SAMPLED_GENES = 400


@dataclass(frozen=True)
class Shared:
    """The covariance is I + scores diag(excess) scores'."""

    scores: Floats  # samples x components, orthonormal
    excess: Floats
    spectrum: Spectrum  # of the standardised table as it is
    effective: float  # the number of independent samples that the table is worth with no adjustment
    programmes: Floats  # samples x the broad components of that table
    inflation: float = 1.0  # how much more alike the genes still are than in independent samples

    @property
    def factors(self) -> Floats:
        return self.scores * np.sqrt(self.excess)

    def whitened(self, values: Floats) -> Floats:
        """Make the samples of each column independent."""
        return values - self.scores @ ((1 - (1 + self.excess) ** -0.5)[:, None] * (self.scores.T @ values))

    def independent(self, problem: Problem) -> Problem:
        """Return the same regressions on whitened samples. The covariates lie outside the factors."""
        return (
            replace(problem, x=self.whitened(problem.x), y=self.whitened(problem.y))
            if self.excess.size
            else problem
        )


def table_spectrum(problem: Problem) -> Spectrum | None:
    """Decompose all the table's genes, standardised and free of covariates, if the problem has them."""
    if problem.background is None:
        return None
    return Spectrum.of(problem.standardised(), len(problem.y) - 1 - problem.spent)


def find_shared(spectrum: Spectrum, regulators: Ints, run: Run, activities: Floats | None = None) -> Shared:
    """Learn the covariance from the table, less the plain effects of these genes and `activities`.

    A regulon is itself a small factor. So the edges that are plain beside the broad factors are taken out,
    and then those that are plain beside all the factors that are left.
    """
    table, dof, plain = spectrum.table, spectrum.dof, spectrum
    if table.shape[1] < LEAST_GENES:
        return _wild_samples(spectrum)
    broad = spectrum.broad()
    programmes = spectrum.scores(broad)
    hubs = exact_hubs(table, regulators, programmes, dof) if broad else regulators[:0]
    if 0 < len(hubs) <= broad:
        table = standardise(without_hubs(table, hubs, dof), True).values
        plain = Spectrum.of(table, dof)
        broad = plain.broad()
    x = np.hstack([spectrum.table[:, regulators], *([] if activities is None else [activities])])
    own = np.append(regulators, np.full(x.shape[1] - len(regulators), -1))
    scores, left = plain.scores(broad), table
    shared = Shared(
        scores, BROAD_ALLOWANCE * plain.excess(broad), spectrum, plain.effective_samples(), programmes
    )
    for _ in range(2 if len(own) else 1):
        if len(own):
            worth = dof / _inflation(shared, left)
            del left
            left = without_plain_edges(table, x, own, shared.scores, shared.excess, worth, run)
        fine = Spectrum.of(left * noise_weights(left, scores), dof)
        count = max(min(fine.uneven(), (table.shape[1] - LEAST_GENES) // GENES_PER_FACTOR), broad)
        excess = fine.excess(count) * np.where(np.arange(count) < broad, BROAD_ALLOWANCE, 1)
        shared = replace(shared, scores=fine.scores(count), excess=excess)
        del fine
    return replace(shared, inflation=_inflation(shared, left))


def _wild_samples(spectrum: Spectrum) -> Shared:
    """Allow only for the few samples in which most genes are far from their usual level."""
    rows = len(spectrum.table)
    share = np.median((spectrum.table - np.median(spectrum.table, axis=0)) ** 2, axis=1)
    wild = np.flatnonzero(share > WILD * np.median(share))
    wild = wild if len(wild) <= MOST_WILD and spectrum.table.shape[1] >= LEAST_TO_JUDGE else wild[:0]
    scores = (
        np.linalg.qr((np.arange(rows)[:, None] == wild) - 1 / rows).Q if len(wild) else np.zeros((rows, 0))
    )
    return Shared(scores, np.full(len(wild), 1e4), spectrum, spectrum.dof, scores[:, :0])


def _inflation(shared: Shared, table: Floats) -> float:
    """Compare the median squared correlation between whitened genes with that of independent samples."""
    genes = standardise(shared.whitened(table[:, :: table.shape[1] // SAMPLED_GENES + 1]), True).values
    squares = (genes.T @ genes / len(genes))[np.triu_indices(genes.shape[1], 1)] ** 2
    by_chance = 0.455 / shared.spectrum.dof * (1 + 5 / np.sqrt(len(squares)))  # the median of chi-square
    return float(np.clip(np.median(squares) / by_chance, 1, MOST_INFLATION))
