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
MANY_ROWS = 4000  # from here a larger block would take too much memory on each thread
# Small networks can afford more visits to each target. Each is (least, most, pairs visited in all).
ROUNDS, VISITS = (12, 100, 1.5e6), (24, 256, 2e7)
CLEANING_ROUNDS, SETTLING = (0, 2, 5, 8), 5
SUPPORT = 2.0  # the least t statistic that speaks for an edge


@dataclass(frozen=True)
class Posterior:
    probability: Singles  # targets x columns
    coefficient: Singles  # the posterior mean, for standardised genes
    column_set: Floats  # targets x sets of columns: in a course, the chance of each decay time
    shape: Shape
    error: float  # the Monte Carlo standard error of a typical edge's probability


@dataclass
class Chain:
    """The sampler, once it has learned the priors. Each block of targets can then go on alone.

    Blocks and their random streams depend neither on the threads nor on the parts, so nor does the result.
    """

    dictionary: Dictionary
    priors: Priors
    blocks: list[Block]
    shape: Shape
    visits: int  # the most for a target

    @classmethod
    def of(cls, model: Model, shape: Shape, run: Run, wary: bool = True) -> "Chain":
        """A `wary` chain lets each target's covariance explain what it can, before any column does.

        It may then never leave the empty network, which is right for selecting but would rank nothing.
        """
        targets, rows = model.y.shape
        size = BLOCK * (4 if targets > 8 * BLOCK and rows < MANY_ROWS else 1)
        blocks = [
            Block(model, slice(start, start + size), generator(run.seed, "bayes", start))
            for start in range(0, targets, size)
        ]
        dictionary = model.dictionary(shape, run)
        priors = _learn(model, dictionary, blocks, run, wary)
        for block in blocks:
            block.rest()
        return cls(dictionary, priors, blocks, shape, _affordable(model, *VISITS))

    def sample(self, run: Run, part: int, parts: int) -> list[Tally]:
        """Sample one of so many parts of the targets. That uses the chain up."""
        count = len(self.blocks)
        blocks, self.blocks = self.blocks[count * part // parts : count * (part + 1) // parts], []
        return run.map(self._sample, blocks, "Sampling")

    def _sample(self, block: Block) -> Tally:
        block.resume(self.dictionary)
        tally = block.sample(self.dictionary, self.priors, self.visits // 4, self.visits)
        if len(self.priors.kind) > 2:  # what was known beforehand never makes an edge likely by itself
            weak = block.significance(self.dictionary, tally) < SUPPORT
            np.minimum(tally.probability, 0.5, out=tally.probability, where=weak)
        block.rest()
        return tally

    def posterior(self, *parts: list[Tally]) -> Posterior:
        """Join the parts, and empty them."""
        probability, coefficient, entry, errors = (
            np.concatenate([getattr(tally, name) for part in parts for tally in part])
            for name in ("probability", "coefficient", "entry", "error")
        )
        for part in parts:
            part.clear()
        error = np.sqrt(errors.sum() / max(probability.sum(dtype=float), 1))
        entry /= np.maximum(entry.sum(axis=1, keepdims=True), 1e-300)
        column_set = self.dictionary.column_set[: entry.shape[1]]
        by_set = entry @ (column_set[:, None] == np.arange(column_set.max() + 1))
        return Posterior(
            np.minimum(probability, 1, out=probability), coefficient, by_set, self.shape, float(error)
        )


def _affordable(model: Model, least: int, most: int, pairs: float) -> int:
    return int(np.clip(pairs / model.kind.size, least, most))


def _learn(model: Model, dictionary: Dictionary, blocks: list[Block], run: Run, wary: bool) -> Priors:
    """In each round, visit every target once and update the priors. Later rounds are averaged."""
    quiet, rounds = replace(run, progress=False), _affordable(model, *ROUNDS)
    priors = first_priors(len(model.precisions), model.kind.shape[1], int(model.kind.max()) + 1)

    opening = priors._replace(growth=np.zeros_like(priors.growth)) if wary else priors

    def start(block: Block) -> None:
        block.refresh(model, dictionary)
        block.sample(dictionary, opening, 1, 1, redraws=wary)

    def visit(number: int, block: Block) -> tuple[Floats, Floats, Floats, Floats]:
        if number in CLEANING_ROUNDS and model.cleans:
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
