"""The state of one Markov chain."""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.edges.methods.bayes.degrees import Degrees, empty_degrees
from stablegrn.edges.methods.bayes.design import Design
from stablegrn.edges.methods.bayes.widths import Widths, initial_widths

LEAST_SIGNAL = 4.0


class Chain(NamedTuple):
    parents: Ints  # targets x slots; a target's in-degree says how many are in use
    edges: Ints  # one number
    inward: Degrees
    outward: Degrees
    regulator_gain: Floats  # each regulator's factor on the prior odds of one more edge
    slab: Widths
    own: Widths
    own_mean: Floats  # the prior mean of a gene's effect on itself, then two sums for its next draw
    probability: Floats  # targets x regulators, summed over scans
    coefficient: Floats  # the same
    odds: Floats  # scratch, for each regulator
    ratio: Floats  # the same


def start_chain(design: Design) -> Chain:
    targets, regulators = len(design.own), len(design.gram)
    return Chain(
        parents=np.zeros((targets, design.most), np.int64),
        edges=np.zeros(1, np.int64),
        inward=empty_degrees(targets, design.most, 1.5),
        outward=empty_degrees(regulators, targets, 0.5 + targets / regulators),
        regulator_gain=np.zeros(regulators),
        slab=initial_widths(targets, 1.0, LEAST_SIGNAL / design.dof),
        own=initial_widths(targets, 1.0, 0.1 / design.dof),
        own_mean=np.zeros(3),
        probability=np.zeros((targets, regulators)),
        coefficient=np.zeros((targets, regulators)),
        odds=np.zeros(regulators),
        ratio=np.zeros(regulators),
    )
