"""How often each edge is selected when some of the data are left out."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import derive_seed, generator

KEPT = 0.8  # the share of rows in each subsample
SMALL = 5_000_000  # pairs and values; so small a problem can be refitted on every thread at once


def subsample_edges(problem: Problem, method: str, run: Run, numbers: range, **options: Any) -> list[Ints]:
    """Return the selected pairs of each of these subsamples, as places in targets x regulators.

    Rows are drawn without replacement: a repeated row would pass for new evidence, and would predict its
    own copy in leave-one-out. In a time series the regulators keep their whole paths, so no lag is broken.
    """
    rows = len(problem.x)
    size = math.ceil(KEPT * rows)
    small = len(problem.targets) * len(problem.regulators) + rows * len(problem.genes) <= SMALL
    across, within = (run.threads, 1) if small else (1, run.threads)

    def selected(number: int) -> Ints:
        kept = np.sort(generator(run.seed, "subsample", number).choice(rows, size, replace=False))
        one_run = Run(derive_seed(run.seed, "subsample fit", number), within, ranked=False)
        try:
            return np.flatnonzero(fit_network(problem.rows(kept), method, one_run, **options).selected)
        except InputError as error:
            raise InputError(
                f"Stability refits on {size} of the {rows} rows, which fails. {error}"
            ) from error

    return replace(run, threads=across).map(selected, numbers, "Stability")


def selected_shares(problem: Problem, refits: list[Ints]) -> Floats:
    """Return, for targets x regulators, the share of the refits that have the edge."""
    times = np.zeros((len(problem.targets), len(problem.regulators)))
    for edges in refits:
        times.flat[edges] += 1
    times /= len(refits)
    return times
