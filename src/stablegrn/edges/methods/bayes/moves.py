"""Gibbs moves on one target's regulators, with its coefficients and residual variance integrated out."""

import math

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.edges.methods.bayes.chain import Chain
from stablegrn.edges.methods.bayes.degrees import shift_degree
from stablegrn.edges.methods.bayes.design import Design
from stablegrn.edges.methods.bayes.jit import inner
from stablegrn.edges.methods.bayes.tableau import Tableau, enter, leave

SURE = 1e100  # odds are capped, to keep their sums finite


@inner
def scan(chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator) -> None:
    """Draw each edge in turn given the others, and add up its conditional probability and mean.

    Few edges change, so one uniform number finds the next that does.
    """
    probability, coefficient = chain.probability[target], chain.coefficient[target]
    _chances(chain, tableau, design, target)
    unchanged, threshold = 1.0, rng.random()
    for column in range(len(probability)):
        chance, inside = chain.odds[column], tableau.diagonal[column] < 0
        probability[column] += chance
        coefficient[column] += chance * tableau.response[column] / (1 if inside else tableau.diagonal[column])
        unchanged *= chance if inside else 1 - chance
        if unchanged < threshold:
            _flip(chain, tableau, design, target, column)
            _chances(chain, tableau, design, target)
            unchanged, threshold = 1.0, rng.random()


@inner
def swap(chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator) -> None:
    """Draw one of the target's regulators afresh from all candidates, so that similar genes trade places."""
    slot = 1 + int(rng.random() * (tableau.size[0] - 1))
    old, row = tableau.members[slot], tableau.rows[slot]
    diagonal, response, odds, ratio = tableau.diagonal, tableau.response, chain.odds, chain.ratio
    inverse, mean, residual = -1 / diagonal[old], response[old], response[-1]
    without = residual + mean**2 * inverse
    for column in range(len(odds)):
        spread = 1 / (diagonal[column] + row[column] ** 2 * inverse)
        product = response[column] + row[column] * mean * inverse
        ratio[column] = residual / (without - product**2 * spread)
        odds[column] = spread * chain.regulator_gain[column] ** 2
    _weigh(odds, ratio, design.dof)
    for member in range(1, tableau.size[0]):
        odds[tableau.members[member]] = 0
    if design.own[target] >= 0:
        odds[design.own[target]] = 0
    odds[old] = chain.outward.gain[chain.outward.degree[old] - 1] / math.sqrt(inverse)
    new = _choose(odds, rng)
    if new != old:
        _flip(chain, tableau, design, target, old)
        _flip(chain, tableau, design, target, new)


@inner
def _chances(chain: Chain, tableau: Tableau, design: Design, target: int) -> None:
    """Put each edge's probability given all the others in `chain.odds`."""
    diagonal, response, odds, ratio = tableau.diagonal, tableau.response, chain.odds, chain.ratio
    degree, residual = chain.inward.degree[target], response[-1]
    slab = math.sqrt(chain.slab.precision[target])
    shared = slab * chain.inward.gain[degree] / (chain.edges[0] + 1)
    for column in range(len(odds)):
        left = diagonal[column] * residual - response[column] ** 2
        inverse = residual / (left * diagonal[column] * residual)
        ratio[column] = diagonal[column] ** 2 * residual * inverse
        odds[column] = left * inverse * (shared * chain.regulator_gain[column]) ** 2
    for slot in range(1, tableau.size[0]):
        column = tableau.members[slot]
        gain = chain.inward.gain[degree - 1] * chain.outward.gain[chain.outward.degree[column] - 1]
        ratio[column] = 1 - response[column] ** 2 / (diagonal[column] * residual)
        odds[column] = -diagonal[column] * (slab * gain / chain.edges[0]) ** 2
    _weigh(odds, ratio, design.dof)
    for column in range(len(odds)):
        odds[column] /= 1 + odds[column]
    if design.own[target] >= 0:
        odds[design.own[target]] = 0


@inner
def _weigh(odds: Floats, ratio: Floats, dof: int) -> None:
    """Replace `odds` by sqrt(odds * ratio^dof). Repeated squaring is many times faster than exp and log."""
    while dof:
        if dof & 1:
            for column in range(len(odds)):
                odds[column] *= ratio[column]
        for column in range(len(odds)):
            square = ratio[column] * ratio[column]
            ratio[column] = square if square < SURE else SURE
        dof >>= 1
    for column in range(len(odds)):
        root = math.sqrt(odds[column])
        odds[column] = root if root < SURE else SURE


@inner
def _choose(weights: Floats, rng: np.random.Generator) -> int:
    total = 0.0
    for index in range(len(weights)):
        total += weights[index]
    left, chosen = total * rng.random(), 0
    for index in range(len(weights)):
        if weights[index] > 0:
            left, chosen = left - weights[index], index
            if left < 0:
                break
    return chosen


@inner
def _flip(chain: Chain, tableau: Tableau, design: Design, target: int, column: int) -> None:
    change = -1 if tableau.diagonal[column] < 0 else 1
    if change > 0:
        enter(tableau, design, target, column)
    else:
        leave(tableau, column)
    chain.edges[0] += change
    shift_degree(chain.inward, target, change)
    shift_degree(chain.outward, column, change)
    chain.regulator_gain[column] = chain.outward.gain[chain.outward.degree[column]]
