"""The sampler's own noise: how well two seeds of `bayes` agree on a real series."""

import numpy as np
import pandas as pd

from stablegrn.analysis.edge_table import edge_table
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import derive_seed

TOP_EDGES = 50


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
