"""The solver as Python sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.methods.loo.search import search
from stablegrn.methods.loo.state import PENALTIES, OutOfDepthError, OutOfRoomError, Regulators, allocate

WIDE_PATH = np.geomspace(1, 1e-2, PENALTIES)  # with fewer samples than candidates
TALL_PATH = np.geomspace(1, 1e-4, PENALTIES)

# Screening pays with more regulators than this, and than this many for each sample.
SCREEN_FROM = 200
SCREEN_FROM_RATIO = 4
FIRST_ROOM = 520
FIRST_DEPTH = 256
UNCORRELATED = 1e-12
OPTIMALITY = 1e-5


@dataclass(frozen=True)
class Tuned:
    """One target's fit, on the scaled data."""

    coefficient: Floats
    residual: Floats
    penalty: float  # lambda
    mix: float  # a
    error: float  # the mean squared leave-one-out residual
    errors: Floats  # the same for falling mixes x falling penalties; inf where a point was ruled out


def checked_mixes(mixes: Sequence[float] | float) -> Floats:
    """Return the distinct mixing values, the sparsest first."""
    values = np.unique(np.asarray(mixes, dtype=float))[::-1].copy()
    if not (len(values) and np.all((values > 0) & (values <= 1))):
        raise InputError(f"The elastic net's mixing values must be above 0 and at most 1, not {mixes}.")
    return values


def penalty_path(cross: Floats, samples: int) -> Floats:
    """Return the grid's values of lambda * a, given each candidate's x'y."""
    return np.abs(cross).max(initial=0) / samples * (WIDE_PATH if samples < len(cross) else TALL_PATH)


class Solver:
    """Minimises |y - X b|^2 / 2n + lambda (a |b|_1 + (1 - a) |b|^2 / 2) at the best (a, lambda) of a grid.

    The columns of X and y have a mean square of 1 or 0, and with an intercept they are centred.
    A solver owns its scratch memory, so each thread needs its own. They may share the design.
    """

    def __init__(self, design: Regulators, mixes: Floats, intercept: bool) -> None:
        self._design, self._mixes, self._intercept = design, mixes, intercept
        self._samples, self._regulators = len(design.rows), len(design.columns)
        self._x = design.columns[:, : self._samples].T
        self._screened = self._regulators > max(SCREEN_FROM, SCREEN_FROM_RATIO * self._samples)
        self._room = min(FIRST_ROOM, self._regulators) if self._screened else self._regulators
        self._depth = FIRST_DEPTH
        self._allocate()

    def tune(self, y: Floats, excluded: int = -1, prune: bool = True) -> Tuned:
        """Fit `y` on every regulator but `excluded`. Raise FloatingPointError if rounding prevents it."""
        candidate = np.arange(self._regulators) != excluded
        coefficient, errors = np.zeros(self._regulators), np.empty((len(self._mixes), PENALTIES))
        path = penalty_path((y @ self._x)[candidate], self._samples)
        if path[0] < UNCORRELATED:
            errors[:] = np.mean(y**2) / (1 - self._intercept / self._samples) ** 2
            return Tuned(coefficient, y, 0.0, float(self._mixes[0]), float(errors[0, 0]), errors)

        while True:
            self._space.fitted.y[: self._samples] = y
            self._space.screen.outside[: self._regulators] = candidate
            try:
                m, k = search(self._design, self._space, self._mixes, path, prune, errors, coefficient)
                break
            except OutOfRoomError:
                self._room = min(2 * self._room, self._regulators)
            except OutOfDepthError:
                self._deepen()
            self._allocate()

        errors /= self._samples
        mix, residual = float(self._mixes[m]), y - self._x @ coefficient
        tuned = Tuned(coefficient, residual, float(path[k] / mix), mix, float(errors[m, k]), errors)
        if not self._violation(tuned)[candidate].max() <= OPTIMALITY:
            raise FloatingPointError
        return tuned

    def _allocate(self) -> None:
        self._space = allocate(
            self._samples, self._regulators, self._room, self._depth, self._screened, self._intercept
        )

    def _deepen(self) -> None:
        if self._depth > 20 * (self._samples + self._room):
            raise FloatingPointError
        self._depth *= 2

    def _violation(self, tuned: Tuned) -> Floats:
        """By how much each regulator misses the optimality conditions, computed afresh from the data."""
        b, l1 = tuned.coefficient, tuned.penalty * tuned.mix
        gradient = tuned.residual @ self._x / self._samples - (tuned.penalty - l1) * b
        return np.where(b == 0, np.abs(gradient) - l1, np.abs(gradient - l1 * np.sign(b)))
