"""Fit the HeLa panel, and fit it again under added noise."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.analysis.edge_table import edge_table
from stablegrn.arrays import Floats
from stablegrn.methods.fit import Fit
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import generator
from stablegrn.studies.rajapakse.repeats import Repeats


def fit_panel(panel: pd.DataFrame, method: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the edge table of the unperturbed panel, and one row that describes the fit."""
    problem, fit = _fit(panel.to_numpy(), list(panel), method)
    counts = {"edges": fit.selected.sum(), "self_edges": fit.selected.trace()}
    return edge_table(problem, fit), pd.DataFrame([{"method": method, **counts, **fit.diagnostics}])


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

    The unperturbed network, `edges`, counts as true. Both methods meet the same draws.
    """
    selected = edges[edges["selected"]]
    true = np.zeros((panel.shape[1], panel.shape[1]), dtype=bool)
    true[panel.columns.get_indexer(selected["target"]), panel.columns.get_indexer(selected["regulator"])] = (
        True
    )
    repeats = Repeats()
    for snr, run in product(ratios, runs):
        noise = generator(seed, "hela", snr, run).normal(0, sigma + sigma / np.sqrt(snr), panel.shape)
        problem, fit = _fit(panel.to_numpy() + noise, list(panel), method)
        repeats.add({"snr": snr, "method": method, "run": run}, problem, fit.selected, fit.coefficient, true)
    return repeats


def _fit(values: Floats, genes: list[str], method: str) -> tuple[Problem, Fit]:
    problem = Problem.from_series([values], genes)
    return problem, fit_network(problem, method, Run())
