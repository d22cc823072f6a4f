"""The marks that several figures share. Tables are in the form of `studies.summary.summarise`."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stablegrn.methods.registry import METHODS

MEASURES = {
    "iner": "INER",
    "iner_per_pair": "INER / pq",
    "pd": "Power of detection (PD)",
    "fdr": "False discovery rate (FDR)",
    "tested_pd": "PD at p < 0.05",
    "tested_fdr": "FDR at p < 0.05",
    "distance": "√(FDR² + (1 \N{MINUS SIGN} PD)²)",
    "f_measure": "F-measure",
    "stability": "Stability",
    "edges": "Edges in a network",
}
# Lines that share a method, and so a colour, differ by these.
DASHES = [("o", "-"), ("s", "--"), ("^", ":"), ("D", "-."), ("v", (0, (5, 1, 1, 1, 1, 1)))]


def grid(
    rows: int, columns: int, width: float = 3.0, height: float = 2.5, **shared: Any
) -> tuple[Figure, Any]:
    """Return a figure and its rows x columns array of axes, each about `width` x `height` inches."""
    figure = Figure(figsize=(max(width * columns, 5.5), height * rows + 0.8))
    return figure, figure.subplots(rows, columns, squeeze=False, **shared)


def by_method(table: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    """Split a table by method, in the same order in every figure."""
    return [(method, rows) for method in METHODS if len(rows := table[table["method"] == method])]


def mean_line(axes: Axes, rows: pd.DataFrame, x: str, method: str, label: str = "", dash: int = 0) -> None:
    """Draw the mean against `x`, with its 95% interval."""
    marker, line = DASHES[dash % len(DASHES)]
    axes.errorbar(
        rows[x],
        rows["mean"],
        np.abs(rows[["low", "high"]].to_numpy().T - rows["mean"].to_numpy()),
        color=METHODS[method].colour,
        label=label or METHODS[method].label,
        marker=marker,
        linestyle=line,
        markersize=4,
        linewidth=1.2,
        capsize=2,
    )


def log_axis(axes: Axes, values: pd.Series, label: str) -> None:
    """Make the x axis logarithmic, with a tick at each value."""
    ticks = sorted(set(values))
    axes.set(xscale="log", xlabel=label)
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_xticks([], minor=True)


def finish(figure: Figure, title: str) -> Figure:
    """Add the title, and one legend below for everything that has a label."""
    keys = {
        label: key
        for axes in figure.axes
        for key, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if keys:
        columns = min(len(keys), int(figure.get_figwidth() / (0.3 + 0.062 * max(map(len, keys)))))
        rows = math.ceil(len(keys) / max(columns, 1))
        figure.legend(keys.values(), keys, loc="outside lower center", ncols=math.ceil(len(keys) / rows))
    figure.suptitle(title, wrap=True)
    return figure


def counted(title: str, table: pd.DataFrame, unit: str) -> str:
    """Put the number of replicates under a title."""
    return f"{title}\n{table['runs'].max():,} {unit}" if len(table) else title
