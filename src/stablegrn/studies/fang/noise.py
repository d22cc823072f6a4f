"""Fit the static methods to the noise simulation of Fang et al."""

import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import pandas as pd

from stablegrn.methods.fit import Fit
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.metrics.accuracy import Counts, counts_at_best_cutoff, iner
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import derive_seed, generator
from stablegrn.studies.fang.simulator import NoisyData, simulate_noise

CELL = ["samples", "level", "targets", "family", "groups"]


def noise_runs(
    seed: int, runs: Iterable[int], grid: Mapping[str, Sequence[Any]], methods: Sequence[str], intercept: bool
) -> pd.DataFrame:
    """Return a row for each run, cell and method. `grid` lists the values of each name in `CELL`.

    A run's data depend only on the seed, the cell and the run, so every method meets the same draws.
    """
    rows = []
    for run, cell in product(runs, product(*(grid[name] for name in CELL))):
        data = simulate_noise(generator(seed, "noise", *cell, run), *cell)
        for method in methods:
            fit = _fit(data, method, intercept, derive_seed(seed, "noise fit", *cell, run))
            keys = dict(zip(CELL, cell, strict=True))
            rows.append({**keys, "method": method, "run": run, **_measures(fit, data)})
    return pd.DataFrame(rows)


def run_times(seed: int, runs: int, samples: int, methods: Sequence[str]) -> pd.DataFrame:
    """Return the processor time that each method takes over `runs` data sets, without drawing them."""
    seconds = dict.fromkeys(methods, 0.0)
    for run in range(-1, runs):  # run -1 is not counted: it loads the compiled code
        data = simulate_noise(generator(seed, "run times", run), samples, level=1)
        for method in methods:
            start = time.process_time()
            _fit(data, method, intercept=False, seed=seed)
            seconds[method] += time.process_time() - start if run >= 0 else 0
    return pd.DataFrame({"method": methods, "samples": samples, "runs": runs, "seconds": seconds.values()})


def _fit(data: NoisyData, method: str, intercept: bool, seed: int) -> Fit:
    regulators = [f"x{index}" for index in range(data.x.shape[1])]
    targets = [f"y{index}" for index in range(data.y.shape[1])]
    problem = Problem(data.x, data.y, regulators, targets, intercept=intercept or method == "awte")
    options = {"common": regulators[-1]} if method == "awte" else {}  # the paper takes it as known
    return fit_network(problem, method, Run(seed), **options)


def _measures(fit: Fit, data: NoisyData) -> dict[str, float]:
    true = data.truth != 0
    best = counts_at_best_cutoff(fit.coefficient, true)
    error = iner(fit.coefficient, data.truth)
    measures = {
        "iner": error,
        "iner_per_pair": error / true.size,
        "pd": best.recall,
        "fdr": best.fdr,
        "distance": best.distance,
        "selected_fdr": Counts.of(fit.selected, true).fdr,
    }
    if fit.p_value is not None:
        tested = Counts.of(fit.p_value < 0.05, true)
        measures |= {"tested_pd": tested.recall, "tested_fdr": tested.fdr}
    return measures
