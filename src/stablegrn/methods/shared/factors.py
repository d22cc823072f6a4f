"""The covariance among the samples that hidden factors give every gene."""

from dataclasses import dataclass, replace

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.shared.regulons import exact_hubs, without_best_edges, without_hubs
from stablegrn.methods.shared.spectrum import Spectrum, noise_weights
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.scaling import standardise

LEAST_GENES = 20  # with fewer, a shared influence cannot be told from regulation
GENES_PER_FACTOR = 4
BROAD_ALLOWANCE = 4.0  # some genes follow a broad factor far more closely than the average gene
MOST_INFLATION = 4.0
SAMPLED_GENES = 400


@dataclass(frozen=True)
class Shared:
    """The covariance is I + scores diag(excess) scores'."""

    scores: Floats  # samples x components, orthonormal
    excess: Floats
    inflation: float  # how much more alike the genes still are than in independent samples
    spectrum: Spectrum  # of the standardised table as it is
    effective: float  # the number of independent samples that the table is worth with no adjustment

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


def table_spectrum(problem: Problem, least: int = LEAST_GENES) -> Spectrum | None:
    """Decompose all the table's genes, standardised and free of covariates, if they are enough."""
    if problem.background is None or problem.background.shape[1] < least:
        return None
    table = problem.standardised()
    return Spectrum.of(table, len(table) - 1 - problem.spent)


def find_shared(spectrum: Spectrum, regulators: Ints) -> Shared:
    """Learn the covariance from the table, less the effects that these of its genes plainly have.

    A regulon is itself a small factor. So the edges that are plain beside the broad factors are taken out,
    and then those that are plain beside all the factors that are left.
    """
    table, dof, plain = spectrum.table, spectrum.dof, spectrum
    broad = spectrum.broad()
    hubs = exact_hubs(table, regulators, spectrum.scores(broad), dof) if broad else regulators[:0]
    if 0 < len(hubs) <= broad:
        table = standardise(without_hubs(table, hubs, dof), True).values
        plain = Spectrum.of(table, dof)
        broad = plain.broad()
    scores, excess, left = plain.scores(broad), BROAD_ALLOWANCE * plain.excess(broad), table
    shared = Shared(scores, excess, 1.0, spectrum, plain.effective_samples())
    for _ in range(2 if len(regulators) else 1):
        if len(regulators):
            left = without_best_edges(
                table, regulators, shared.scores, shared.excess, dof / _inflation(shared, left)
            )
        left = standardise(left, True).values
        fine = Spectrum.of(left * noise_weights(left, scores), dof)
        count = min(max(fine.uneven(), broad), table.shape[1] // GENES_PER_FACTOR)
        excess = fine.excess(count) * np.where(np.arange(count) < broad, BROAD_ALLOWANCE, 1)
        shared = Shared(fine.scores(count), excess, 1.0, spectrum, shared.effective)
    return Shared(shared.scores, shared.excess, _inflation(shared, left), spectrum, shared.effective)


def _inflation(shared: Shared, table: Floats) -> float:
    """Compare the median squared correlation between whitened genes with that of independent samples."""
    genes = standardise(shared.whitened(table[:, :: table.shape[1] // SAMPLED_GENES + 1]), True).values
    squares = (genes.T @ genes / len(genes))[np.triu_indices(genes.shape[1], 1)] ** 2
    by_chance = 0.455 / shared.spectrum.dof * (1 + 5 / np.sqrt(len(squares)))  # the median of chi-square
    return float(np.clip(np.median(squares) / by_chance, 1, MOST_INFLATION))
