"""Sample each target of a block, given the priors that all targets share."""

from functools import partial

import numpy as np

from stablegrn.compiled import inlined, kernel, step
from stablegrn.methods.bayes.entries import draw, draw_entry, jump
from stablegrn.methods.bayes.state import SLABS, Dictionary, Priors, Tableau, Tally, Targets
from stablegrn.methods.bayes.tableau import FAST_MATH, copy, log_evidence, start
from stablegrn.methods.bayes.walk import walk

TOLERANCE = 0.03  # the standard error of a typical edge's probability
VISITS_PER_ENTRY = 4  # drawing the entry takes longer than all else


@partial(kernel, _nrt=False, fastmath=FAST_MATH)
def sample_targets(
    targets: Targets,
    tally: Tally,
    t: Tableau,
    dictionary: Dictionary,
    priors: Priors,
    least: int,
    most: int,
    redraws: bool,
    rng: np.random.Generator,
) -> None:
    """Visit each target `least` times, and again as often, up to `most`, until its probabilities settle.

    Unless it `redraws`, each target keeps its entry.
    """
    for target in range(len(targets.size)):
        _set_odds(t, targets, target, priors)
        probability, coefficient = tally.probability[target], tally.coefficient[target]
        for column in range(len(probability)):
            probability[column] = coefficient[column] = t.squares[column] = 0
        visits = 0
        while True:
            if redraws and visits % VISITS_PER_ENTRY == 0:
                draw_entry(t, targets, target, tally, dictionary, priors, rng)
                jump(t, targets, target, dictionary, priors, rng)
            _visit(t, targets, target, tally, dictionary, priors, rng)
            visits += 1
            if visits % least == 0:
                tally.error[target], mass = _error(t, tally, target, visits)
                if visits >= most or tally.error[target] <= TOLERANCE**2 * max(mass, 1):
                    break
        for column in range(len(probability)):
            probability[column] /= visits
            coefficient[column] /= visits
        for column in range(len(probability)):
            tally.kinds[targets.kind[target, column], 0] += probability[column]
            tally.kinds[targets.kind[target, column], 1] += t.odds[column] * mass


@inlined
def _set_odds(t: Tableau, targets: Targets, target: int, priors: Priors) -> None:
    """Share one unit among the columns, by what the other targets have shown of each."""
    odds, belief, kind, total = t.odds, targets.belief[target], targets.kind[target], 1e-300
    for column in range(len(odds)):
        hub = priors.hub[column] + priors.relief[column] * belief[column]
        odds[column] = max(hub, 1e-12) * priors.kind[kind[column]]
        total += odds[column]
    for column in range(len(odds)):
        odds[column] /= total


@step
def _visit(
    t: Tableau,
    targets: Targets,
    target: int,
    tally: Tally,
    dictionary: Dictionary,
    priors: Priors,
    rng: np.random.Generator,
) -> None:
    """Draw the target's members, and then its slab."""
    entry, slab = targets.first[target] + targets.entry[target], SLABS[targets.slab[target]]
    members, size = targets.members[target], targets.size[target]
    residual = targets.total[target, targets.entry[target]]
    copy(t.response, targets.cross[target])
    residual -= start(t, dictionary, entry, members[:size], slab)
    for column in range(len(t.diagonal)):
        t.probability[column] = t.coefficient[column] = 0

    size = targets.size[target] = walk(t, size, residual, dictionary, entry, slab, priors.growth, rng)

    scale, probability, coefficient = (
        dictionary.scale[entry],
        tally.probability[target],
        tally.coefficient[target],
    )
    for column in range(len(scale)):
        probability[column] += t.probability[column]
        coefficient[column] += t.coefficient[column] * scale[column]
        t.squares[column] += t.probability[column] ** 2
    for slot in range(size):
        column = members[slot] = t.members[slot]
        targets.slopes[target, slot] = t.response[column] * scale[column]
        t.products[slot] = targets.cross[target, column]
    chances, total = t.chances[: len(SLABS)], targets.total[target, targets.entry[target]]
    for index in range(len(SLABS)):
        chances[index] = log_evidence(t, dictionary, entry, members[:size], total, SLABS[index])
    targets.slab[target] = draw(chances, priors.slab, tally.slab, size > 0, rng)


@inlined
def _error(t: Tableau, tally: Tally, target: int, visits: int) -> tuple[float, float]:
    """Return the probabilities' squared standard errors, weighted by themselves, and their sum."""
    sums, error, mass = tally.probability[target], 0.0, 0.0
    for column in range(len(sums)):
        mean = sums[column] / visits
        error += mean * (t.squares[column] / visits - mean**2)
        mass += mean
    return max(error, 0) / max(visits - 1, 1), mass
