"""The components of a table that stand out from independent noise."""

from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats

BROAD = 8.0  # a factor that carries the variance of so many genes is no single regulator's small regulon
NARROW = 3.0  # genes
SPHERICAL = 2.0  # John's statistic, a standard normal for pure noise
STEPS, MOST_SCALE = 4, 5.0  # in learning the genes' noise


@dataclass(frozen=True)
class Spectrum:
    """The eigenvalues of the samples' cross products, largest first."""

    table: Floats  # samples x genes
    dof: int
    values: Floats
    _vectors: Floats  # on the table's shorter side

    @classmethod
    def of(cls, table: Floats, dof: int) -> "Spectrum":
        rows, genes = table.shape
        values, vectors = np.linalg.eigh(table @ table.T if rows <= genes else table.T @ table)
        values = np.maximum(values[::-1][: min(dof, genes)], 1e-7 * values[-1])
        return cls(table, dof, values, vectors[:, ::-1])

    def scores(self, count: int) -> Floats:
        """Return the first components in each sample, as orthonormal columns."""
        if len(self.table) <= self.table.shape[1]:
            return np.ascontiguousarray(self._vectors[:, :count])
        return self.table @ np.ascontiguousarray(self._vectors[:, :count]) / np.sqrt(self.values[:count])

    def loadings(self) -> Floats:
        """Return genes x components: each gene's product with each column of scores."""
        vectors = np.ascontiguousarray(self._vectors[:, : len(self.values)])
        return (
            self.table.T @ vectors
            if len(self.table) <= self.table.shape[1]
            else vectors * np.sqrt(self.values)
        )

    def broad(self) -> int:
        """Count the components of standardised genes that are broad, and beyond the noise's bulk."""
        short, long = sorted([self.dof, self.table.shape[1]])
        root = np.sqrt(short / long)
        ends = np.linspace((1 - root) ** 2, (1 + root) ** 2, 1001)
        middles = (ends[1:] + ends[:-1]) / 2
        mass = np.cumsum(np.sqrt((ends[-1] - middles) * (middles - ends[0])) / middles)
        noise = np.median(self.values) / np.interp(mass[-1] / 2, mass, middles)
        edge = (
            1 + root + (long**-0.5 + short**-0.5) ** (1 / 3) / long**0.5
        ) ** 2  # two of its own deviations
        return int(np.sum(self.values > max(noise * edge, BROAD * len(self.table))))

    def uneven(self) -> int:
        """Count the components that must go before the rest pass John's test of sphericity.

        With more samples than genes, even one pair of genes would fail it, so narrow components stay.
        """
        gone = np.arange(len(self.values))
        rows, genes = self.dof - gone, self.table.shape[1] - gone
        first, second = (np.cumsum(self.values[::-1] ** power)[::-1] for power in (1, 2))
        even = (rows * genes * second / first**2 - rows - genes - 1) / 2 < SPHERICAL
        narrow = (self.values < NARROW * first / genes) & (self.dof > self.table.shape[1])
        return int(np.argmax(even | narrow))

    def excess(self, count: int) -> Floats:
        """Return the first components' variances over the mean of the others', less 1."""
        return np.maximum(self.values[:count] / (self.values[count:].sum() / (self.dof - count)) - 1, 0)

    def effective_samples(self) -> float:
        """Return the number of independent samples in which genes would be as correlated by chance."""
        mean_square = np.sum(self.values**2) / np.sum(self.values) ** 2 - 1 / self.table.shape[1]
        return min(1 / max(mean_square, 1e-12), self.dof)


def noise_weights(table: Floats, scores: Floats) -> Floats:
    """Return the factors on the genes that even out what these components leave of them.

    This is factor analysis. Without it, genes that follow a factor closely would share its estimate's error.
    """
    weights, squares = np.ones(table.shape[1]), np.vecdot(table.T, table.T)
    for _ in range(STEPS if scores.size else 0):
        loadings = np.linalg.qr(weights[:, None] * (table.T @ scores)).Q
        fitted = table @ (weights[:, None] * loadings)
        scores = np.linalg.qr(fitted).Q
        left = squares * weights**2 - np.vecdot(
            loadings, 2 * weights[:, None] * (table.T @ fitted) - loadings @ (fitted.T @ fitted)
        )
        leverage = np.minimum(np.vecdot(loadings, loadings), 0.999)
        weights /= np.sqrt(np.maximum(left, 1e-9 * squares * weights**2) / (1 - leverage))
        weights = np.minimum(weights / np.median(weights), MOST_SCALE)
    return weights
