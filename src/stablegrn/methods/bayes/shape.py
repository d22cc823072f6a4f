"""The shape of a target's response to its regulators, chosen once for the whole network."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import logsumexp

from stablegrn.arrays import Bools, Floats
from stablegrn.compiled import kernel
from stablegrn.methods.bayes.model import Model, Shape
from stablegrn.methods.bayes.state import SLABS, Dictionary, Tableau, empty_tableau
from stablegrn.methods.bayes.tableau import FAST_MATH, copy, enter
from stablegrn.methods.run import Run

BENDS = (0.0, 3.0, 10.0, -3.0)
DELAYS = (0.0, 1.0, 2.0)  # short steps
PLAIN_ODDS = 20.0  # the prior odds of a straight line, or of no delay, against each other choice
MOST_TARGETS, MOST_WORK = 500, 1e9  # more would add time but no certainty


def choose_shape(model: Model, run: Run) -> Shape:
    """Choose the bend, and in a time course then the delay, on some targets and the pilot precisions.

    Targets are never bent, so every shape's likelihood is that of the same data.
    """
    (fold,) = np.nonzero(model.fold == model.fold[0])
    count = int(
        np.clip(MOST_WORK / (len(model.pilots) * model.kind.shape[1] * model.y.shape[1]), 100, MOST_TARGETS)
    )
    chosen = fold[:: -(-len(fold) // count)]
    pilot = replace(
        model,
        y=model.y[chosen],
        rounding=model.rounding[chosen],
        kind=model.kind[chosen],
        columns=lambda shape: model.columns(shape)[model.fold[0], None],
        precisions=[model.precisions[index] for index in model.pilots],
        column_set=model.column_set[model.pilots],
    )
    totals, quiet = pilot.totals(pilot.y, pilot.rounding), replace(run, progress=False)

    def most_probable(shapes: list[Shape]) -> Shape:
        """Each target shares the shape or has any of its own, so that a few cannot decide for all."""
        evidence = np.array(quiet.map(partial(_log_evidence, pilot, totals), shapes, ""))
        total = np.logaddexp(evidence, logsumexp(evidence, axis=0) - math.log(len(shapes))).sum(axis=1)
        total[0] += math.log(PLAIN_ODDS)
        return shapes[total.argmax()]

    shape = most_probable([Shape(bend) for bend in BENDS])
    return most_probable([Shape(shape.bend, delay) for delay in DELAYS]) if model.stimuli else shape


def _log_evidence(model: Model, totals: Floats, shape: Shape) -> Floats:
    """Return each target's log posterior, summed over the models that forward selection finds."""
    dictionary, allowed = model.dictionary(shape, Run()), model.kind > 0
    evidence = -dictionary.log_volume[:, None] - dictionary.dof / 2 * np.log(totals.T, order="C")
    tableau = empty_tableau(allowed.shape[1], 1)
    for entry, weighted in enumerate(dictionary.weighted):
        cross = model.y @ weighted.T / np.sqrt(totals[:, entry, None])
        _select_forward(evidence[entry], cross, allowed, tableau, dictionary, entry)
    return logsumexp(evidence, axis=0)


@partial(kernel, _nrt=False, fastmath=FAST_MATH)
def _select_forward(
    evidence: Floats, cross: Floats, allowed: Bools, t: Tableau, dictionary: Dictionary, entry: int
) -> None:
    slab = max(SLABS[0], dictionary.dof)
    for target in range(len(evidence)):
        copy(t.response, cross[target])
        for column in range(len(t.diagonal)):
            t.diagonal[column] = 1 + 1 / slab
        residual = 1.0
        for size in range(len(t.members)):
            best, fall = 0, 0.0
            for column in range(len(t.diagonal)):
                if allowed[target, column] and t.response[column] ** 2 / t.diagonal[column] > fall:
                    best, fall = column, t.response[column] ** 2 / t.diagonal[column]
            odds = (size + 1) / (len(t.diagonal) + size + 1) / math.sqrt(slab * abs(t.diagonal[best]))
            gain = math.log(odds) - dictionary.dof / 2 * math.log(max(1 - fall / residual, 1e-12))
            if gain <= 0 or fall == 0:
                break
            evidence[target] += gain
            residual -= enter(t, size, dictionary, entry, best)
