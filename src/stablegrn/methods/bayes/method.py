"""The steps of the default method: shared influences, known edges, the posterior and the ranking."""

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.methods.bayes import edges, ranking
from stablegrn.methods.bayes.build import Inputs, build_model
from stablegrn.methods.bayes.kinetics import Kinetics
from stablegrn.methods.bayes.known import Known
from stablegrn.methods.bayes.model import Model
from stablegrn.methods.bayes.posterior import Posterior, sample_posterior
from stablegrn.methods.bayes.shape import choose_shape
from stablegrn.methods.bayes.state import Singles
from stablegrn.methods.fit import Fit
from stablegrn.methods.run import Run
from stablegrn.methods.shared.factors import LEAST_GENES, Shared, find_shared, table_spectrum
from stablegrn.methods.shared.spectrum import Spectrum
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import residuals
from stablegrn.prepare.scaling import standardise

MOST_LISTED = 2_000_000
LEAST_DOF = 2
LEAST_EVIDENCE = 8  # steps in time and steady states, before any edge is selected
TIE_BREAK = 0.1  # the share of a score that the effect's size decides
WEIGHT_BESIDE_PRIOR = 1.0
UNSETTLED = 0.06


def fit_bayes(problem: Problem, run: Run) -> Fit:
    """Select the edges that shared influences cannot explain, and rank every pair by all the evidence."""
    if (lacking := LEAST_DOF + 1 + problem.spent - len(problem.y)) > 0:
        raise InputError(
            f"The bayes method needs {len(problem.y) + lacking} samples here, but has {len(problem.y)}."
        )
    spectrum = table_spectrum(problem)
    known = None if spectrum is None or problem.prior is None else Known.of(problem.prior, spectrum)
    inputs = Inputs.of(problem, known)
    shared = None if spectrum is None else _shared(problem, spectrum, inputs)
    kinetics = (
        None if problem.course is None or problem.point is None else Kinetics(problem.course, problem.point)
    )
    model = build_model(problem, inputs, known, shared, kinetics)
    posterior = sample_posterior(model, choose_shape(model, run), run)

    probability, coefficient = (
        edges.probabilities(posterior, inputs),
        edges.coefficients(posterior, inputs, problem.y),
    )
    if known is not None and known.useful:
        known.discount(probability, problem.places(problem.targets))
    score: np.ndarray = _with_ties_broken(probability, posterior, inputs)
    if run.ranked and kinetics is not None:
        slower = sample_posterior(*ranking.delayed(model, posterior), run)
        score = (score + _with_ties_broken(edges.probabilities(slower, inputs), slower, inputs)) / 2
    elif run.ranked and shared is not None and len(problem.genes) >= LEAST_GENES:
        score = _by_all_evidence(problem, model, inputs, shared, probability, score, run)
    pairs: dict[str, np.ndarray] = {"probability": probability}
    diagnostics: dict[str, float | str] = {
        "bend": posterior.shape.bend,
        "delay": posterior.shape.delay * (0 if kinetics is None else kinetics.unit),
        "hidden_factors": 0 if shared is None else len(shared.excess),
        "effective_samples": model.worth,
        "expected_edges": float(probability.sum(dtype=float)),
        "sampling_error": posterior.error,
    }
    notes = _notes(posterior)
    if known is not None:
        targets = problem.places(problem.targets)
        pairs |= {
            "in_prior": known.edges[targets],
            "supported": known.supported[targets] | (known.edges[targets] & (probability > 0.5)),
        }
        diagnostics |= {
            "prior_precision": known.precision,
            "prior_precision_by_size": known.by_size,
            "prior_verdict": "useful" if known.useful else "worthless",
        }
        notes.append(known.note())
        if known.useful:
            score = (known.expected[targets] + WEIGHT_BESIDE_PRIOR * score) / (1 + WEIGHT_BESIDE_PRIOR)

    q_value = edges.bayesian_fdr(probability)
    if problem.course is not None and (steps := _steps(problem)) < LEAST_EVIDENCE:
        q_value[:] = 1
        notes.append(
            f"With {steps} steps from one time point to the next, and {LEAST_EVIDENCE} needed, this design "
            "is too small to support any edge. The pairs are ranked, but none is selected."
        )
    score = np.maximum(score, 1e-30, dtype=float)
    score[problem.self_pairs], q_value[problem.self_pairs] = 0, np.nan
    notes += _drop_lowest(score, coefficient, (probability > 0.5) | pairs.get("in_prior", False))
    return Fit(
        coefficient,
        score,
        q_value,
        notes=notes,
        diagnostics=diagnostics,
        about_pairs=pairs,
        about_targets={} if kinetics is None else edges.responses(posterior, model, kinetics),
        factors=None if shared is None else shared.programmes,
    )


def _shared(problem: Problem, spectrum: Spectrum, inputs: Inputs) -> Shared:
    places = problem.places(problem.regulators)
    if problem.course is not None:  # regulators act later, so they cannot be taken out of the same sample
        return find_shared(spectrum, places[:0])
    activities = standardise(residuals(inputs.activities.mean(axis=0), problem.covariates), True).values
    return find_shared(spectrum, places[places >= 0], activities)


def _with_ties_broken(probability: Singles, posterior: Posterior, inputs: Inputs) -> Singles:
    """Probabilities saturate, so among certain edges the larger effect goes first."""
    size = np.abs(posterior.coefficient[:, : inputs.levels.shape[1]])
    return probability * (1 - TIE_BREAK / (1 + size))


def _by_all_evidence(
    problem: Problem,
    model: Model,
    inputs: Inputs,
    shared: Shared,
    probability: Singles,
    score: Singles,
    run: Run,
) -> Singles:
    places = problem.places(problem.regulators)
    trust = ranking.trust_in_regulators(shared, places[places >= 0]) if (places >= 0).any() else 0.0
    if trust and shared.excess.size:
        model = ranking.unadjusted(model, problem, shared)
        plain = sample_posterior(model, choose_shape(model, run), run)
        score = _with_ties_broken(edges.probabilities(plain, inputs), plain, inputs)
    doubt = max(1 - trust, ranking.LEAST_DOUBT)
    return (1 - doubt) * score + doubt * ranking.by_likeness(problem, probability, shared.spectrum, run)


def _steps(problem: Problem) -> int:
    assert problem.course is not None
    return int(np.count_nonzero((problem.course.previous >= 0) | problem.course.steady))


def _drop_lowest(score: Floats, coefficient: Floats, kept: np.ndarray) -> list[str]:
    """Zero the pairs that would make the edge table too long, and return a note if there are any."""
    if score.size <= MOST_LISTED:
        return []
    limit = np.partition(score.ravel(), -MOST_LISTED - 1)[-MOST_LISTED - 1]
    dropped = (score <= limit) & ~kept
    score[dropped] = coefficient[dropped] = 0
    return [
        f"To keep the table to about {MOST_LISTED:,} rows, unlikely pairs that score {limit:.2g} or less "
        "are not listed."
    ]


def _notes(posterior: Posterior) -> list[str]:
    notes = []
    if bend := posterior.shape.bend:
        notes.append(
            f"Targets follow their regulators along a curve that flattens at {'high' if bend > 0 else 'low'} "
            "levels, so that curve was fitted. Each coefficient is its average slope, in the data's units."
        )
    if posterior.error > UNSETTLED:
        notes.append(
            f"The sampler had not converged: a typical edge's probability is uncertain by "
            f"{posterior.error:.3f}. Edges near the cut-off may change with the seed. Fewer regulators or "
            "targets would allow more sampling."
        )
    return notes
