"""The steps of the default method: shared influences, known edges, the posterior and the ranking."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError
from stablegrn.methods.bayes import edges, ranking
from stablegrn.methods.bayes.build import Inputs, build_model
from stablegrn.methods.bayes.kinetics import Kinetics
from stablegrn.methods.bayes.known import Known
from stablegrn.methods.bayes.posterior import Chain, Posterior
from stablegrn.methods.bayes.shape import choose_shape
from stablegrn.methods.bayes.state import Singles, Tally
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
UNSETTLED = 0.06

Part = list[list[Tally]]  # for each chain


def start_bayes(problem: Problem, run: Run) -> "Learned":
    """Learn all that the targets share."""
    if (lacking := LEAST_DOF + 1 + problem.spent - len(problem.y)) > 0:
        raise InputError(
            f"The bayes method needs {len(problem.y) + lacking} samples here, but has {len(problem.y)}."
        )
    spectrum = table_spectrum(problem)
    known = None if spectrum is None or problem.prior is None else Known.of(problem.prior, spectrum)
    inputs = Inputs.of(problem, known)
    shared = None if spectrum is None else _shared(problem, spectrum, inputs, run)
    kinetics = (
        None if problem.course is None or problem.point is None else Kinetics(problem.course, problem.point)
    )
    model = build_model(problem, inputs, known, shared, kinetics)
    chains, doubt = [Chain.of(model, choose_shape(model, run), run)], 0.0
    many = shared is not None and len(problem.genes) >= LEAST_GENES
    if run.ranked and kinetics is not None:
        directed = float(np.mean(problem.own < 0))  # likeness cannot tell which of two regulators acts
        if many and directed:
            doubt = directed * (1 - ranking.trust_in_kinetics(model, chains[0]))
        chains.append(Chain.of(*ranking.delayed(model, chains[0].shape), run, wary=False))
    elif run.ranked and many and shared is not None:
        trust = ranking.trust_in_regulators(shared, _measured(problem))
        doubt = max(1 - trust, ranking.LEAST_DOUBT)
        if trust and shared.excess.size:
            model = ranking.unadjusted(model, problem, shared)
            chains.append(Chain.of(model, choose_shape(model, run), run))
    return Learned(problem, inputs, known, shared, kinetics, chains, doubt)


def _measured(problem: Problem) -> Ints:
    places = problem.places(problem.regulators)
    return places[places >= 0]


def _shared(problem: Problem, spectrum: Spectrum, inputs: Inputs, run: Run) -> Shared:
    if problem.course is not None:  # regulators act later, so they cannot be taken out of the same sample
        return find_shared(spectrum, np.zeros(0, np.int64), run)
    activities = standardise(residuals(inputs.activities.mean(axis=0), problem.covariates), True).values
    return find_shared(spectrum, _measured(problem), run, activities)


@dataclass(frozen=True)
class Learned:
    """A fit whose targets are now independent, so that it can be finished in parts."""

    problem: Problem
    inputs: Inputs
    known: Known | None
    shared: Shared | None
    kinetics: Kinetics | None
    chains: list[Chain]  # the first selects, and any second one only ranks
    doubt: float  # the weight of likeness in the ranking

    def part(self, run: Run, number: int, count: int) -> Part:
        return [chain.sample(run, number, count) for chain in self.chains]

    def finish(self, run: Run, parts: Sequence[Part]) -> Fit:
        """Select the edges that shared influences cannot explain, and rank every pair by all the evidence."""
        problem, known, shared, kinetics = self.problem, self.known, self.shared, self.kinetics
        posterior = self._posterior(0, parts)
        probability = edges.probabilities(posterior, self.inputs)
        if known is not None and known.useful:
            known.discount(probability, problem.places(problem.targets))
        score = self._score(probability, posterior, parts, run)
        pairs: dict[str, np.ndarray] = {"probability": probability}
        diagnostics: dict[str, float | str] = {
            "bend": posterior.shape.bend,
            "delay": posterior.shape.delay * (0 if kinetics is None else kinetics.unit),
            "hidden_factors": 0 if shared is None else len(shared.excess),
            "effective_samples": self.chains[0].dictionary.dof,
            "expected_edges": float(probability.sum(dtype=float)),
            "sampling_error": posterior.error,
        }
        notes = _notes(posterior)
        if known is not None:
            pairs |= known.columns(probability, problem.places(problem.targets))
            diagnostics |= known.diagnostics()
            notes.append(known.note())
        coefficient = edges.coefficients(posterior, self.inputs, problem.y)
        targets = {} if kinetics is None else edges.responses(posterior, kinetics)
        del posterior

        q_value = edges.bayesian_fdr(probability)
        if problem.course is not None and (steps := _steps(problem)) < LEAST_EVIDENCE:
            q_value[:] = 1
            notes.append(
                f"With {steps} steps from one time point to the next, and {LEAST_EVIDENCE} needed, this "
                "design is too small to support any edge. The pairs are ranked, but none is selected."
            )
        score[problem.self_pairs], q_value[problem.self_pairs] = 0, np.nan
        notes += _drop_lowest(score, coefficient, (probability > 0.5) | pairs.get("in_prior", False))
        return Fit(
            coefficient,
            score,
            q_value,
            notes=notes,
            diagnostics=diagnostics,
            about_pairs=pairs,
            about_targets=targets,
            factors=None if shared is None else shared.programmes,
        )

    def _posterior(self, chain: int, parts: Sequence[Part]) -> Posterior:
        return self.chains[chain].posterior(*(part[chain] for part in parts))

    def _score(self, probability: Singles, posterior: Posterior, parts: Sequence[Part], run: Run) -> Floats:
        score = ranking.with_ties_broken(probability, posterior)
        if len(self.chains) > 1:
            posterior = self._posterior(1, parts)
            second = ranking.with_ties_broken(edges.probabilities(posterior, self.inputs), posterior)
            score = second if self.kinetics is None else (score + second) / 2
            del posterior, second
        if self.doubt and self.shared is not None:
            score *= 1 - self.doubt
            score += self.doubt * ranking.by_likeness(self.problem, probability, self.shared.spectrum, run)
        if self.known is not None and self.known.useful:
            score = (score + self.known.expected[self.problem.places(self.problem.targets)]) / 2
        return np.maximum(score, 1e-30, dtype=float)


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
