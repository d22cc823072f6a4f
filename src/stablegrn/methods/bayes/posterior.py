"""Learn what the targets share, and then sample each of them on its own."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.methods.bayes.block import Block
from stablegrn.methods.bayes.model import Model, Shape
from stablegrn.methods.bayes.priors import first_priors, learned_priors
from stablegrn.methods.bayes.state import Dictionary, Priors, Singles, Tally
from stablegrn.methods.run import Run
from stablegrn.seeds import generator

BLOCK = 64  # targets; with many of them, four times as many
# Small networks can afford more visits to each target. Each is (least, most, pairs visited in all).
ROUNDS, VISITS = (12, 100, 1.5e6), (24, 256, 2e7)
CLEANING_ROUNDS, SETTLING = (0, 2, 5, 8), 5
SUPPORT = 2.0  # the least t statistic that speaks for an edge


@dataclass(frozen=True)
class Posterior:
    probability: Singles  # targets x columns
    coefficient: Singles  # the posterior mean, for standardised genes
    entry: Floats  # targets x precisions
    shape: Shape
    error: float  # the Monte Carlo standard error of a typical edge's probability


def sample_posterior(model: Model, shape: Shape, run: Run) -> Posterior:
    """Blocks and their random streams do not depend on the threads, so neither does the result."""
    targets = len(model.y)
    size = BLOCK * (1 if targets <= 8 * BLOCK else 4)
    blocks = [
        Block(model, slice(start, start + size), generator(run.seed, "bayes", start))
        for start in range(0, targets, size)
    ]
    dictionary = model.dictionary(shape, run)
    priors = _learn(model, dictionary, blocks, run)
    most = _affordable(model, *VISITS)

    def sample(block: Block) -> Tally:
        tally = block.sample(dictionary, priors, most // 4, most)
        if len(priors.kind) > 2:  # what was known beforehand never makes an edge likely by itself
            np.minimum(
                tally.probability,
                0.5,
                out=tally.probability,
                where=block.significance(dictionary, tally) < SUPPORT,
            )
        return tally

    tallies = run.map(sample, blocks, "Sampling")
    blocks.clear()
    probability, coefficient, entry = (
        np.concatenate([getattr(tally, name) for tally in tallies])
        for name in ("probability", "coefficient", "entry")
    )
    error = np.sqrt(sum(tally.error.sum() for tally in tallies) / max(probability.sum(dtype=float), 1))
    entry /= np.maximum(entry.sum(axis=1, keepdims=True), 1e-300)
    return Posterior(np.minimum(probability, 1, out=probability), coefficient, entry, shape, float(error))


def _affordable(model: Model, least: int, most: int, pairs: float) -> int:
    return int(np.clip(pairs / model.kind.size, least, most))


def _learn(model: Model, dictionary: Dictionary, blocks: list[Block], run: Run) -> Priors:
    """In each round, visit every target once and update the priors. Later rounds are averaged."""
    quiet, rounds = replace(run, progress=False), _affordable(model, *ROUNDS)
    priors = first_priors(len(model.precisions), model.kind.shape[1], int(model.kind.max()) + 1)

    barren = priors._replace(growth=np.zeros_like(priors.growth))

    def start(block: Block) -> None:
        """Let each target's covariance explain what it can, before any column does."""
        block.refresh(model, dictionary)
        block.sample(dictionary, barren, 1, 1)

    def visit(number: int, block: Block) -> tuple[Floats, Floats, Floats, Floats]:
        if number in CLEANING_ROUNDS and (model.noise or model.unknown is not None):
            block.clean(model, dictionary)
        tally: Tally = block.sample(
            dictionary, priors, 1, 1, redraws=number <= CLEANING_ROUNDS[-1] or number % 3 == 0
        )
        belief = block.state.belief
        belief += np.float32(1 / max(number - 2 * rounds // 3 + 1, 1 + (number > SETTLING))) * (
            tally.probability - belief
        )
        return belief.sum(axis=0, dtype=float), tally.entry.sum(axis=0), tally.slab, tally.kinds

    quiet.map(start, blocks, "")
    for number in run.steps(rounds, "Learning the priors"):
        believed, *sums = (
            np.sum(parts, axis=0)
            for parts in zip(*quiet.map(partial(visit, number), blocks, ""), strict=True)
        )
        sizes = np.concatenate([block.state.size for block in blocks])
        degrees = np.bincount(np.concatenate([block.members for block in blocks]), minlength=len(believed))
        priors = learned_priors(priors, sizes, degrees, believed, model.stimuli, tuple(sums))
    return priors
