"""A block of targets: the unit of work for a thread."""

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.model import Model
from stablegrn.methods.bayes.precision import Precision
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


class Block:
    """Some targets, their sampler's state and its random stream."""

    def __init__(self, model: Model, which: slice, rng: np.random.Generator) -> None:
        self.which, self._rng = which, rng
        kind, entries = model.kind[which], len(model.precisions)
        count = len(kind)
        self.state = Targets(
            y=model.y[which].copy() if model.cleans else model.y[which],
            total=np.zeros((count, entries)),
            first=model.fold[which] * entries,
            kind=kind,
            belief=np.zeros(kind.shape, np.float32),
            entry=np.zeros(count, np.int64),
            slab=np.full(count, min(np.searchsorted(SLABS, model.worth / 2), len(SLABS) - 1)),
            size=np.zeros(count, np.int64),
            members=np.zeros((count, MOST_MEMBERS), np.int64),
            slopes=np.zeros((count, MOST_MEMBERS)),
            cross=np.zeros((0, 0)),
        )

    def sample(
        self, dictionary: Dictionary, priors: Priors, least: int, most: int, redraws: bool = True
    ) -> Tally:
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
        sample_targets(
            self.state,
            tally,
            tableau,
            dictionary,
            priors,
            least,
            most,
            redraws and len(priors.entry) > 1,
            self._rng,
        )
        return tally

    @property
    def members(self) -> Ints:
        """The members of all the models."""
        return self.state.members[np.arange(MOST_MEMBERS) < self.state.size[:, None]]

    def clean(self, model: Model, dictionary: Dictionary) -> None:
        """Take out of each target the noise that gives itself away, and the values that are unknown."""
        state, y = self.state, model.y[self.which]
        unknown = np.zeros(y.shape, dtype=bool) if model.unknown is None else model.unknown[self.which]
        np.copyto(state.y, y, where=~unknown)
        for entry in np.unique(state.entry) if model.noise or unknown.any() else []:
            (own,) = np.nonzero(state.entry == entry)
            residual, unit = self._left_out(own, model.precisions[entry], dictionary)
            excess = np.zeros_like(residual)
            if (
                model.noise
                and (noisy := model.cleanable[self.which][own] & (residual.std(axis=1) > 1e-6)).any()
            ):
                excess[noisy] = model.noise(residual[noisy])
            state.y[own] -= np.where(unknown[own], residual, excess) * unit
        self.refresh(model, dictionary)

    def refresh(self, model: Model, dictionary: Dictionary) -> None:
        """Work out the targets' products afresh."""
        self.state.total[:] = model.totals(self.state.y, model.rounding[self.which])
        self.resume(dictionary)

    def rest(self) -> None:
        """Let go of the largest array, which `resume` can make again."""
        self.state = self.state._replace(cross=np.zeros((0, 0)))

    def resume(self, dictionary: Dictionary) -> None:
        state, entries = self.state, self.state.first + self.state.entry
        self.state = state._replace(cross=np.empty(state.kind.shape))
        for entry in np.unique(entries):
            self.state.cross[entries == entry] = state.y[entries == entry] @ dictionary.weighted[entry].T

    def residuals(self, model: Model, dictionary: Dictionary, stride: int) -> Floats:
        """Return what is left of every so many targets, in no order, as targets x rows."""
        some = np.arange(0, len(self.state.entry), stride)
        entries = self.state.entry[some]
        return np.vstack(
            [
                self._left_out(some[entries == entry], model.precisions[entry], dictionary)[0]
                for entry in np.unique(entries)
            ]
        )

    def _left_out(self, targets: Ints, precision: Precision, dictionary: Dictionary) -> tuple[Floats, Floats]:
        """Return how far each row lies from what the other rows predict of it, and the unit of that."""
        state = self.state
        residual, kept = precision(state.y[targets]), np.tile(precision.diagonal, (len(targets), 1))
        for size in np.unique(state.size[targets][state.size[targets] > 0]):
            some = state.size[targets] == size
            own = targets[some]
            entry, members = (state.first + state.entry)[own, None], state.members[own, :size]
            weighted = dictionary.weighted[entry, members]
            gram = weighted @ dictionary.columns[dictionary.column_set[entry], members].mT
            gram = (
                gram * dictionary.scale[entry, members][:, None]
                + np.eye(size) / SLABS[state.slab[own], None, None]
            )
            solved = np.linalg.inv(gram) @ weighted
            residual[some] -= (np.vecdot(weighted, state.y[own, None])[:, None] @ solved)[:, 0]
            kept[some] -= np.einsum("tkr,tkr->tr", weighted, solved)
        unit = np.maximum(kept, 1e-6 * precision.diagonal.max()) ** -0.5
        return residual * unit, unit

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
