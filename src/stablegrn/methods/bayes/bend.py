"""The shape of a target's response to its regulators, chosen once for the whole network."""

import math

import numpy as np
from scipy.special import logsumexp

from stablegrn.arrays import Floats
from stablegrn.methods.bayes.columns import Columns
from stablegrn.methods.bayes.design import MOST_SUSPECTS, Design, build_design
from stablegrn.methods.bayes.jit import inline, outer
from stablegrn.methods.bayes.tableau import Prior, Tableau, empty_tableau, enter, reset

BENDS = (0.0, 3.0, 10.0, 30.0, -3.0)
STRAIGHT_ODDS = 20.0  # the prior odds of a straight line against each bend
MOST_TARGETS = 1000  # more would add time but no certainty
OUTLIER_PRECISION = 0.04


def bent(columns: Columns, bend: float) -> Columns:
    """Put each regulator, as a share u of its range, through log(1 + bend u); a negative bend mirrors it."""
    if bend == 0:
        return columns
    x = np.sign(bend) * columns.x
    share = (x - x.min(axis=0)) / np.ptp(x, axis=0)
    return columns.with_x(np.sign(bend) * np.log1p(abs(bend) * share))


def choose_bend(columns: Columns) -> float:
    """Return the most probable bend, if each target either shares it or has any bend of its own.

    That allowance keeps a few very well explained targets from deciding for all. Targets are never
    transformed, so every bend's likelihood is that of the same data.
    """
    by_value = np.argsort(columns.y[0])  # gives a sample that does not depend on the order of the columns
    sample = columns.of_targets(by_value[:: math.ceil(len(by_value) / MOST_TARGETS)])
    evidence = np.array([_log_evidence(build_design(bent(sample, bend))) for bend in BENDS])
    any_bend = logsumexp(evidence, axis=0) - math.log(len(BENDS))
    total = np.logaddexp(evidence, any_bend).sum(axis=1)
    total[0] += math.log(STRAIGHT_ODDS)
    return BENDS[total.argmax()]


def _log_evidence(design: Design) -> Floats:
    """Return each target's log posterior odds of the model that forward selection finds, against none."""
    prior = Prior(slab=1.0, outlier=np.full(MOST_SUSPECTS, OUTLIER_PRECISION), own=1.0, own_mean=0.0)
    evidence = np.zeros(len(design.own))
    _select_forward(evidence, empty_tableau(design), design, prior)
    return evidence


@outer
def _select_forward(evidence: Floats, tableau: Tableau, design: Design, prior: Prior) -> None:
    for target in range(len(evidence)):
        reset(tableau, design, target, prior)
        while tableau.size[0] < len(tableau.members):
            column, gain = _best_column(tableau, design, target, prior)
            if column < 0:
                break
            evidence[target] += gain
            enter(tableau, design, target, column)


@inline
def _best_column(tableau: Tableau, design: Design, target: int, prior: Prior) -> tuple[int, float]:
    """Return the column that raises the log posterior most, or -1, and the rise."""
    diagonal, response, size = tableau.diagonal, tableau.response, tableau.size[0]
    regulators = len(design.gram)
    edge = prior.slab * (size / (regulators + size)) ** 2  # precision x squared prior odds
    outlier = OUTLIER_PRECISION * (size / (len(design.x) + size)) ** 2
    best, best_gain = -1, 0.0
    for column in range(len(diagonal) - 2):
        if diagonal[column] > 0 and column != design.own[target]:
            weight = (edge if column < regulators else outlier) / diagonal[column]
            left = 1 - response[column] ** 2 / (diagonal[column] * response[-1])
            gain = (math.log(weight) - design.dof * math.log(left)) / 2
            if gain > best_gain:
                best, best_gain = column, gain
    return best, best_gain
