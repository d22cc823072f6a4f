"""Rank the pairs by all the evidence, including what shared influences could also explain.

A regulator with very many targets looks like a hidden factor, so the edges that can be proved are not
always the likeliest. docs/bayes.md has the formula.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.bayes.build import fixed_columns
from stablegrn.methods.bayes.likeness import profiles
from stablegrn.methods.bayes.model import Model, Shape
from stablegrn.methods.bayes.posterior import Chain, Posterior
from stablegrn.methods.bayes.precision import Precision
from stablegrn.methods.bayes.shape import DELAYS
from stablegrn.methods.bayes.state import Singles
from stablegrn.methods.run import Run
from stablegrn.methods.shared.factors import Shared
from stablegrn.methods.shared.spectrum import Spectrum
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.scaling import standardise

FLOOR = 0.3  # mean eigenvalues
NEIGHBOURS = 30
SAMPLED_GENES = 1000
LEAST_TRUST, LEAST_DOUBT = 0.01, 0.1
CAUTION = 0.7  # what the rows of a course count for in its second fit
TIE_BREAK = 0.1  # the share of a score that the effect's size decides
BLOCK = 500


def trust_in_regulators(shared: Shared, regulators: Ints) -> float:
    """Return how far the listed regulators account for what the genes share, from 0 to 1.

    Either the genes are nearly independent once each has its closest regulator taken out, or that
    regulator is mostly closer than any of as many other genes.
    """
    if not len(regulators):
        return 0.0
    table, dof = shared.spectrum.table, shared.spectrum.dof
    genes = np.arange(0, table.shape[1], table.shape[1] // SAMPLED_GENES + 1)
    correlation = table[:, genes].T @ table[:, regulators] / len(table)
    correlation[genes[:, None] == regulators] = 0
    best = np.abs(correlation).argmax(axis=1)
    left = table[:, genes] - table[:, regulators[best]] * correlation[np.arange(len(genes)), best]
    trust = _independence(left, dof)
    others = np.setdiff1d(np.arange(table.shape[1]), regulators)
    if len(others) > len(regulators):
        decoys = others[np.linspace(0, len(others) - 1, len(regulators)).astype(int)]
        rivals = np.abs(table[:, genes].T @ table[:, decoys] / len(table)) * (genes[:, None] != decoys)
        lead = 2 * np.mean(np.abs(correlation).max(axis=1) > rivals.max(axis=1)) - 1
        trust = max(trust, float(lead))
    return trust if trust >= LEAST_TRUST else 0.0


def trust_in_kinetics(model: Model, chain: Chain) -> float:
    """Return how far a course's fit accounts for what the genes share, from 0 to 1.

    It accounts for little where targets respond within a step, as they often do in a real organism.
    """
    stride = len(model.y) // SAMPLED_GENES + 1
    left = np.vstack([block.residuals(model, chain.dictionary, stride) for block in chain.blocks])
    return _independence(left.T, model.dof) if left.any() else 1.0


def _independence(residuals: Floats, dof: int) -> float:
    return (Spectrum.of(standardise(residuals).values, dof).effective_samples() / dof) ** 2


def unadjusted(model: Model, problem: Problem, shared: Shared) -> Model:
    """Leave the factors in, and count the samples for as little as they are then worth."""
    return replace(
        model,
        noise=None,
        precisions=[Precision(fixed_columns(problem))],
        worth=max(round(shared.effective), 2),
    )


def delayed(model: Model, shape: Shape) -> tuple[Model, Shape]:
    """Leave the factors in, and let regulators act later, so that siblings pass less easily for them."""
    plain = np.flatnonzero([not precision.has_factors for precision in model.precisions])
    cautious = replace(
        model,
        noise=None,
        worth=max(round(CAUTION * model.worth), 1),
        precisions=[model.precisions[index] for index in plain.tolist()],
        column_set=model.column_set[plain],
    )
    return cautious, shape._replace(delay=shape.delay + DELAYS[1])


def with_ties_broken(probability: Singles, posterior: Posterior) -> Singles:
    """Probabilities saturate, so among certain edges the larger effect goes first."""
    score = np.abs(posterior.coefficient[:, : probability.shape[1]])
    score += 1
    np.divide(-TIE_BREAK, score, out=score)
    score += 1
    score *= probability
    return score


def by_likeness(problem: Problem, probability: Singles, spectrum: Spectrum, run: Run) -> Singles:
    """Score each pair by its whitened correlation, times the evidence of the genes most like the target."""
    genes, places = profiles(spectrum, FLOOR), problem.places(problem.regulators)
    targets = genes[problem.places(problem.targets)]
    size = np.abs(targets @ (genes[places] * (places >= 0)[:, None]).T)
    size[problem.self_pairs] = 0
    evidence = np.square(np.square(size))
    evidence /= np.maximum(evidence.sum(axis=1, keepdims=True), np.float32(1e-30))
    evidence += probability
    count = min(NEIGHBOURS, len(targets))

    def pool(start: int) -> None:
        alike = targets[start : start + BLOCK] @ targets.T
        nearest = np.argpartition(alike, -count, axis=1)[:, -count:]
        weight = np.maximum(np.take_along_axis(alike, nearest, axis=1), 1e-6) ** 3
        weight /= 2 * weight.sum(axis=1, keepdims=True)
        rows = np.arange(len(alike) + 1) * count
        size[start : start + BLOCK] *= (
            csr_array((weight.ravel(), nearest.ravel(), rows), alike.shape) @ evidence
        )

    run.map(pool, range(0, len(targets), BLOCK), "Ranking")
    return size
