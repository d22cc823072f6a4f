"""Fit the time-series methods to the scale-free simulation of Rajapakse and Mundra."""

from collections.abc import Iterable, Sequence
from itertools import product

import pandas as pd

from stablegrn.methods.registry import fit_network, takes_courses
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import derive_seed, generator
from stablegrn.studies.rajapakse.networks import NETWORK, as_matrix, gene_names
from stablegrn.studies.rajapakse.repeats import Repeats, fits_by_test
from stablegrn.studies.rajapakse.simulator import (
    simulate_series,
)


def scale_free_runs(
    seed: int,
    runs: Iterable[int],
    networks: pd.DataFrame,
    lengths: Sequence[int],
    methods: Sequence[str],
    as_in_paper: bool,
) -> Repeats:
    """Simulate and fit the runs of each network and series length.

    As in the paper, self pairs count and are false, and each reading of its edge test has its own rows.
    """
    repeats = Repeats()
    for (network, edges), times, run in product(networks.groupby(NETWORK), lengths, runs):
        truth = as_matrix(edges, network[0])
        series = simulate_series(generator(seed, "series", *network, times, run), truth, times)
        for method in methods:
            problem = Problem.from_series([series], gene_names(len(truth)), takes_courses(method))
            if method == "robust" and times < 2 * (len(truth) + 1):
                continue  # it has no penalty, so it needs clearly more time points than genes
            how = Run(derive_seed(seed, "series fit", *network, times, run), ranked=False)
            keys = {**dict(zip(NETWORK, network, strict=True)), "times": times, "method": method, "run": run}
            if as_in_paper:
                for test, fit in fits_by_test(problem, method, how).items():
                    repeats.add({**keys, "test": test}, problem, fit.selected, fit.coefficient, truth != 0)
            else:
                fit = fit_network(problem, method, how)
                repeats.add(keys, problem, fit.selected & ~problem.self_pairs, fit.coefficient, truth != 0)
    return repeats
