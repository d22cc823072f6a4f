"""Gibbs moves on one target's model, with its coefficients and residual variance integrated out.

Adding a column multiplies the likelihood by sqrt(precision / diagonal) (old residual / new residual)^(dof/2).
"""

import math

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.methods.bayes.chain import Chain
from stablegrn.methods.bayes.degrees import shift_degree, total_gain
from stablegrn.methods.bayes.design import Design
from stablegrn.methods.bayes.jit import inline, inner
from stablegrn.methods.bayes.tableau import Tableau, enter, leave

SURE = 1e150  # a cap that keeps products of odds finite
BLOCK = 256  # columns whose chances are worked out together; a change makes the rest of them stale


@inner
def scan(chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator) -> None:
    """Draw each column in turn given the others, and add up each edge's conditional probability and mean.

    Few columns change, so one uniform number finds the next that does.
    """
    start, columns = 0, len(chain.odds)
    while start < columns:
        stop = min(start + BLOCK, columns)
        _chances(chain, tableau, design, target, start, stop)
        changed = start + _next_change(chain.odds[start:stop], tableau.diagonal[start:stop], rng)
        _record(chain, tableau, target, start, min(changed + 1, stop))
        if changed < stop:
            _count(chain, target, changed, -1 if tableau.diagonal[changed] < 0 else 1)
            if tableau.diagonal[changed] < 0:
                leave(tableau, changed)
            else:
                enter(tableau, design, target, changed)
        start = min(changed + 1, stop)


@inner
def swap(chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator) -> None:
    """Draw one member of the model afresh from all columns, so that similar ones trade places."""
    slot = 1 + int(rng.random() * (tableau.size[0] - 1))
    old, row = tableau.members[slot], tableau.rows[slot]
    diagonal, response, odds, ratio = tableau.diagonal, tableau.response, chain.odds, chain.ratio
    _count(chain, target, old, -1)
    _prior_odds(chain, design, target, 0, len(odds))
    inverse, mean, residual = -1 / diagonal[old], response[old], response[-1]
    staying, without = odds[old] / math.sqrt(inverse), residual + mean**2 * inverse
    for column in range(len(odds)):
        spread = diagonal[column] + row[column] ** 2 * inverse
        left = spread * without - (response[column] + row[column] * mean * inverse) ** 2
        scale = 1 / (spread * left)
        ratio[column] = residual * spread**2 * scale
        odds[column] *= odds[column] * left * scale
    _weigh(odds, ratio, design.dof)
    for member in range(1, tableau.size[0]):
        odds[tableau.members[member]] = 0
    odds[old] = staying
    new = _choose(odds, rng)
    _count(chain, target, new, 1)
    if new != old:
        leave(tableau, old)
        enter(tableau, design, target, new)


@inline
def _chances(chain: Chain, tableau: Tableau, design: Design, target: int, start: int, stop: int) -> None:
    """Put in `chain.odds` each column's probability of being in the model, given all the others."""
    diagonal, response = tableau.diagonal[start:stop], tableau.response[start:stop]
    odds, ratio, residual = chain.odds[start:stop], chain.ratio[start:stop], tableau.response[-1]
    _prior_odds(chain, design, target, start, stop)
    for index in range(len(odds)):
        left = diagonal[index] * residual - response[index] ** 2
        scale = 1 / (diagonal[index] * left)
        ratio[index] = residual * diagonal[index] ** 2 * scale
        odds[index] *= odds[index] * left * scale
    for column in tableau.members[1 : tableau.size[0]]:
        if start <= column < stop:
            _count(chain, target, column, -1)
            _prior_odds(chain, design, target, column, column + 1)
            _count(chain, target, column, 1)
            index = column - start
            ratio[index] = 1 - response[index] ** 2 / (diagonal[index] * residual)
            odds[index] *= -odds[index] * diagonal[index]
    _weigh(odds, ratio, design.dof)
    for index in range(len(odds)):
        odds[index] /= 1 + odds[index]


@inline
def _prior_odds(chain: Chain, design: Design, target: int, start: int, stop: int) -> None:
    """Put in `chain.odds` the prior odds of adding each column, times the root of its prior precision."""
    regulators = len(chain.regulator_gain)
    shared = chain.inward.gain[chain.inward.degree[target]] * total_gain(chain.edges[0], len(design.own))
    shared *= math.sqrt(chain.slab.precision[target])
    odds, gain = chain.odds[start:stop], chain.regulator_gain[start:stop]
    for index in range(len(gain)):
        odds[index] = shared * gain[index]
    offset = target * design.suspects.shape[1] - regulators
    for column in range(max(start, regulators), stop):
        chain.odds[column] = chain.outlier_odds[0] * math.sqrt(chain.outlier.precision[offset + column])
    if start <= design.own[target] < stop:
        chain.odds[design.own[target]] = 0


@inner
def _weigh(odds: Floats, ratio: Floats, dof: int) -> None:
    """Replace `odds` by sqrt(odds * ratio^dof). Repeated squaring is many times faster than exp and log."""
    while dof:
        first, second, third = dof & 1, dof & 2, dof & 4  # three binary digits a pass
        for column in range(len(odds)):
            once = ratio[column]
            twice = once * once
            fourfold = twice * twice
            odds[column] *= (once if first else 1) * (twice if second else 1) * (fourfold if third else 1)
            ratio[column] = fourfold * fourfold
        dof >>= 3
    for column in range(len(odds)):
        root = math.sqrt(odds[column])
        odds[column] = SURE if root > SURE else root if root > 0 else 0  # 0 x infinity is 0 here


@inline
def _next_change(chance: Floats, diagonal: Floats, rng: np.random.Generator) -> int:
    """Return the first column that enters or leaves, or the number of columns if none does."""
    unchanged, threshold = 1.0, rng.random()
    for index in range(len(chance)):
        unchanged *= chance[index] if diagonal[index] < 0 else 1 - chance[index]
        if unchanged < threshold:
            return index
    return len(chance)


@inline
def _record(chain: Chain, tableau: Tableau, target: int, start: int, stop: int) -> None:
    probability, coefficient = chain.probability[target, start:stop], chain.coefficient[target, start:stop]
    chance, diagonal, response = chain.odds[start:], tableau.diagonal[start:], tableau.response[start:]
    for index in range(len(probability)):
        probability[index] += chance[index]
    for index in range(len(probability)):
        coefficient[index] += (
            chance[index] * response[index] / (diagonal[index] if diagonal[index] > 0 else 1)
        )


@inline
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


@inline
def _count(chain: Chain, target: int, column: int, change: int) -> None:
    """Tell the priors that a column has entered (1) or left (-1)."""
    if column >= len(chain.regulator_gain):
        return
    chain.edges[0] += change
    chain.slab.used[target] += change
    shift_degree(chain.inward, target, change)
    shift_degree(chain.outward, column, change)
    chain.regulator_gain[column] = chain.outward.gain[chain.outward.degree[column]]
