"""From the posterior of a model's columns to what is reported of pairs and targets."""

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.methods.bayes.build import Inputs, bent
from stablegrn.methods.bayes.kinetics import Kinetics
from stablegrn.methods.bayes.posterior import Posterior
from stablegrn.methods.bayes.state import Singles
from stablegrn.prepare.scaling import standardise

WELL_TOLD = 0.8  # the probability that three neighbouring decay times must hold


def probabilities(posterior: Posterior, inputs: Inputs) -> Singles:
    """Return targets x regulators. A regulator may act through its mRNA or through its activity."""
    regulators = inputs.levels.shape[1]
    probability = posterior.probability[:, :regulators].copy()
    probability[:, inputs.active] += posterior.probability[:, regulators : regulators + len(inputs.active)]
    return np.minimum(probability, 1, out=probability)


def coefficients(posterior: Posterior, inputs: Inputs, y: Floats) -> Floats:
    """Return targets x regulators in the data's units. Under a bend, it is the best straight line's slope."""
    x, regulators = standardise(inputs.levels, intercept=True), inputs.levels.shape[1]
    slope = (bent(inputs.levels, posterior.shape.bend) * x.values).mean(axis=0) / x.scale
    coefficient = posterior.coefficient[:, :regulators] * slope
    unit = np.maximum(inputs.activities.std(axis=1).mean(axis=0), 1e-300)
    coefficient[:, inputs.active] += posterior.coefficient[:, regulators : regulators + len(unit)] / unit
    coefficient *= standardise(y, intercept=True).scale[:, None]
    return coefficient


def bayesian_fdr(probability: Singles) -> Floats:
    """Return, for each edge, the expected share of false edges among those at least as probable.

    A list of certain edges would leave room at its end for any pair at all. So a pair that is not more
    likely than not has its own chance of being false instead.
    """
    q_value, likely = np.subtract(1, probability, dtype=float), probability > 0.5
    doubt, rank, ties = np.unique(q_value[likely], return_inverse=True, return_counts=True)
    q_value[likely] = (np.cumsum(doubt * ties) / np.cumsum(ties))[rank]
    return q_value


def responses(posterior: Posterior, kinetics: Kinetics) -> dict[str, Floats]:
    """Return each target's response time, where the data tell it, and its chance of a direct stimulus."""
    decays, chance = kinetics.decays, posterior.column_set
    near = (chance[:, :-2] + chance[:, 1:-1] + chance[:, 2:]).max(axis=1)
    driven = posterior.probability.sum(axis=1) > 0.5
    told = driven & (near >= WELL_TOLD) & (chance[:, 0] < 0.5) & (chance[:, -1] < 0.5)
    time = np.exp(chance[:, 1:] @ np.log(decays[1:]) / np.maximum(chance[:, 1:].sum(axis=1), 1e-300))
    stimulus = posterior.probability[:, -kinetics.stimuli :].sum(axis=1, dtype=float)
    return {
        "response_time": np.where(told, time * kinetics.unit, np.nan),
        "stimulus": np.minimum(stimulus, 1),
    }
