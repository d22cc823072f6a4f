"""Ridge regression, each target tuned by exact leave-one-out, with the paper's edge test.

It minimises |y - X b|^2 + lambda |b|^2 on the scaled data. One decomposition X = U diag(s) V' serves every
penalty and target. Leaving out a target's own column j is a rank-one change to P = inverse(X'X + lambda I):
it becomes P - P_j P_j' / P_jj.
"""

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.edge_test import Estimates, PenalisedNetwork
from stablegrn.methods.fit import Fit
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

# Both fall, so that a tie goes to the larger penalty.
LAGGED_PENALTIES = np.array([100, 10, 1, 0.1, 0.001])
STATIC_PENALTIES_PER_SAMPLE = np.geomspace(1e4, 1e-6, 41)
TIE = 1e-10
CHUNK = 128


def fit_ridge(problem: Problem, run: Run) -> Fit:
    network = PenalisedNetwork(problem)
    penalties = LAGGED_PENALTIES if problem.lagged else len(problem.x) * STATIC_PENALTIES_PER_SAMPLE
    ridge = _Ridge(network.x, penalties, problem.intercept)
    return network.fit(
        lambda part: ridge.estimate(network.y[:, part].T, network.excluded[part], network.freedom),
        CHUNK,
        run,
        "Tuning targets",
    )


class _Ridge:
    """Every matrix that depends on the targets has one row for each."""

    def __init__(self, x: Floats, penalties: Floats, intercept: bool) -> None:
        u, s, vt = np.linalg.svd(x, full_matrices=False)
        rank = s > s[0] * max(x.shape) * np.finfo(float).eps
        self.ut, self.s, self.vt, self.penalties = u.T[rank], s[rank], vt[rank], penalties
        self.varies = x.any(axis=0)
        self.full_rank = len(self.s) == x.shape[1]
        self.inverse = 1 / (self.s**2 + penalties[:, None])  # P's eigenvalues, for each penalty
        self.rates = 1 - intercept / len(x) - (self.s**2 * self.inverse) @ self.ut**2  # 1 - leverage

    def estimate(self, y: Floats, excluded: Ints, freedom: int) -> Estimates:
        rotated = y @ self.ut.T
        errors = np.array([self._errors(y, rotated, excluded, k) for k in range(len(self.penalties))])
        chosen = np.argmax(errors <= errors.min(axis=0) * (1 + TIE), axis=0)
        inverse = self.inverse[chosen]
        gain = self.s * inverse  # X P = U diag(gain) V'
        coefficient, variance = (gain * rotated) @ self.vt, gain**2 @ self.vt**2
        parameters = gain @ self.s

        (own,) = np.nonzero(excluded >= 0)
        j = excluded[own]
        v = self.vt.T[j]
        corner = self._corner(v, inverse[own], self.penalties[chosen[own]])
        ratio = self._rows_of_inverse(j, inverse[own], self.penalties[chosen[own]]) / corner[:, None]
        own_variance = variance[own, j]
        coefficient[own] -= ratio * coefficient[own, j][:, None]
        variance[own] += ratio * (ratio * own_variance[:, None] - 2 * (gain[own] ** 2 * v) @ self.vt)
        parameters[own] -= own_variance / corner
        coefficient[own, j] = 0
        coefficient *= self.varies

        residual = y - (coefficient @ self.vt.T * self.s) @ self.ut
        rss, left = np.einsum("ij,ij->i", residual, residual), freedom - parameters
        return Estimates(coefficient, np.abs(variance), rss, left, left)

    def _errors(self, y: Floats, rotated: Floats, excluded: Ints, k: int) -> Floats:
        """Each target's sum of squared leave-one-out residuals at the k-th penalty."""
        inverse, rate = self.inverse[k], self.rates[k]
        residual = (rotated * (self.s**2 * inverse)) @ self.ut
        residual -= y
        if (own := excluded >= 0).any():
            v = self.vt.T[excluded]
            weight = (own / self._corner(v, inverse, self.penalties[k]))[:, None]
            lost = (v * self.s * inverse) @ self.ut  # X P_j
            residual -= lost * weight * np.einsum("ij,ij->i", lost, y)[:, None]
            rate = rate + lost**2 * weight
        residual /= rate
        return np.einsum("ij,ij->i", residual, residual)

    def _corner(self, v: Floats, inverse: Floats, penalty: Floats) -> Floats:
        """P_jj, given row j of V."""
        unspanned = 0 if self.full_rank else np.maximum(1 - (v**2).sum(axis=1), 0)
        return (v**2 * inverse).sum(axis=1) + unspanned / penalty

    def _rows_of_inverse(self, j: Ints, inverse: Floats, penalty: Floats) -> Floats:
        """P_j, right in every entry but the j-th."""
        unspanned = 0 if self.full_rank else 1 / penalty[:, None]
        return (self.vt.T[j] * (inverse - unspanned)) @ self.vt
