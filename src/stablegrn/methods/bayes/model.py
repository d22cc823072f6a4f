"""The regressions of a whole network, ready for the sampler."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.errors import InputError
from stablegrn.methods.bayes.precision import Precision
from stablegrn.methods.bayes.state import Dictionary
from stablegrn.methods.run import Run

MOST_GRAM = 100_000_000  # numbers; beyond this, or with few rows for many columns, rows are made on demand
MOST_WEIGHTED = 500_000_000
LEAST_RESIDUAL = 1e-6  # the share of a target's variance that no model explains, even with an identical gene
NOTHING_LEFT = 1e-10  # of a column's sum of squares


class Shape(NamedTuple):
    bend: float = 0.0
    delay: float = 0.0  # in a time course, the time over which a regulator's mRNA turns into activity


@dataclass(frozen=True)
class Model:
    """Each target is regressed on a few columns, under one of the precision matrices.

    Targets come in folds. Each fold has sets of columns of its own, and each precision uses one of them.
    """

    y: Floats  # targets x rows, standardised
    rounding: Floats  # for each target, the sum of squares that its ties may hide
    unknown: Bools | None  # targets x rows: values that say nothing of the target's regulators
    fold: Ints
    kind: NDArray[np.uint8]  # targets x columns: what is known of the pair beforehand; 0 is no candidate
    columns: Callable[[Shape], Floats]  # gives folds x sets x columns x rows
    stimuli: int  # how many of the last columns are stimuli
    precisions: Sequence[Precision]
    column_set: Ints  # for each precision
    pilots: Ints  # a few precisions that can stand for all
    noise: Callable[[Floats], Floats] | None  # finds the part of the residuals that can be taken out
    cleanable: Bools  # the targets to which that may be done
    dof: int  # the rows less the intercept and the covariates
    worth: int  # and the degrees of freedom that they count for

    @property
    def cleans(self) -> bool:
        return self.noise is not None or self.unknown is not None

    def totals(self, y: Floats, rounding: Floats) -> Floats:
        """Return targets x precisions of y'Py, plus what no model can explain."""
        floor = LEAST_RESIDUAL * y.shape[1] + rounding
        return np.column_stack([one.squares(y) + floor * one.diagonal.mean() for one in self.precisions])

    def dictionary(self, shape: Shape, run: Run) -> Dictionary:
        """Make an entry for each fold and precision."""
        by_fold = self.columns(shape)
        folds, sets, count, rows = by_fold.shape
        columns = np.ascontiguousarray(by_fold).reshape(-1, count, rows)
        column_set = (sets * np.arange(folds)[:, None] + self.column_set).ravel()
        entries = len(column_set)
        if entries * count * rows > MOST_WEIGHTED:
            raise InputError(
                f"{rows:,} samples and {count - self.stimuli:,} regulators are more than this model can hold "
                f"in {8 * MOST_WEIGHTED / 1e9:g} GB. List fewer `regulators`."
            )
        stored = entries * count**2 <= MOST_GRAM and (count < 4 * rows or entries * count < 8 * len(self.y))
        scale, weighted = np.zeros((entries, count)), np.empty((entries, count, rows))
        gram = np.empty((entries * stored, count, count))
        squares = np.vecdot(columns, columns)

        def fill(entry: int) -> None:
            own = columns[column_set[entry]]
            product = self.precisions[entry % len(self.precisions)](own)
            left = np.vecdot(product, own)
            usable = left > NOTHING_LEFT * squares[column_set[entry]]
            scale[entry, usable] = left[usable] ** -0.5
            np.multiply(product, scale[entry, :, None], out=weighted[entry])
            if stored:
                np.matmul(weighted[entry], own.T, out=gram[entry])
                gram[entry] *= scale[entry]

        run.map(fill, range(entries), "Preparing")
        volume = np.tile([precision.log_volume for precision in self.precisions], folds)
        return Dictionary(
            columns, column_set, scale, weighted, gram, volume * self.worth / self.dof, self.worth
        )
