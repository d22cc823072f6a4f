"""Sparse Bayesian regression over the whole network. The model and the sampler are in docs/bayes.md."""

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.expression.names import listed
from stablegrn.methods.bayes.bend import bent, choose_bend
from stablegrn.methods.bayes.columns import Columns
from stablegrn.methods.bayes.design import build_design
from stablegrn.methods.bayes.posterior import TOLERANCE, Posterior, sample_posterior
from stablegrn.methods.fit import Fit
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

MOST_PAIRS, MOST_REGULATORS = 100_000_000, 15_000
MOST_LISTED = 2_000_000
LEAST_DOF = 2


def fit_bayes(problem: Problem, run: Run) -> Fit:
    """Score each edge by its posterior probability; its q-value is the Bayesian false discovery rate."""
    _check_size(problem)
    straight = Columns.of(problem)
    _check_enough_left(straight)
    bend = choose_bend(straight)
    columns = bent(straight, bend)
    posterior = sample_posterior(build_design(columns), run)

    score, coefficient = np.zeros((2, len(problem.targets), len(problem.regulators)))
    pairs = np.ix_(columns.targets, columns.regulators)
    score[pairs] = posterior.probability
    slope = (columns.x * straight.x).mean(axis=0) / columns.x_unit  # of the best line through each bend
    coefficient[pairs] = posterior.coefficient * slope * columns.y_unit[:, None]

    notes = _left_out_notes(problem, columns) + _bend_notes(bend) + _convergence_notes(posterior)
    notes += _drop_least_probable(score, coefficient)
    q_value = bayesian_fdr(score)
    q_value[problem.self_pairs] = np.nan
    diagnostics: dict[str, float | str] = {
        "bend": bend,
        "expected_edges": float(posterior.probability.sum()),
        "sweeps": posterior.sweeps,
        "sampling_error": posterior.error,
    }
    return Fit(coefficient, score, q_value, notes=notes, diagnostics=diagnostics)


def bayesian_fdr(probability: Floats) -> Floats:
    """Return, for each edge, the expected share of false edges among those at least as probable."""
    possible = probability > 0
    doubt, rank, ties = np.unique(1 - probability[possible], return_inverse=True, return_counts=True)
    q_value = np.ones_like(probability)
    q_value[possible] = (np.cumsum(doubt * ties) / np.cumsum(ties))[rank]
    return q_value


def _check_size(problem: Problem) -> None:
    regulators, targets = len(problem.regulators), len(problem.targets)
    if regulators > MOST_REGULATORS or regulators * targets > MOST_PAIRS:
        raise InputError(
            f"The bayes method takes at most {MOST_REGULATORS:,} regulators and {MOST_PAIRS:,} pairs, but "
            f"there are {regulators:,} regulators and {targets:,} targets. Give a shorter list of "
            "regulators, such as the transcription factors, or of targets."
        )


def _check_enough_left(columns: Columns) -> None:
    rows, lacking = len(columns.x), LEAST_DOF + columns.lagged - columns.dof
    if lacking > 0:
        unit = "steps in time" if columns.lagged else "samples"
        raise InputError(f"The bayes method needs at least {rows + lacking} {unit} here, but has {rows}.")
    if not (len(columns.regulators) and len(columns.targets)):
        side = "target" if len(columns.regulators) else "regulator"
        raise InputError(f"The covariates explain every {side} entirely. Adjust for fewer covariates.")


def _drop_least_probable(score: Floats, coefficient: Floats) -> list[str]:
    """Zero the pairs that would make the edge table too long, and return a note if there are any."""
    if np.count_nonzero(score) <= MOST_LISTED:
        return []
    limit = np.partition(score.ravel(), -MOST_LISTED - 1)[-MOST_LISTED - 1]
    dropped = score <= min(limit, 0.5)
    score[dropped] = coefficient[dropped] = 0
    return [
        f"To keep the table to {MOST_LISTED:,} rows, pairs with a probability of {min(limit, 0.5):.2g} or "
        "less are not listed."
    ]


def _left_out_notes(problem: Problem, columns: Columns) -> list[str]:
    sides = (problem.regulators, columns.regulators), (problem.targets, columns.targets)
    genes = sorted(
        {names[i] for names, kept in sides for i in np.delete(np.arange(len(names)), kept).tolist()}
    )
    if not genes:
        return []
    return [f"The covariates explain these genes entirely, so they have no edges: {listed(genes)}."]


def _bend_notes(bend: float) -> list[str]:
    if bend == 0:
        return []
    return [
        f"Targets follow their regulators along a curve that flattens at {'high' if bend > 0 else 'low'} "
        "levels, so that curve was fitted. Each coefficient is its average slope, in the data's units."
    ]


def _convergence_notes(posterior: Posterior) -> list[str]:
    if posterior.converged:
        return []
    return [
        f"The sampler had not converged at its limit of {posterior.sweeps:,} sweeps: a typical edge's "
        f"probability is uncertain by {posterior.error:.3f}, against an aim of {TOLERANCE}. Edges near the "
        "cut-off may change with the seed. Fewer regulators or targets would allow more sweeps."
    ]
