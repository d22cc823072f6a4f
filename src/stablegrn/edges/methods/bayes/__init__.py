"""Sparse Bayesian regression over the whole network."""

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.edges.fit import Fit
from stablegrn.edges.methods.bayes.chain import Chain, start_chain
from stablegrn.edges.methods.bayes.design import build_design
from stablegrn.edges.methods.bayes.sweep import run_sweeps
from stablegrn.edges.methods.bayes.tableau import empty_tableau
from stablegrn.edges.problem import Problem
from stablegrn.edges.run import Run
from stablegrn.seeds import generator

CHAINS, SWEEPS = 2, 400


def fit_bayes(problem: Problem, run: Run) -> Fit:
    """Score each edge by its posterior probability."""
    problem = problem.adjusted()
    design = build_design(problem)

    def sample(index: int) -> Chain:
        chain, tableau, rng = start_chain(design), empty_tableau(design), generator(run.seed, "bayes", index)
        run_sweeps(chain, tableau, design, 5, False, rng)
        run_sweeps(chain, tableau, design, SWEEPS // 3, True, rng)
        chain.probability[:] = chain.coefficient[:] = 0
        run_sweeps(chain, tableau, design, SWEEPS, True, rng)
        return chain

    chains = run.map(sample, range(CHAINS), "Sampling")
    score = np.mean([chain.probability for chain in chains], axis=0) / SWEEPS
    slope = np.mean([chain.coefficient for chain in chains], axis=0) / SWEEPS
    q_value = bayesian_fdr(score)
    q_value[problem.self_pairs] = np.nan
    return Fit(slope * problem.y.std(axis=0)[:, None] / problem.x.std(axis=0), score, q_value)


def bayesian_fdr(probability: Floats) -> Floats:
    """Return, for each edge, the expected share of false edges among those at least as probable."""
    listed = probability > 0
    doubt, rank, ties = np.unique(1 - probability[listed], return_inverse=True, return_counts=True)
    q_value = np.ones_like(probability)
    q_value[listed] = (np.cumsum(doubt * ties) / np.cumsum(ties))[rank]
    return q_value
