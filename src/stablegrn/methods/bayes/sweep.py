"""One pass of a chain: over every target, and then over the priors that they share."""

import math

import numpy as np

from stablegrn.methods.bayes.chain import OUTLIER_RARITY, Chain
from stablegrn.methods.bayes.degrees import draw_law, tabulate_gain
from stablegrn.methods.bayes.design import Design
from stablegrn.methods.bayes.jit import inline, inner, outer
from stablegrn.methods.bayes.moves import scan, swap
from stablegrn.methods.bayes.tableau import Prior, Tableau, draw_coefficients, enter, reset
from stablegrn.methods.bayes.widths import draw_precision, draw_variance

SWAPS = 0.5  # on average in a visit to a target, for each member of its model


@outer
def run_sweeps(
    chain: Chain, tableau: Tableau, design: Design, sweeps: int, learn: bool, rng: np.random.Generator
) -> None:
    """Unless `learn` is set, leave the degree distributions and the share of outliers as they are."""
    for _ in range(sweeps):
        tabulate_gain(chain.inward)
        tabulate_gain(chain.outward)
        for regulator in range(len(chain.regulator_gain)):
            chain.regulator_gain[regulator] = chain.outward.gain[chain.outward.degree[regulator]]
        for target in range(len(design.own)):
            _restore(chain, tableau, design, target)
            scan(chain, tableau, design, target, rng)
            for _ in range(int(SWAPS * (tableau.size[0] - 1) + rng.random())):
                swap(chain, tableau, design, target, rng)
            _store(chain, tableau, target)
            _draw_precisions(chain, tableau, design, target, rng)
        draw_variance(chain.slab, rng)
        draw_variance(chain.outlier, rng)
        if design.lagged:
            draw_variance(chain.own, rng)
            _draw_own_mean(chain, rng)
        if learn:
            draw_law(chain.inward, rng)
            draw_law(chain.outward, rng)
            _draw_outlier_odds(chain, design, rng)


@inner
def _restore(chain: Chain, tableau: Tableau, design: Design, target: int) -> None:
    """Build the tableau of the target's current model under its current priors."""
    outlier = chain.outlier.precision[target * design.suspects.shape[1] :]
    prior = Prior(chain.slab.precision[target], outlier, chain.own.precision[target], chain.own_mean[0])
    reset(tableau, design, target, prior)
    for slot in range(chain.sizes[target]):
        enter(tableau, design, target, chain.members[target, slot])


@inline
def _store(chain: Chain, tableau: Tableau, target: int) -> None:
    chain.sizes[target] = tableau.size[0] - 1
    for slot in range(chain.sizes[target]):
        chain.members[target, slot] = tableau.members[slot + 1]


@inner
def _draw_precisions(
    chain: Chain, tableau: Tableau, design: Design, target: int, rng: np.random.Generator
) -> None:
    variance = tableau.response[-1] / (2 * rng.standard_gamma(design.dof / 2))
    draw_coefficients(tableau, variance, rng)
    edges, suspects = 0.0, design.suspects.shape[1]
    for index in range(suspects):
        column, outlier = len(design.gram) + index, target * suspects + index
        chain.outlier.used[outlier] = tableau.diagonal[column] < 0
        if chain.outlier.used[outlier]:
            draw_precision(chain.outlier, outlier, tableau.response[column] ** 2 / variance, rng)
    for column in tableau.members[1 : tableau.size[0]]:
        if column < len(design.gram):
            edges += tableau.response[column] ** 2
    if edges:
        draw_precision(chain.slab, target, edges / variance, rng)
    if design.lagged:
        effect = tableau.response[tableau.members[0]]
        chain.own.used[target] = 1
        draw_precision(chain.own, target, (effect - chain.own_mean[0]) ** 2 / variance, rng)
        chain.own_effect[target], chain.own_weight[target] = effect, chain.own.precision[target] / variance


@inner
def _draw_own_mean(chain: Chain, rng: np.random.Generator) -> None:
    total, weight = 0.0, 1.0  # the prior is standard normal
    for target in range(len(chain.own_effect)):
        total += chain.own_weight[target] * chain.own_effect[target]
        weight += chain.own_weight[target]
    chain.own_mean[0] = total / weight + rng.standard_normal() / math.sqrt(weight)


@inner
def _draw_outlier_odds(chain: Chain, design: Design, rng: np.random.Generator) -> None:
    outliers = 0
    for count in chain.outlier.used:
        outliers += count
    others = len(design.x) * len(design.own) - outliers
    chain.outlier_odds[0] = rng.standard_gamma(1.0 + outliers) / rng.standard_gamma(OUTLIER_RARITY + others)
