"""One model of all groups for each target: common slopes, and a slope for each group where they differ."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.changes.factors import factor_loadings
from stablegrn.methods.changes.slopes import TINY, Change, compare_slopes, extended
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import without
from stablegrn.prepare.scaling import standardise

SAMPLES_PER_TERM = 8
MOST_CHANGES = 4  # for one target
SCREENED = 5  # the terms that are fitted exactly in each round of the search
ENTRY = 0.05  # the p-value, times the number of its rivals, at which a term gets a slope for each group


class Comparison:
    """What all targets share. A *term* is a regulator or, numbered after them, a hidden factor."""

    def __init__(self, problem: Problem, groups: Ints) -> None:
        self.own, self.member = problem.own, np.eye(groups.max() + 1)[groups]
        self.x, self.y = standardise(problem.x, True), standardise(problem.y, True)
        self.fixed = self.member / np.sqrt(self.member.sum(axis=0))
        if problem.covariates is not None:
            self.fixed = extended(self.fixed, standardise(problem.covariates, True).values)
        self.freedom = len(groups) - self.fixed.shape[1]
        assert problem.background is not None  # factors are learned from all the table's genes
        genes = pd.Index(problem.genes)
        x = without(self.x.values, self.fixed)
        y = without(standardise(problem.background).values, self.fixed)
        self_pairs = np.arange(len(genes))[:, None] == genes.get_indexer(problem.regulators)
        loadings = factor_loadings(x, y, self_pairs, self.member, self.freedom)
        self.factors, self.loadings = y @ loadings, loadings[genes.get_indexer(problem.targets)]
        self._terms = np.hstack([x, self.factors])
        self._squares = self.member.T @ self._terms**2

    def changes(self, target: int, edges: Sequence[int]) -> dict[int, Change]:
        """Test a target's regulators in the network, given best first, and any other that seems to change."""
        model = _Target(self, target, edges)
        apart = model.search()
        found = {}
        for term in sorted({*edges, *apart}):
            if term < len(self.x.scale):
                others = [one for one in apart if one != term]
                models = [model.basis(terms, but=term) for terms in ([others, []] if others else [[]])]
                change = compare_slopes(self.x.values[:, term], model.y, self.member, models)
                found[term] = change.times(self.y.scale[target] / self.x.scale[term])
        return found

    def screen(self, residual: Floats) -> Floats:
        """Return each term's rough p-value for slopes that differ among the groups."""
        noise = (residual**2 @ self.member / self.member.sum(axis=0) + TINY)[:, None]
        moment, precision = (self.member.T * residual) @ self._terms / noise, self._squares / noise + TINY
        spread = (moment**2 / precision).sum(axis=0) - moment.sum(axis=0) ** 2 / precision.sum(axis=0)
        return chdtrc(len(noise) - 1, np.maximum(spread, 0))


class _Target:
    def __init__(self, shared: Comparison, target: int, edges: Sequence[int]) -> None:
        self.shared, self.y = shared, shared.y.values[:, target]
        # A target's own noise must not be part of the factors that explain it.
        self.factors = shared.factors - np.outer(without(self.y, shared.fixed), shared.loadings[target])
        self.base = extended(shared.fixed, self.factors)
        self.common = edges[: shared.freedom // SAMPLES_PER_TERM]
        self.regulators, factors = len(shared.x.scale), self.factors.shape[1]
        self.rivals = np.repeat([self.regulators, factors], [self.regulators, factors])
        self.rivals[list(edges)] = len(edges)
        self.barred = [shared.own[target]] if shared.own[target] >= 0 else []

    def basis(self, apart: Sequence[int], but: int = -1) -> Floats:
        """Span the model in which the terms `apart` have a slope for each group, less one regulator."""
        common = self.shared.x.values[:, [term for term in self.common if term != but]]
        return extended(
            self.base, np.hstack([common, *(self._column(t) * self.shared.member for t in apart)])
        )

    def search(self) -> list[int]:
        """Return the terms that change, found one at a time."""
        apart: list[int] = []
        for _ in range(min(MOST_CHANGES, int(self.shared.member.sum(axis=0).min()) // SAMPLES_PER_TERM + 1)):
            basis = self.basis(apart)
            rough = self.shared.screen(without(self.y, basis)) * self.rivals
            rough[apart + self.barred] = np.inf
            best = [term for term in np.argsort(rough, kind="stable")[:SCREENED].tolist() if rough[term] < 1]
            costs = {term: self._p_value(term, basis) * self.rivals[term] for term in best}
            if min(costs.values(), default=1) > ENTRY:
                break
            apart.append(min(costs, key=costs.__getitem__))
        return apart

    def _column(self, term: int) -> Floats:
        is_gene = term < self.regulators
        return self.shared.x.values[:, [term]] if is_gene else self.factors[:, [term - self.regulators]]

    def _p_value(self, term: int, basis: Floats) -> float:
        """The F test of a slope for each group against a common one. It serves only to choose the terms."""
        common = extended(basis, self._column(term))
        apart = extended(common, self._column(term) * self.shared.member)
        before, after = (np.sum(without(self.y, one) ** 2) + TINY for one in (common, apart))
        added, left = apart.shape[1] - common.shape[1], len(apart) - apart.shape[1]
        return fdtrc(added, left, max(before / after - 1, 0) * left / added) if added and left > 0 else 1.0
