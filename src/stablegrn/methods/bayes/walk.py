"""A target's walk among models, with its coefficients and residual variance integrated out.

It runs in continuous time. Each member dies at rate 1, and each other column is born at a rate equal to its
odds given the members, which leaves the posterior unchanged. No step is rejected, an empty model costs
almost nothing, and a death followed at once by a birth lets similar regulators trade places.
"""

import math

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.compiled import inlined, step
from stablegrn.methods.bayes.state import Dictionary, Tableau
from stablegrn.methods.bayes.tableau import enter, leave

SPAN = 2.0  # the length of a walk
INSTANT = 1e-6  # a state that lasts less is not recorded
FAR_BELOW, FAR_ABOVE = -100.0, 300.0  # bounds on the logs of odds, which keep them normal numbers


@step
def walk(
    t: Tableau,
    size: int,
    residual: float,
    dictionary: Dictionary,
    entry: int,
    slab: float,
    growth: Floats,
    rng: np.random.Generator,
) -> int:
    """Add each column's mean probability and coefficient to the tableau's, and return the last size."""
    left, penalty = SPAN, slab**-0.5
    while True:
        total, common = birth_rates(t, residual, dictionary.dof)
        common *= penalty * growth[size]
        wait = min(rng.standard_exponential() / (total * common + size + 1e-300), left)
        if wait > INSTANT:
            _record_others(t, common, wait / SPAN)
            _record_members(t, size, residual, dictionary.dof, penalty * growth[size - 1], wait / SPAN)
        left -= wait
        if left <= 0:
            return size
        event = rng.random() * (total * common + size)
        if event < size:
            residual -= leave(t, size, int(event))
            size -= 1
        else:
            residual -= enter(t, size, dictionary, entry, choose(t.rate, (event - size) / common))
            size += 1


@inlined
def birth_rates(t: Tableau, residual: float, dof: int) -> tuple[float, float]:
    """Fill `t.rate`, and return its sum and the factor that all its values lack.

    A birth multiplies the likelihood by (old residual / new residual)^(dof / 2) / sqrt(diagonal x slab).
    The ratios are taken against the best column's, so that none overflows.
    """
    diagonal, response, odds, rate, base = t.diagonal, t.response, t.odds, t.rate, t.base
    for column in range(len(rate)):
        rate[column] = 1 / diagonal[column] if (diagonal[column] > 0) & (odds[column] > 0) else 0.0
        base[column] = max(residual - response[column] ** 2 * rate[column], 1e-12 * residual)
    least = residual
    for column in range(len(rate)):
        least = min(least, base[column])
    lowest = math.exp(2 * FAR_BELOW / dof)
    for column in range(len(rate)):
        base[column] = max(least / base[column], lowest)
        rate[column] = odds[column] * math.sqrt(rate[column] * (base[column] if dof & 1 else 1.0))
    _multiply_by_power(rate, base, dof >> 1)
    total = 0.0
    for column in range(len(rate)):
        total += rate[column]
    return total, math.exp(min(dof / 2 * math.log(residual / least), FAR_ABOVE))


@inlined
def _multiply_by_power(values: Floats, base: Floats, power: int) -> None:
    """Repeated squaring, three binary digits a pass, is many times faster than exp and log."""
    while power:
        first, second, third = power & 1, power & 2, power & 4
        power >>= 3
        for index in range(len(values)):
            once = base[index]
            twice = once * once
            fourfold = twice * twice
            values[index] *= (once if first else 1) * (twice if second else 1) * (fourfold if third else 1)
            base[index] = fourfold * fourfold


@inlined
def _record_others(t: Tableau, common: float, weight: float) -> None:
    """Average each column's probability given the rest, not its draws, so that rare edges are ranked too."""
    diagonal, response, rate = t.diagonal, t.response, t.rate
    probability, coefficient = t.probability, t.coefficient
    for column in range(len(rate)):
        odds = rate[column] * common
        share = weight * odds / ((1 + odds) * diagonal[column])
        probability[column] += share * diagonal[column]
        coefficient[column] += share * response[column]


@inlined
def _record_members(t: Tableau, size: int, residual: float, dof: int, common: float, weight: float) -> None:
    for column in t.members[:size]:
        variance, mean = -t.diagonal[column], t.response[column]
        prior = t.odds[column] * common * math.sqrt(variance)
        share = weight * prior / (prior + (1 + mean**2 / (variance * residual)) ** (-dof / 2) + 1e-300)
        t.probability[column] += share
        t.coefficient[column] += share * mean


@step
def choose(weights: Floats, place: float) -> int:
    """Return the item that holds `place`, when the weights are laid end to end."""
    chosen = 0
    for index in range(len(weights)):
        if weights[index] > 0:
            place, chosen = place - weights[index], index
            if place < 0:
                break
    return chosen
