"""A block of targets: the unit of work for a thread."""

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.model import Model
from stablegrn.methods.bayes.state import (
    MOST_MEMBERS,
    SLABS,
    Dictionary,
    Priors,
    Tally,
    Targets,
    empty_tableau,
)
from stablegrn.methods.bayes.visits import sample_targets
from stablegrn.methods.robust import guards
from stablegrn.methods.robust.score import ScoreBasis


class Block:
    """Some targets, their sampler's state and its random stream."""

    def __init__(self, model: Model, which: slice, rng: np.random.Generator) -> None:
        self.which, self._rng = which, rng
        kind, entries = model.kind[which], len(model.precisions)
        count = len(kind)
        self.state = Targets(
            y=model.y[which].copy(),
            total=np.zeros((count, entries)),
            first=model.fold[which] * entries,
            kind=kind,
            belief=np.zeros(kind.shape, np.float32),
            entry=np.zeros(count, np.int64),
            slab=np.full(count, min(np.searchsorted(SLABS, model.worth / 2), len(SLABS) - 1)),
            size=np.zeros(count, np.int64),
            members=np.zeros((count, MOST_MEMBERS), np.int64),
            slopes=np.zeros((count, MOST_MEMBERS)),
            cross=np.zeros(kind.shape),
        )
        self._cleanable = ~guards.heavily_tied(self.state.y) & model.cleans

    def sample(self, dictionary: Dictionary, priors: Priors, least: int, most: int) -> Tally:
        count, columns = self.state.kind.shape
        tally = Tally(
            probability=np.empty((count, columns), np.float32),
            coefficient=np.empty((count, columns), np.float32),
            entry=np.zeros((count, len(priors.entry))),
            slab=np.zeros(len(SLABS)),
            kinds=np.zeros((len(priors.kind), 2)),
            error=np.zeros(count),
        )
        tableau = empty_tableau(columns, len(priors.entry))
        sample_targets(self.state, tally, tableau, dictionary, priors, least, most, self._rng)
        return tally

    @property
    def members(self) -> Ints:
        """The members of all the models."""
        return self.state.members[np.arange(MOST_MEMBERS) < self.state.size[:, None]]

    def clean(self, model: Model, dictionary: Dictionary) -> None:
        """Take out of each target the noise that its residuals' shape gives away, and what is unknown.

        A residual is the row's departure from what the fit and the other rows predict of it.
        """
        state, y = self.state, model.y[self.which]
        fitted, column_set = np.zeros_like(y), dictionary.column_set[state.first + state.entry]
        for slot in range(state.size.max()):
            has = state.size > slot
            fitted[has] += (
                state.slopes[has, slot, None] * dictionary.columns[column_set[has], state.members[has, slot]]
            )
        residual, root = y - fitted, np.empty_like(y)
        unknown = None if model.unknown is None else model.unknown[self.which]
        if unknown is not None:  # start from no news at all, so that the other rows are not misjudged
            residual = np.where(unknown, state.y - fitted, residual)
        current = fitted + residual
        for entry in np.unique(state.entry):
            own, precision = state.entry == entry, model.precisions[entry]
            root[own] = np.sqrt(np.maximum(precision.diagonal, 1e-6 * precision.diagonal.max()))
            residual[own] = precision(residual[own]) / root[own]
        excess = np.zeros_like(y)
        if (shaped := self._cleanable & (residual.std(axis=1) > 1e-6 * root.mean(axis=1))).any():
            shaped[shaped] = ~guards.bimodal(residual[shaped])
            excess[shaped] = ScoreBasis(residual[shaped]).efficient_excess()
            excess -= np.median(excess, axis=1, keepdims=True)
        if unknown is not None:
            excess[unknown] = residual[unknown]
        state.y[:] = current - excess / root
        state.total[:] = model.totals(state.y, model.rounding[self.which])
        for entry in np.unique(state.first + state.entry):
            own = state.first + state.entry == entry
            state.cross[own] = state.y[own] @ dictionary.weighted[entry].T

    def significance(self, dictionary: Dictionary, tally: Tally) -> Floats:
        """Return about what each column's t statistic is while it is a member."""
        state, targets = self.state, np.arange(len(self.state.size))
        scale = np.maximum(dictionary.scale[state.first + state.entry], 1e-150)
        fitted = state.slopes * np.take_along_axis(state.cross / scale, state.members, axis=1)
        left = state.total[targets, state.entry] - fitted.sum(
            axis=1, where=np.arange(MOST_MEMBERS) < state.size[:, None]
        )
        noise = np.sqrt(np.maximum(left, 1e-300) / dictionary.dof)[:, None]
        return np.abs(tally.coefficient) / np.maximum(tally.probability, 1e-30) / scale / noise
