"""Keep the networks that are fitted to repeated data sets, each scored against a true one."""

from dataclasses import asdict, dataclass, field

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats
from stablegrn.methods.fit import Fit
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.methods.sparse import MIXES, TESTS, fit_each_test
from stablegrn.metrics.accuracy import Counts
from stablegrn.prepare.problem import Problem

SPARSE_MIXES = {"lasso": (1.0,), "elastic-net": MIXES}


def fits_by_test(problem: Problem, method: str, run: Run) -> dict[str, Fit]:
    """Fit once, and return the network under each reading of the edge test. Ridge has just one."""
    if method in SPARSE_MIXES:
        return fit_each_test(problem, run, SPARSE_MIXES[method])
    return dict.fromkeys(TESTS, fit_network(problem, method, run))


@dataclass
class Repeats:
    _runs: list[dict[str, object]] = field(default_factory=list)
    _edges: list[pd.DataFrame] = field(default_factory=list)

    def add(
        self, keys: dict[str, object], problem: Problem, found: Bools, weight: Floats, true: Bools
    ) -> None:
        """Record one network. `keys` says which cell, method and run it belongs to."""
        counts = Counts.of(found, true)
        rates = {name: getattr(counts, name) for name in ("precision", "recall", "f_measure", "fdr")}
        self._runs.append({**keys, "edges": counts.tp + counts.fp, **asdict(counts), **rates})
        target, regulator = np.nonzero(found)
        pairs = {
            "regulator": np.take(problem.regulators, regulator),
            "target": np.take(problem.targets, target),
        }
        self._edges.append(pd.DataFrame({**keys, **pairs, "coefficient": weight[found]}))

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each network."""
        return pd.DataFrame(self._runs)

    @property
    def edges(self) -> pd.DataFrame:
        """A row for each edge of each network."""
        return pd.concat(self._edges)
