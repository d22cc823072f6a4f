"""How far `robust` and `bayes` improve on the papers' methods in the two simulations."""

import numpy as np
import pandas as pd

from stablegrn.studies.summary import summarise

CELL = ["hubs", "genes", "times"]


def over_networks(summary: pd.DataFrame) -> pd.DataFrame:
    """Summarise the scale-free cells again, with each true network as one replicate."""
    means = summary.pivot(index=[*CELL, "method", "network"], columns="measure", values="mean")
    table = summarise(means.reset_index().rename(columns={"network": "run"}), [*CELL, "method"])
    return table.assign(data_sets=summary["runs"].max())


def gains(noise: pd.DataFrame, scale_free: pd.DataFrame) -> pd.DataFrame:
    """Return the headline comparisons, from the noise summary and from `over_networks`."""

    def by_method(table: pd.DataFrame, measure: str, cell: list[str], value: str = "mean") -> pd.DataFrame:
        return table[table["measure"] == measure].pivot(index=cell, columns="method", values=value)

    error = by_method(noise, "iner", ["samples", "level"], "median")
    ratios = {method: error["awte"] / error[method] for method in ("robust", "bayes")}
    noise_fdr = by_method(noise, "selected_fdr", ["samples", "level"])
    f_measure, stability, fdr = (
        by_method(scale_free, name, CELL) for name in ("f_measure", "stability", "fdr")
    )
    figures = {
        **{
            ("noise", f"median INER, AWTE over {method}: {name}"): value
            for method, ratio in ratios.items()
            for name, value in [
                ("geometric mean of the cells", np.exp(np.log(ratio).mean())),
                ("least cell", ratio.min()),
            ]
        },
        ("noise", "realised FDR of robust at q = 0.05: greatest cell"): noise_fdr["robust"].max(),
        ("noise", "realised FDR of bayes at q = 0.05: greatest cell"): noise_fdr["bayes"].max(),
        ("scale-free", "mean F of bayes"): f_measure["bayes"].mean(),
        ("scale-free", "mean F of lasso"): f_measure["lasso"].mean(),
        ("scale-free", "F of bayes minus F of lasso: least cell"): (
            f_measure["bayes"] - f_measure["lasso"]
        ).min(),
        ("scale-free", "mean stability of bayes"): stability["bayes"].mean(),
        ("scale-free", "mean stability of lasso"): stability["lasso"].mean(),
        ("scale-free", "realised FDR of bayes at q = 0.05: mean of the cells"): fdr["bayes"].mean(),
        ("scale-free", "realised FDR of bayes at q = 0.05: greatest cell"): fdr["bayes"].max(),
        ("scale-free", "realised FDR of lasso at q = 0.05: mean of the cells"): fdr["lasso"].mean(),
    }
    return pd.Series(figures, name="value").rename_axis(["simulation", "comparison"]).reset_index()
