"""Fit the time-series methods to the scale-free simulation of Rajapakse and Mundra."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.methods.registry import fit_network, takes_courses
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import derive_seed, generator
from stablegrn.studies.rajapakse.repeats import Repeats, fits_by_test
from stablegrn.studies.rajapakse.simulator import (
    ATTACHMENT_POWER,
    draw_network,
    power_law_exponent,
    simulate_series,
)

NETWORK = ["genes", "hubs", "network"]


def true_networks(
    seed: int, sizes: Sequence[int], hubs: Sequence[str], count: int, links: int
) -> pd.DataFrame:
    """Draw `count` networks of each size and hub direction, and list their edges."""
    tables = []
    for genes, direction, network in product(sizes, hubs, range(count)):
        truth = draw_network(generator(seed, "network", genes, network), genes, direction, links)
        target, regulator = np.nonzero(truth)
        names = np.array(_names(genes))
        pairs = {"regulator": names[regulator], "target": names[target], "coefficient": truth[truth != 0]}
        tables.append(pd.DataFrame({"genes": genes, "hubs": direction, "network": network, **pairs}))
    return pd.concat(tables)


def describe_networks(networks: pd.DataFrame) -> pd.DataFrame:
    """Return each network's size and power-law exponent."""
    return pd.DataFrame(
        {
            "genes": genes,
            "hubs": hubs,
            "edges": len(edges),
            "positive_edges": (edges["coefficient"] > 0).sum(),
            "attachment_power": ATTACHMENT_POWER,
            "power_law_exponent": power_law_exponent(_matrix(edges, genes) != 0),
        }
        for (genes, hubs, _), edges in networks.groupby(NETWORK)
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
        truth = _matrix(edges, network[0])
        series = simulate_series(generator(seed, "series", *network, times, run), truth, times)
        for method in methods:
            problem = Problem.from_series([series], _names(len(truth)), takes_courses(method))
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


def _names(genes: int) -> list[str]:
    return [f"G{index + 1}" for index in range(genes)]


def _matrix(edges: pd.DataFrame, genes: int) -> Floats:
    position = pd.Index(_names(genes)).get_indexer
    truth = np.zeros((genes, genes))
    truth[position(edges["target"]), position(edges["regulator"])] = edges["coefficient"]
    return truth
