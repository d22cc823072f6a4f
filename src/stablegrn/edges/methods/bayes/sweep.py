"""One pass of a chain over every target and then the shared priors."""

import math

import numpy as np

from stablegrn.edges.compiled import kernel
from stablegrn.edges.methods.bayes.chain import Chain
from stablegrn.edges.methods.bayes.degrees import draw_law, tabulate_gain
from stablegrn.edges.methods.bayes.design import Design
from stablegrn.edges.methods.bayes.jit import inner
from stablegrn.edges.methods.bayes.moves import scan, swap
from stablegrn.edges.methods.bayes.tableau import Tableau, enter, reset
from stablegrn.edges.methods.bayes.widths import draw_precision, draw_variance


@kernel
def run_sweeps(
    chain: Chain, tableau: Tableau, design: Design, sweeps: int, learn: bool, rng: np.random.Generator
) -> None:
    for _ in range(sweeps):
        tabulate_gain(chain.inward)
        tabulate_gain(chain.outward)
        for regulator in range(len(chain.regulator_gain)):
            chain.regulator_gain[regulator] = chain.outward.gain[chain.outward.degree[regulator]]
        chain.own_mean[1], chain.own_mean[2] = 0, 1
        for target in range(len(design.own)):
            _visit(chain, tableau, design, target, rng)
        if learn:
            draw_law(chain.inward, rng)
            draw_law(chain.outward, rng)
        draw_variance(chain.slab, rng)
        if design.lagged:
            draw_variance(chain.own, rng)
            total, weight = chain.own_mean[1], chain.own_mean[2]
            chain.own_mean[0] = total / weight + rng.standard_normal() / math.sqrt(weight)


@inner
def _visit(chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator) -> None:
    reset(
        tableau, design, target, chain.slab.precision[target], chain.own_mean[0], chain.own.precision[target]
    )
    for slot in range(chain.inward.degree[target]):
        enter(tableau, design, target, chain.parents[target, slot])
    scan(chain, tableau, design, target, rng)
    degree = chain.inward.degree[target]
    for _ in range((degree + 1) // 2):
        swap(chain, tableau, design, target, rng)
    for slot in range(degree):
        chain.parents[target, slot] = tableau.members[slot + 1]
    _draw_precisions(chain, tableau, design, target, rng)


@inner
def _draw_precisions(
    chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator
) -> None:
    """Draw the residual variance, each coefficient given those before, and from them the prior precisions.

    This uses up the tableau.
    """
    rows, mean, members, size = tableau.rows, tableau.response, tableau.members, tableau.size[0]
    variance = mean[-1] / (2 * rng.standard_gamma(design.dof / 2))
    squares = 0.0
    for slot in range(size):
        column = members[slot]
        shift = rng.standard_normal() * math.sqrt(-rows[slot, column] * variance)
        mean[column] += shift
        squares += mean[column] ** 2 if slot else 0.0
        for later in range(slot + 1, size):
            factor = rows[slot, members[later]] / rows[slot, column]
            mean[members[later]] += factor * shift
            for other in range(later, size):
                rows[later, members[other]] -= factor * rows[slot, members[other]]
    draw_precision(chain.slab, target, size - 1, squares / variance, rng)
    if design.lagged:
        own = mean[members[0]]
        draw_precision(chain.own, target, size - size + 1, (own - chain.own_mean[0]) ** 2 / variance, rng)
        chain.own_mean[1] += own * chain.own.precision[target] / variance
        chain.own_mean[2] += chain.own.precision[target] / variance
