"""Turn a problem into the model: static data and time courses differ only in columns and covariances."""

from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.methods.bayes.kinds import pair_kinds
from stablegrn.methods.bayes.kinetics import Kinetics
from stablegrn.methods.bayes.known import Known
from stablegrn.methods.bayes.model import Model, Shape
from stablegrn.methods.bayes.noise import cleanable, gross_excess, shaped_excess
from stablegrn.methods.bayes.precision import Precision
from stablegrn.methods.shared.factors import Shared
from stablegrn.prepare.activity import LEAST_TARGETS, activities
from stablegrn.prepare.problem import Problem, take_genes
from stablegrn.prepare.residuals import covariate_basis, independent_columns
from stablegrn.prepare.scaling import standardise

FOLDS = 3
# In a course, a target chooses whether it shares the factors, so it must have had little part in them.
GENES_PER_FACTOR = 200
LEAST_TO_CLEAN = 20  # degrees of freedom
# Kinetics are only ever approximate, so a course's rows count for at most this many degrees of freedom.
MOST_IN_COURSE = 300


@dataclass(frozen=True)
class Inputs:
    """What may drive a target, at each sample or at each point of a course."""

    levels: Floats  # of the regulators' own mRNA
    activities: Floats  # folds x samples or points x some regulators: each from the other folds' genes
    active: Ints  # those regulators

    @classmethod
    def of(cls, problem: Problem, known: Known | None) -> "Inputs":
        genes = problem.background if problem.course is None else problem.course.levels
        levels = problem.x if genes is None else take_genes(genes, problem.places(problem.regulators))
        if known is None or not known.useful:
            return cls(levels, np.zeros((1, len(levels), 0)), np.zeros(0, np.int64))
        assert genes is not None and problem.prior is not None
        active = np.flatnonzero(known.edges.sum(axis=0) >= LEAST_TARGETS)
        regulons = (problem.prior * (0.1 + known.expected))[:, active]  # doubtful targets count for little
        fold = np.arange(len(regulons))[:, None] % FOLDS
        return cls(
            levels, np.array([activities(genes, regulons * (fold != own)) for own in range(FOLDS)]), active
        )

    def bent(self, bend: float) -> Floats:
        """Return folds x samples or points x inputs. An activity is on its targets' scale already."""
        levels = bent(self.levels, bend)
        return np.array([np.hstack([levels, bent(own, 0)]) for own in self.activities])


def bent(x: Floats, bend: float) -> Floats:
    """Put each column, as a share u of its range, through log(1 + bend u), and standardise it.

    A negative bend mirrors that curve.
    """
    if bend:
        x = np.sign(bend) * x
        x = np.sign(bend) * np.log1p(abs(bend) * (x - x.min(axis=0)) / np.maximum(np.ptp(x, axis=0), 1e-300))
    return standardise(x, intercept=True).values


def build_model(
    problem: Problem, inputs: Inputs, known: Known | None, shared: Shared | None, kinetics: Kinetics | None
) -> Model:
    y = standardise(problem.y, intercept=True)
    fixed = fixed_columns(problem)
    factors = np.zeros((len(fixed), 0)) if shared is None else shared.factors
    dof = len(fixed) - fixed.shape[1]
    if kinetics is None:
        precisions, (column_set, pilots) = [Precision(fixed, factors)], np.zeros((2, 1), np.int64)
        worth = dof / (1 if shared is None else shared.inflation)
    else:
        if shared is not None:
            number = np.arange(factors.shape[1])
            common = kinetics.common(shared.scores) & (number < shared.programmes.shape[1])
            factors = factors[:, common | (number < len(problem.genes) // GENES_PER_FACTOR)]
        precisions, column_set, pilots = kinetics.precisions(fixed, factors)
        worth = 1 / (1 / dof + 1 / MOST_IN_COURSE)

    def columns(shape: Shape) -> Floats:
        if kinetics is None:
            return inputs.bent(shape.bend).mT[:, None]
        return np.array([kinetics.columns(own, shape.delay) for own in inputs.bent(shape.bend)])

    targets, stimuli = problem.places(problem.targets), 0 if kinetics is None else kinetics.stimuli
    return Model(
        y=np.ascontiguousarray(y.values.T),
        rounding=_hidden_by_ties(y.values.T),
        unknown=None if problem.perturbed is None else problem.perturbed[:, targets].T,
        fold=targets % len(inputs.activities),
        kind=pair_kinds(problem, known, inputs.active, stimuli),
        columns=columns,
        stimuli=stimuli,
        precisions=precisions,
        column_set=column_set,
        pilots=pilots,
        noise=None if dof < LEAST_TO_CLEAN else shaped_excess if kinetics is None else gross_excess,
        cleanable=cleanable(y.values.T, _starts(problem)),
        dof=dof,
        worth=max(round(worth), 1),
    )


def _starts(problem: Problem) -> Bools:
    course = problem.course
    return (
        np.zeros(len(problem.y), bool)
        if course is None
        else ((course.previous < 0) & ~course.steady)[problem.point]
    )


def fixed_columns(problem: Problem) -> Floats:
    """Return orthonormal columns for the intercept, the covariates and any offset of the steady states."""
    rows = len(problem.y)
    columns = np.zeros((rows, 0)) if problem.covariates is None else problem.covariates
    if problem.course is not None:
        columns = np.column_stack([columns, problem.course.steady[problem.point]])
    return np.column_stack(
        [np.full(rows, rows**-0.5), covariate_basis(columns[:, independent_columns(columns)])]
    )


def _hidden_by_ties(genes: Floats) -> Floats:
    """Take each tied value as rounded, to a step that is the gap to the nearest other value.

    Otherwise two genes that are zero in all but the same few samples would fit each other perfectly.
    """
    hidden, size = np.zeros(len(genes)), 1_000_000 // genes.shape[1] + 1
    for start in range(0, len(genes), size):
        values = np.sort(genes[start : start + size], axis=1)
        first = np.flatnonzero(np.diff(values, axis=1, prepend=-np.inf))  # of each run of equal values
        gene, count = first // values.shape[1], np.diff(first, append=values.size)
        gaps = np.where(np.diff(gene) == 0, np.diff(values.ravel()[first]), np.inf)
        step = np.minimum(np.append(np.inf, gaps), np.append(gaps, np.inf))
        tied = (count > 1) & np.isfinite(step)
        hidden[start : start + size] = np.bincount(
            gene[tied], count[tied] * step[tied] ** 2 / 12, len(values)
        )
    return hidden
