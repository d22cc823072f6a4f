"""The state of one Markov chain."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.degrees import Degrees, empty_degrees
from stablegrn.methods.bayes.design import Design
from stablegrn.methods.bayes.widths import Widths, initial_widths

# The variances are those of standardised coefficients, in units of the residual's.
LEAST_SIGNAL = 16.0  # slab variance x degrees of freedom; edges much weaker look just like no edges
LEAST_OWN_SIGNAL = 0.1
TYPICAL_SLAB, TYPICAL_OWN = 50.0, 0.25
COEFFICIENT_SHAPE, OUTLIER_SHAPE = 2.0, 1.0
TYPICAL_OUTLIER, LEAST_OUTLIER = 25.0, 9.0
OUTLIER_RARITY = 100.0  # the share of rows that are outliers is beta(1, this)


class Chain(NamedTuple):
    members: Ints  # targets x slots: the regulators and outliers in each target's model
    sizes: Ints  # for each target, the slots in use
    edges: Ints  # one number
    inward: Degrees
    outward: Degrees
    regulator_gain: Floats  # each regulator's factor on the prior odds of one more edge
    slab: Widths
    outlier: Widths
    outlier_odds: Floats  # one number
    own: Widths
    own_mean: Floats  # one number: the prior mean of a gene's effect on itself
    own_effect: Floats  # for each target, the latest draw of that effect
    own_weight: Floats  # and one over its prior variance
    probability: Floats  # targets x regulators, summed over sweeps
    coefficient: NDArray[np.float32]  # the same
    odds: Floats  # scratch, for each regulator and suspect row
    ratio: Floats  # the same


def start_chain(design: Design) -> Chain:
    """Start with no edges and no outliers."""
    (targets, suspects), regulators = design.suspects.shape, len(design.gram)
    return Chain(
        members=np.zeros((targets, design.most + suspects), np.int64),
        sizes=np.zeros(targets, np.int64),
        edges=np.zeros(1, np.int64),
        inward=empty_degrees(targets, design.most, median=1.5),
        outward=empty_degrees(regulators, targets, median=0.5 + targets / regulators),
        regulator_gain=np.zeros(regulators),
        slab=initial_widths(targets, COEFFICIENT_SHAPE, TYPICAL_SLAB, LEAST_SIGNAL / design.dof),
        outlier=initial_widths(targets * suspects, OUTLIER_SHAPE, TYPICAL_OUTLIER, LEAST_OUTLIER),
        outlier_odds=np.zeros(1),
        own=initial_widths(targets, COEFFICIENT_SHAPE, TYPICAL_OWN, LEAST_OWN_SIGNAL / design.dof),
        own_mean=np.zeros(1),
        own_effect=np.zeros(targets),
        own_weight=np.zeros(targets),
        probability=np.zeros((targets, regulators)),
        coefficient=np.zeros((targets, regulators), np.float32),
        odds=np.zeros(regulators + suspects),
        ratio=np.zeros(regulators + suspects),
    )
