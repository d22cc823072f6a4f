"""Tests of `bayes` that the papers do not have: independent genes, DREAM4, and two seeds on HeLa."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.analysis.edge_table import edge_table
from stablegrn.methods.registry import fit_network, takes_courses
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import derive_seed, generator
from stablegrn.studies.beyond.independent import KINDS, simulate_independent

TOP_EDGES = 50


def false_edges(seed: int, runs: int, methods: Sequence[str]) -> pd.DataFrame:
    """Count the edges that each method selects between different, independent genes."""
    rows = []
    for kind, run in product(KINDS, range(runs)):
        values = simulate_independent(generator(seed, "independent", kind, run), kind)
        for method in methods:
            problem = Problem.from_series(
                [values], [f"G{index}" for index in range(values.shape[1])], takes_courses(method)
            )
            fit = fit_network(problem, method, Run(derive_seed(seed, "independent fit", kind, run)))
            found = (fit.selected & ~problem.self_pairs).sum()
            rows.append({"kind": kind, "method": method, "run": run, "edges": found})
    return pd.DataFrame(rows)


def two_seeds(seed: int, series: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fit `bayes` twice. Return the first edge table, and one row on how well the second agrees."""
    problem = Problem.from_series([series.to_numpy()], list(series), kinetic=True)
    fits = [fit_network(problem, "bayes", Run(derive_seed(seed, "two seeds", index))) for index in range(2)]
    scores = [fit.score[~problem.self_pairs] for fit in fits]
    first, second = (set(np.argsort(-score)[:TOP_EDGES]) for score in scores)
    agreement = {
        "genes": series.shape[1],
        "edges_seed_1": fits[0].selected.sum(),
        "edges_seed_2": fits[1].selected.sum(),
        "score_correlation": np.corrcoef(scores[0], scores[1])[0, 1],
        f"top_{TOP_EDGES}_agreement": len(first & second) / len(first),
    }
    return edge_table(problem, fits[0]), pd.DataFrame([agreement])
