"""A target's moves among the dictionary's entries."""

import math

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.compiled import step
from stablegrn.methods.bayes.state import SLABS, Dictionary, Priors, Tableau, Tally, Targets
from stablegrn.methods.bayes.tableau import copy, dot, log_evidence, start
from stablegrn.methods.bayes.walk import birth_rates, choose


@step
def draw_entry(
    t: Tableau,
    targets: Targets,
    target: int,
    tally: Tally,
    dictionary: Dictionary,
    priors: Priors,
    rng: np.random.Generator,
) -> None:
    y, first, members = (
        targets.y[target],
        targets.first[target],
        targets.members[target, : targets.size[target]],
    )
    chances, slab = t.chances[: len(priors.entry)], SLABS[targets.slab[target]]
    for index in range(len(chances)):
        for slot in range(len(members)):
            t.products[slot] = dot(y, dictionary.weighted[first + index, members[slot]])
        chances[index] = log_evidence(
            t, dictionary, first + index, members, targets.total[target, index], slab
        )
    drawn = draw(chances, priors.entry, tally.entry[target], True, rng)
    if drawn != targets.entry[target]:
        targets.entry[target] = drawn
        _cross(targets.cross[target], y, dictionary, first + drawn)


@step
def jump(
    t: Tableau,
    targets: Targets,
    target: int,
    dictionary: Dictionary,
    priors: Priors,
    rng: np.random.Generator,
) -> None:
    """Change the entry and one place in the model together, by a Metropolis step that sums over that place.

    A slow response to a regulator's own regulator looks like a quick one to it, and a smooth covariance like
    a stimulus. No change of the entry alone, or of a member alone, leads from one to the other.
    """
    size, members, first = targets.size[target], targets.members[target], targets.first[target]
    entry, other = targets.entry[target], choose(priors.entry, _sum(priors.entry) * rng.random())
    if other == entry:
        return
    slot = int((size + 1) * rng.random())  # the last place is the empty one
    kept = size - (slot < size)
    if slot < size:
        members[slot], members[kept] = members[kept], members[slot]
    copy(t.response, targets.cross[target])
    here, _ = _weigh(t, targets, target, entry, members[:kept], dictionary, priors.growth[kept])
    _cross(t.proposed, targets.y[target], dictionary, first + other)
    copy(t.response, t.proposed)
    there, filled = _weigh(t, targets, target, other, members[:kept], dictionary, priors.growth[kept])
    if rng.standard_exponential() > here - there:
        targets.entry[target], targets.size[target] = other, kept
        copy(targets.cross[target], t.proposed)
        if rng.random() < filled:
            members[kept] = choose(t.rate, _sum(t.rate) * rng.random())
            targets.size[target] += 1


@step
def _weigh(
    t: Tableau, targets: Targets, target: int, entry: int, kept: Ints, dictionary: Dictionary, growth: float
) -> tuple[float, float]:
    """Return the log weight of these members with at most one more, and the share of having one.

    Each model counts by the chance that `jump` would have chosen that place in it.
    """
    slab, total = SLABS[targets.slab[target]], targets.total[target, entry]
    entry += targets.first[target]
    for slot in range(len(kept)):
        t.products[slot] = t.response[kept[slot]]
    alone = log_evidence(t, dictionary, entry, kept, total, slab)
    rates, common = birth_rates(t, total - start(t, dictionary, entry, kept, slab), dictionary.dof)
    more = rates * common * growth / math.sqrt(slab) * (len(kept) + 1) / (len(kept) + 2)
    return alone + math.log1p(more), more / (1 + more)


@step
def _cross(cross: Floats, y: Floats, dictionary: Dictionary, entry: int) -> None:
    for column in range(len(cross)):
        cross[column] = dot(y, dictionary.weighted[entry, column])


@step
def _sum(values: Floats) -> float:
    total = 0.0
    for index in range(len(values)):
        total += values[index]
    return total


@step
def draw(chances: Floats, prior: Floats, sums: Floats, counts: bool, rng: np.random.Generator) -> int:
    """Draw from these log likelihoods and prior weights. If the draw `counts`, add its chances to `sums`."""
    best, total = chances[0], 0.0
    for index in range(len(chances)):
        best = max(best, chances[index])
    for index in range(len(chances)):
        chances[index] = prior[index] * math.exp(chances[index] - best)
        total += chances[index]
    for index in range(len(chances)):
        sums[index] += counts * chances[index] / total
    return choose(chances, total * rng.random())
