"""Run the chains until they agree, or until the bound on their work is reached."""

from dataclasses import dataclass, replace

import numpy as np
from tqdm import tqdm

from stablegrn.arrays import Floats
from stablegrn.methods.bayes.chain import start_chain
from stablegrn.methods.bayes.design import Design
from stablegrn.methods.bayes.sweep import run_sweeps
from stablegrn.methods.bayes.tableau import empty_tableau
from stablegrn.methods.run import Run
from stablegrn.seeds import generator

CHAINS = 2
SETTLING = 5  # sweeps that find the plain edges before the priors learn from them, and the shortest stage
STAGE, STAGE_VISITS = 100, 5000  # a stage has this many sweeps, or visits to a target if that is more
MOST_DOUBLINGS = 4
MOST_WORK = 2e12  # tableau entries that a chain may update: about ten minutes
STEP_WORK = 3e9  # and between two updates of the progress bar
TOLERANCE = 0.03
BLOCK_PAIRS = 1_000_000


@dataclass(frozen=True)
class Posterior:
    probability: Floats  # targets x regulators
    coefficient: Floats  # the posterior mean, for standardised genes
    error: float  # the Monte Carlo standard error of a typical edge's probability
    sweeps: int  # of each chain, after burn-in

    @property
    def converged(self) -> bool:
        return self.error <= TOLERANCE


class _Chains:
    """Independent chains that advance together."""

    def __init__(self, design: Design, run: Run, bar: tqdm) -> None:
        self.design, self.run, self.bar = design, replace(run, progress=False), bar
        self.states = [start_chain(design) for _ in range(CHAINS)]
        self.tableaus = [empty_tableau(design) for _ in range(CHAINS)]
        self.streams = [generator(run.seed, "bayes", index) for index in range(CHAINS)]
        self.sweeps = 0

    @property
    def work(self) -> int:
        return max(int(tableau.work[0]) for tableau in self.tableaus)

    def affordable(self, work: float) -> int:
        """Return the number of sweeps that this much work pays for, at the rate so far."""
        return int(work * self.sweeps / max(self.work, 1))

    def advance(self, sweeps: int) -> None:
        end = self.sweeps + sweeps
        self.bar.total = max(self.bar.total, end)
        while self.sweeps < end:
            self._step(min(end - self.sweeps, max(self.affordable(STEP_WORK), 1)))

    def _step(self, sweeps: int) -> None:
        learn = self.sweeps >= SETTLING

        def step(index: int) -> None:
            state, tableau, stream = self.states[index], self.tableaus[index], self.streams[index]
            run_sweeps(state, tableau, self.design, sweeps, learn, stream)

        self.run.map(step, range(CHAINS), "Sampling")
        self.sweeps += sweeps
        self.bar.update(sweeps)


def sample_posterior(design: Design, run: Run) -> Posterior:
    """Burn in for one stage, sample for one, then double the sample until its four halves agree."""
    with tqdm(desc="Sampling", total=3 * STAGE, leave=False, delay=2, disable=not run.progress) as bar:
        chains = _Chains(design, run, bar)
        kept = _burn_in(chains)
        chains.advance(kept)
        for _ in range(MOST_DOUBLINGS):
            error = _double(chains, kept)
            kept *= 2
            if error <= TOLERANCE or chains.affordable(MOST_WORK - chains.work) < kept:
                break
    draws = CHAINS * kept
    probability = np.add.reduce([state.probability for state in chains.states]) / draws
    coefficient = np.add.reduce([state.coefficient for state in chains.states]).astype(float) / draws
    return Posterior(probability, coefficient, error, kept)


def _burn_in(chains: _Chains) -> int:
    """Return the length of a stage: the usual one, or a third of what the bound on work allows."""
    chains.advance(SETTLING)
    chains.advance(2 * SETTLING)
    usual = max(STAGE, STAGE_VISITS // len(chains.design.own))
    stage = max(min(usual, chains.affordable(MOST_WORK - chains.work) // 3), SETTLING)
    chains.bar.total = chains.sweeps + 3 * stage
    chains.advance(stage)
    for state in chains.states:
        state.probability.fill(0)
        state.coefficient.fill(0)
    return stage


def _double(chains: _Chains, kept: int) -> float:
    """Sample as long again, and return the error that the chains' first and second halves imply."""
    first = [state.probability.astype(np.float32) for state in chains.states]
    chains.advance(kept)
    return sampling_error(first, [state.probability for state in chains.states], kept)


def sampling_error(first: list[np.ndarray], whole: list[Floats], half: int) -> float:
    """Return the root mean square of the edges' standard errors, weighted by their probabilities.

    For each chain, `first` holds the sums over `half` sweeps and `whole` the sums over twice as many.
    Chains that disagree raise the error, and so does a drift that they share.
    """
    squares = weight = 0.0
    for start in range(0, whole[0].size, BLOCK_PAIRS):
        block = slice(start, start + BLOCK_PAIRS)
        early = np.array([sums.ravel()[block] for sums in first])
        late = np.array([sums.ravel()[block] for sums in whole]) - early
        halves = np.concatenate([early, late]) / half
        mean = halves.mean(axis=0)
        squares += (mean * halves.var(axis=0, ddof=1)).sum() / len(halves)
        weight += mean.sum()
    return float(np.sqrt(squares / max(weight, 1)))
