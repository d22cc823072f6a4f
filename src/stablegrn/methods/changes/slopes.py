"""One edge's slope in each group, and whether two groups differ in more than the regulator's range."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy.special import stdtr, stdtrit

from stablegrn.arrays import Floats
from stablegrn.prepare.residuals import without

TINY = 1e-9  # of a variance of 1, less is rounding error
BEYOND_CHANCE = 2  # standard errors
NORMAL_KURTOSIS = 3  # by which Satterthwaite's degrees of freedom fall short, for a normal regulator


@dataclass(frozen=True)
class Change:
    """The slopes in all groups, and the test of the two that differ most clearly."""

    slope: Floats  # NaN in a group that says nothing about it
    error: Floats
    baseline: int = 0
    group: int = 1
    low: float = np.nan
    high: float = np.nan
    p_value: float = np.nan

    def times(self, unit: float) -> "Change":
        scaled = {name: getattr(self, name) * unit for name in ("slope", "error", "low", "high")}
        return replace(self, **scaled)


def extended(basis: Floats, columns: Floats) -> Floats:
    """Add to an orthonormal basis whatever is new in the columns."""
    rest = without(columns, basis)
    size, turn = np.linalg.eigh(rest.T @ rest)
    new = size > TINY * max(len(rest), size.max(initial=0))
    return np.hstack([basis, rest @ (turn[:, new] / np.sqrt(size[new]))])


class _Slopes:
    """Least squares of `y` on `x` within each group, beside the orthonormal `others`."""

    def __init__(self, x: Floats, y: Floats, member: Floats, others: Floats) -> None:
        within = without(x[:, None] * member, others)
        gram = within.T @ within
        self.weight = np.linalg.solve(gram + TINY * np.eye(len(gram)), within.T)
        self.slope = self.weight @ y
        residual = without(y, others) - within @ self.slope
        before = np.maximum(1 - np.vecdot(others, others), TINY)
        after = np.maximum(before - np.vecdot(within, self.weight.T), TINY)  # 1 - leverage
        self.spread = gram.diagonal() / (before @ member)
        self.noise = np.maximum(residual**2 @ member / (after @ member), TINY)
        self.known = (self.spread > TINY) & (after @ member >= 1)
        self._usual, self._own = member @ self.noise, (residual / after) ** 2 * before
        self._freedom = after.sum()

    def contrast(self, shares: Floats) -> tuple[float, float, float]:
        """Return a weighted sum of the slopes, its standard error and its degrees of freedom.

        The variance is the jackknife's, or that from each group's own noise if this is larger.
        """
        squared = (shares @ self.weight) ** 2 + TINY**2
        usual = squared * self._usual
        variance = max(usual.sum(), squared @ self._own)
        freedom = NORMAL_KURTOSIS * usual.sum() ** 2 / (usual @ usual)
        return float(shares @ self.slope), np.sqrt(variance), max(min(freedom, self._freedom), 1)

    def flattened(self, pair: list[int], sizes: Floats) -> Floats:
        """Return the relative slopes that one true slope gives, if the regulator is as noisy as it can be.

        Its noise is at most what the target leaves unexplained, and weighs most where it varies least.
        """
        spread, noise = self.spread[pair], self.noise[pair]
        if abs(np.log(spread[0] / spread[1])) < BEYOND_CHANCE * np.sqrt((2 / sizes[pair]).sum()):
            return np.ones(2)
        unexplained = spread * noise / (noise + self.slope[pair] ** 2 * spread)
        signal = 1 - unexplained.min() / spread + TINY
        return signal / signal.max()


def compare_slopes(x: Floats, y: Floats, member: Floats, models: Sequence[Floats]) -> Change:
    """Test the edge from `x` to `y`. `member` is samples x groups, and each model spans all the other terms.

    The first model gives the slopes. The interval and the p-value also cover the other models, an edge
    that is one curve through all groups, and a noisy regulator.
    """
    curved = extended(models[0], np.column_stack([x**2, x**3]))
    fits = [_Slopes(x, y, member, model) for model in (*models, curved)]
    unit, groups = np.eye(member.shape[1]), np.flatnonzero(fits[0].known).tolist()
    slope, error = np.full((2, len(unit)), np.nan)
    for group in groups:
        slope[group], error[group], _ = fits[0].contrast(unit[group])
    pairs = list(combinations(groups, 2))
    changes = []
    for baseline, group in pairs:
        first, second = fits[0].flattened([baseline, group], member.sum(axis=0))
        contrasts = [a * unit[group] - b * unit[baseline] for a, b in {(1, 1), (first, second)}]
        size, margin, freedom = np.array([fit.contrast(one) for fit in fits for one in contrasts]).T
        tails = stdtr(freedom, np.outer([1, -1], size / margin))
        p_value = 2 * len(pairs) * tails.max(axis=1).min()
        margin *= stdtrit(freedom, 1 - 0.025 / len(pairs))
        changes.append(Change(slope, error, baseline, group, min(size - margin), max(size + margin), p_value))
    best = min(changes, key=lambda change: change.p_value, default=Change(slope, error))
    return replace(best, p_value=np.minimum(best.p_value, 1))
