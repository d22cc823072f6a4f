"""What Rajapakse and Mundra say of their simulation."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, greatest, least, mean_of
from stablegrn.studies.lookup import by_run, difference, mean_in, method_gap, rows_of, stability_gain
from stablegrn.studies.verdict import Claim

SPARSE = ("lasso", "elastic-net")


def _square_cells(summary: pd.DataFrame) -> list[dict[str, object]]:
    """The sparse methods' cells with as many time points as genes."""
    sizes = sorted(set(summary["genes"]) & set(summary["times"]))
    return [{"method": method, "genes": size, "times": size} for method, size in product(SPARSE, sizes)]


def _large_over_small(summary: pd.DataFrame) -> Estimate:
    f_measure = partial(mean_in, summary, "f_measure")
    return least(
        difference(
            f_measure(method=method, genes=100, times=70), f_measure(method=method, genes=10, times=10)
        )
        for method in SPARSE
    )


def _faster_fall(runs: pd.DataFrame) -> Estimate:
    def fall(measure: str, **cell: object) -> pd.Series:
        return by_run(runs, measure, times=10, **cell) - by_run(runs, measure, times=30, **cell)

    cells = [{"method": method, "genes": genes} for method, genes in product(SPARSE, set(runs["genes"]))]
    return least(mean_of(fall("fn", **cell) - fall("fp", **cell)) for cell in cells)


def _stability_gain(summary: pd.DataFrame) -> Estimate:
    cells = product(SPARSE, set(summary["genes"]))
    return least(stability_gain(summary, "times", method=method, genes=genes) for method, genes in cells)


def _fewer_unstable(stability: pd.DataFrame) -> Estimate:
    def unstable(method: str, times: int) -> float:
        edges = rows_of(stability, method=method, genes=50, times=times)
        return (edges["stability"] <= 0.5).sum() if len(edges) else np.nan

    return least(Estimate.exact(unstable(method, 10) - unstable(method, 70)) for method in SPARSE)


CLAIMS = [
    Claim(
        "ridge_is_poor",
        "Ridge is less accurate than lasso and elastic net.",
        "Rajapakse, Table 2",
        "Ridge's F-measure minus a sparse method's, mean over all cells, the greater",
        lambda runs: greatest(method_gap(runs, "f_measure", "ridge", method) for method in SPARSE),
        below=0,
    ),
    Claim(
        "as_many_points_as_genes",
        "About as many time points as genes give good accuracy.",
        "Rajapakse, Table 2",
        "Mean F-measure where time points equal genes, least over sizes and sparse methods",
        lambda summary: least(mean_in(summary, "f_measure", **cell) for cell in _square_cells(summary)),
        above=0.7,
    ),
    Claim(
        "large_networks_need_fewer",
        "A larger network needs fewer time points for each gene.",
        "Rajapakse, Table 2",
        "F-measure at 100 genes x 70 points minus that at 10 x 10, the lesser of the sparse methods",
        _large_over_small,
        above=0,
    ),
    Claim(
        "false_negatives_fall_faster",
        "In short series, added time points remove false negatives faster than false positives.",
        "Rajapakse, Table 2",
        "Fall in FN minus fall in FP from 10 to 30 points, least over sizes and sparse methods",
        _faster_fall,
        above=0,
    ),
    Claim(
        "sparse_methods_alike",
        "Lasso and elastic net are about equally accurate.",
        "Rajapakse, Figure 1",
        "Lasso's F-measure minus elastic net's, mean over all cells",
        lambda runs: method_gap(runs, "f_measure", *SPARSE),
        above=-0.05,
        below=0.05,
    ),
    Claim(
        "lasso_fewer_false_positives",
        "Lasso gives fewer false positives than elastic net.",
        "Rajapakse, discussion",
        "Lasso's FP minus elastic net's, mean over all cells",
        lambda runs: method_gap(runs, "fp", *SPARSE),
        below=0,
    ),
    Claim(
        "stability_rises_with_points",
        "Networks become more stable as time points are added.",
        "Rajapakse, Figure 1",
        "Stability of the longest series minus the shortest with edges, least over sizes and sparse methods",
        _stability_gain,
        above=0,
    ),
    Claim(
        "stability_lags_accuracy",
        "Stability needs more time points than accuracy does.",
        "Rajapakse, Figure 1",
        "F-measure minus stability where time points equal genes, least over sizes and sparse methods",
        lambda summary: least(
            difference(mean_in(summary, "f_measure", **cell), mean_in(summary, "stability", **cell))
            for cell in _square_cells(summary)
        ),
        above=0,
    ),
    Claim(
        "fewer_unstable_edges",
        "Longer series leave fewer edges of low stability.",
        "Rajapakse, Figure 2",
        "Edges with stability up to 0.5 at 10 points minus at 70, for 50 genes, least over sparse methods",
        _fewer_unstable,
        above=0,
    ),
]
