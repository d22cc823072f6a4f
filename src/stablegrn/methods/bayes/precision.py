"""The inverse of a covariance among the rows, with the intercept and the covariates integrated out."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from stablegrn.arrays import Floats


class Precision:
    """P for the covariance B + LL', in which `fixed` columns have coefficients of unbounded variance.

    B has these `blocks` on its diagonal, or with none it is the identity. L is `shared`. P is held as the
    inverse of B less a product of low rank, so nothing need be rows x rows.
    """

    def __init__(self, fixed: Floats, shared: Floats | None = None, blocks: Sequence[Floats] = ()) -> None:
        self.has_factors, self._inverses, self.log_volume = shared is not None, [], 0.0
        for block in blocks:
            root = self._inverse_root(block)
            self._inverses.append(root.T @ root)
        columns = fixed if shared is None else np.hstack([fixed, shared])
        weighted = self._within_blocks(columns.T)
        prior = np.arange(columns.shape[1]) >= fixed.shape[1]
        self._correction = self._inverse_root(weighted @ columns + np.diag(prior)) @ weighted

    def __call__(self, values: Floats) -> Floats:
        """Multiply each row of `values`, such as a gene, by P."""
        return self._within_blocks(values) - (values @ self._correction.T) @ self._correction

    def squares(self, values: Floats) -> Floats:
        """Return v'Pv for each row v."""
        lost = values @ self._correction.T
        return np.maximum(np.vecdot(self._within_blocks(values), values) - np.vecdot(lost, lost), 0)

    @cached_property
    def diagonal(self) -> Floats:
        own = np.concatenate([block.diagonal() for block in self._inverses]) if self._inverses else 1
        return np.maximum(own - (self._correction**2).sum(axis=0), 0)

    def _within_blocks(self, values: Floats) -> Floats:
        if not self._inverses:
            return values
        result, start = np.empty_like(values), 0
        for inverse in self._inverses:
            rows = slice(start, start := start + len(inverse))
            np.matmul(values[:, rows], inverse, out=result[:, rows])
        return result

    def _inverse_root(self, matrix: Floats) -> Floats:
        """Invert Cholesky's factor, and count its volume."""
        root = np.linalg.cholesky(matrix)
        self.log_volume += np.log(root.diagonal()).sum()
        return lapack.dtrtri(root, lower=True)[0]
