"""w = diag(K X'X K): the variance of each non-zero coefficient of a sparse fit, for noise of variance 1."""

import numpy as np

from stablegrn.arrays import Bools, Floats
from stablegrn.methods.loo.solver import Tuned


class PrintedVariance:
    """As Rajapakse and Mundra state it: K = inverse(X'X + n lambda diag(1 / |r|)) over all candidates.

    r holds the ridge coefficients at the tuned lambda. Both steps solve a system of the size of the rows or
    of the columns, whichever is smaller, and neither divides by r.
    """

    def __init__(self, x: Floats) -> None:
        self.x, self.wide = x, len(x) < x.shape[1]
        self.gram = x @ x.T if self.wide else x.T @ x

    def of(self, fit: Tuned, y: Floats, excluded: int) -> Floats:
        variance, active = np.zeros_like(fit.coefficient), fit.coefficient != 0
        if active.any():
            candidate = np.arange(len(active)) != excluded
            penalty = len(y) * fit.penalty * np.eye(len(self.gram))
            variance[active] = (self._by_rows if self.wide else self._by_columns)(
                y, penalty, candidate, active
            )
        return variance

    def _by_rows(self, y: Floats, penalty: Floats, candidate: Bools, active: Bools) -> Floats:
        """With D = diag|r|, X K = inverse(X D X' + n lambda I) X D."""
        x, own = self.x, self.x[:, ~candidate]
        size = np.abs(np.linalg.solve(self.gram - own @ own.T + penalty, y) @ x) * candidate
        weights = np.linalg.solve((x * size) @ x.T + penalty, x[:, active] * size[active])
        return np.einsum("ij,ij->j", weights, weights)

    def _by_columns(self, y: Floats, penalty: Floats, candidate: Bools, active: Bools) -> Floats:
        """K = inverse(D X'X + n lambda I) D."""
        gram = self.gram * np.outer(candidate, candidate)
        size = np.abs(np.linalg.solve(gram + penalty, (y @ self.x) * candidate))
        k = np.linalg.solve(size[:, None] * gram + penalty, np.diag(size)[:, active])
        return np.abs(np.einsum("ij,ij->j", k, gram @ k))


def textbook_variance(x: Floats, fit: Tuned) -> Floats:
    """K = inverse(X'X + n lambda diag(a / |b| + 1 - a)), over the fit's own non-zero coefficients b."""
    variance, active = np.zeros_like(fit.coefficient), fit.coefficient != 0
    x = x[:, active]
    ridge = len(x) * fit.penalty * (fit.mix / np.abs(fit.coefficient[active]) + 1 - fit.mix)
    weights = x @ np.linalg.inv(x.T @ x + np.diag(ridge))
    variance[active] = np.einsum("ij,ij->j", weights, weights)
    return variance
