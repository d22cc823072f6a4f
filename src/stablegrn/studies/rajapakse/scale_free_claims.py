"""What Rajapakse and Mundra say of their simulation."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, Z, greatest, least, mean_of
from stablegrn.studies.lookup import by_run, difference, mean_in, method_gap, rise, rows_of
from stablegrn.studies.summary import unstable_edges
from stablegrn.studies.verdict import Claim

SPARSE = ("lasso", "elastic-net")
GOOD_ACCURACY = 0.7


def _cells(summary: pd.DataFrame) -> list[dict[str, int]]:
    return summary[["genes", "times"]].drop_duplicates().to_dict("records")


def _accuracy_of_short_series(summary: pd.DataFrame) -> Estimate:
    """The largest network is left out, since the paper says that it needs fewer points for each gene."""
    short = [cell for cell in _cells(summary) if 2 * cell["times"] < cell["genes"] < summary["genes"].max()]
    return greatest(
        mean_in(summary, "f_measure", method=method, **cell) for method in SPARSE for cell in short
    )


def _stability_gap(summary: pd.DataFrame) -> Estimate:
    gaps = np.array(
        [
            difference(*(mean_in(summary, "overlap", method=method, **cell) for method in SPARSE))
            for cell in _cells(summary)
        ]
    )
    return Estimate.normal(gaps[:, 0].mean(), np.hypot.reduce(gaps[:, 2] - gaps[:, 0]) / Z / len(gaps))


def _stability_lag(summary: pd.DataFrame) -> Estimate:
    """Compare at the shortest series with good accuracy or, if there is none, at the most accurate."""
    lags = []
    for method, genes in product(SPARSE, set(summary["genes"])):
        own = rows_of(summary, method=method, genes=genes)
        accuracy = rows_of(own, measure="f_measure").set_index("times")["mean"]
        times = accuracy.index[accuracy >= min(GOOD_ACCURACY, accuracy.max())].min()
        lags.append(difference(*(mean_in(own, name, times=times) for name in ("f_measure", "overlap"))))
    return least(lags)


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


def _stability_rise(summary: pd.DataFrame) -> Estimate:
    cells = product(SPARSE, set(summary["genes"]))
    return least(rise(summary, "overlap", "times", method=method, genes=genes) for method, genes in cells)


def _fewer_unstable(stability: pd.DataFrame, summary: pd.DataFrame, truth: pd.DataFrame) -> Estimate:
    def unstable(method: str, times: int) -> float:
        cell = {"method": method, "genes": 50, "times": times}
        if rows_of(summary, **cell).empty:
            return np.nan
        return unstable_edges(rows_of(stability, **cell), rows_of(truth, genes=50))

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
        "In a small network, about as many time points as genes give good accuracy.",
        "Rajapakse, Table 2",
        "Mean F-measure at 10 genes x 10 points, the lesser of the sparse methods",
        lambda summary: least(
            mean_in(summary, "f_measure", method=method, genes=10, times=10) for method in SPARSE
        ),
        above=GOOD_ACCURACY,
    ),
    Claim(
        "fewer_points_are_too_few",
        "Good accuracy needs at least about as many time points as genes, except in large networks.",
        "Rajapakse, Figure 1 and discussion",
        "Mean F-measure with under half as many points as genes, greatest over sparse methods and sizes "
        "but the largest",
        _accuracy_of_short_series,
        below=GOOD_ACCURACY,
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
        "sparse_methods_alike_in_stability",
        "Lasso and elastic net are about equally stable.",
        "Rajapakse, Figure 1",
        "Lasso's stability minus elastic net's, mean over all cells",
        _stability_gap,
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
        "Stability of the longest series minus that of the shortest, least over sizes and sparse methods",
        _stability_rise,
        above=0,
    ),
    Claim(
        "stability_lags_accuracy",
        "Stability needs more time points than accuracy does.",
        "Rajapakse, Figure 1",
        "F-measure minus stability at the shortest series with good accuracy, least over sizes and sparse "
        "methods",
        _stability_lag,
        above=0,
    ),
    Claim(
        "fewer_unstable_edges",
        "Longer series leave fewer edges of low stability.",
        "Rajapakse, Figure 2",
        "True or found edges with stability up to 0.5, at 10 points minus at 70, for 50 genes, the lesser "
        "of the sparse methods",
        _fewer_unstable,
        above=0,
    ),
]
