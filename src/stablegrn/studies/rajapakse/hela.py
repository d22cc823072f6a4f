"""Fit the HeLa panel, and fit it again under added noise."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.analysis.edge_table import edge_table
from stablegrn.arrays import Bools
from stablegrn.methods.run import Run
from stablegrn.methods.sparse import TESTS
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import generator
from stablegrn.studies.rajapakse.repeats import Repeats, fits_by_test


def fit_panel(panel: pd.DataFrame, method: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the edge table of the unperturbed panel, and a row that describes the fit, for each test."""
    problem = Problem.from_series([panel.to_numpy()], list(panel))
    edges, rows = [], []
    for test, fit in fits_by_test(problem, method, Run()).items():
        keys = {"method": method, "test": test}
        edges.append(edge_table(problem, fit).assign(**keys))
        rows.append(
            {**keys, "edges": fit.selected.sum(), "self_edges": fit.selected.trace(), **fit.diagnostics}
        )
    return pd.concat(edges), pd.DataFrame(rows)


def perturbed_runs(
    seed: int,
    runs: Iterable[int],
    panel: pd.DataFrame,
    edges: pd.DataFrame,
    sigma: float,
    method: str,
    ratios: Sequence[float],
) -> Repeats:
    """Refit with noise of standard deviation sigma + delta, where SNR = sigma^2 / delta^2.

    Each test's unperturbed network, in `edges`, counts as true. Both methods meet the same draws.
    """
    true = {
        test: _matrix(edges[edges["selected"] & (edges["test"] == test)], panel.columns) for test in TESTS
    }
    repeats = Repeats()
    for snr, run in product(ratios, runs):
        noise = generator(seed, "hela", snr, run).normal(0, sigma + sigma / np.sqrt(snr), panel.shape)
        problem = Problem.from_series([panel.to_numpy() + noise], list(panel))
        for test, fit in fits_by_test(problem, method, Run()).items():
            keys = {"snr": snr, "method": method, "test": test, "run": run}
            repeats.add(keys, problem, fit.selected, fit.coefficient, true[test])
    return repeats


def _matrix(edges: pd.DataFrame, genes: pd.Index) -> Bools:
    linked = np.zeros((len(genes), len(genes)), dtype=bool)
    linked[genes.get_indexer(edges["target"]), genes.get_indexer(edges["regulator"])] = True
    return linked
