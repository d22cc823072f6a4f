"""Learn the priors that all targets share from what the targets have shown so far.

A model of k members has the prior weight P_in(k) k! times its members' odds, and a column's odds grow with
its other targets d as (d + 1) P_out(d + 1) / P_out(d). That is the configuration model. A degree is the
whole part of a log-logistic variable, which spans "all alike" to "a few hubs".
"""

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.state import MOST_MEMBERS, SLABS, Priors

# A degree's law: its log median, about the expected one, and its log shape.
MEDIANS, SHAPES = (
    grid.reshape(-1, 1) for grid in np.meshgrid(np.linspace(-5, 4, 28), np.linspace(-1.2, 3, 13))
)
LAW_PRIOR = (-(MEDIANS**2) / 2 - ((SHAPES - np.log(3)) / 0.75) ** 2 / 2)[:, 0]
IN_DEGREE, STIMULUS_DEGREE = 1.5, 0.1
# Real data never run out of faint associations, so members beyond these many must show more evidence.
USUAL_DEGREE, SPARE_MEMBERS, MOST_PENALTY = 4.0, 20, 50.0
ENTRY_PRIOR = 10.0  # even weights count for this many targets
KIND_PRIOR = 2.0  # and for this many edges


def first_priors(entries: int, columns: int, kinds: int) -> Priors:
    growth, kind = np.ones(MOST_MEMBERS + 1), np.ones(kinds)
    growth[-1] = kind[0] = 0
    return Priors(np.ones(entries), np.ones(len(SLABS)), growth, np.ones(columns), np.zeros(columns), kind)


def learned_priors(
    old: Priors,
    sizes: Ints,
    degrees: Ints,
    believed: Floats,
    stimuli: int,
    sums: tuple[Floats, Floats, Floats],
) -> Priors:
    """Update the priors.

    Args:
        sizes, degrees: the members that each target has now, and the targets that each column has.
        believed: each column's expected number of targets.
        stimuli: how many of the last columns are stimuli, whose degrees have a law of their own.
        sums: the tallies of the entries, the slabs and the kinds of pair.
    """
    entry, slab, kinds = sums
    targets, regulators = len(sizes), len(degrees) - stimuli
    excess = max((believed.sum() - SPARE_MEMBERS) / targets - USUAL_DEGREE, 0)
    growth = _gains(sizes, IN_DEGREE, MOST_MEMBERS) / min(1 + excess**2, MOST_PENALTY)
    growth[-1] = 0

    hub, relief = np.empty((2, len(degrees)))
    sides = (slice(regulators), 0.5 + targets / regulators), (slice(regulators, None), STIMULUS_DEGREE)
    for side, median in sides[: 1 + bool(stimuli)]:
        gains = _gains(degrees[side], median, int(believed[side].max()) + 1)
        own = np.clip(believed[side], 1e-9, 1)  # the most that one target can have contributed
        hub[side], without = np.interp([believed[side], believed[side] - own], np.arange(len(gains)), gains)
        relief[side] = (without - hub[side]) / own

    found, expected = kinds[1:, 0], kinds[1:, 1] / old.kind[1:]  # had all kinds weighed the same
    kind = (found + KIND_PRIOR) / (expected * found.sum() / max(expected.sum(), 1e-300) + KIND_PRIOR)
    entry = entry + ENTRY_PRIOR / len(entry) if entry.any() else old.entry
    return Priors(entry, slab + 1, growth, hub, relief, np.append(0, kind))


def _gains(degrees: Ints, median: float, most: int) -> Floats:
    """Return (d + 1) P(d + 1) / P(d) for d up to `most`, P being the law that the degrees predict."""
    seen, counts = np.unique(degrees, return_counts=True)
    medians, shapes = MEDIANS + np.log(median), np.exp(SHAPES)
    log_weight = np.log(_mass(seen, medians, shapes)) @ counts + LAW_PRIOR
    weight = np.exp(log_weight - log_weight.max())
    likely, degree = weight > 1e-4, np.arange(most + 2)
    mass = weight[likely] @ _mass(degree, medians[likely], shapes[likely])
    return degree[1:] * mass[1:] / mass[:-1]


def _mass(degree: Ints, log_median: Floats, shape: Floats) -> Floats:
    low, high = (
        np.exp(shape * (np.log(np.maximum(edge, 1e-12)) - log_median)) for edge in (degree, degree + 1)
    )
    return (high - low) / (1 + high) / (1 + low)
