"""Figures that set `robust` and `bayes` beside the papers' methods."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stablegrn.figures.panels import MEASURES, by_method, counted, finish, grid, mean_line
from stablegrn.figures.style import styled
from stablegrn.methods.registry import METHODS


@styled
def both_hub_directions(table: pd.DataFrame, title: str) -> Figure:
    """Draw one measure against time points, with a panel for each hub direction and network size."""
    figure, axes = grid(table["hubs"].nunique(), table["genes"].nunique(), sharex=True, sharey=True)
    methods = [method for method, _ in by_method(table)]
    for panel, ((hubs, genes), cell) in zip(axes.flat, table.groupby(["hubs", "genes"]), strict=True):
        for method, rows in by_method(cell):
            mean_line(panel, rows, "times", method, dash=methods.index(method))
        panel.set(title=f"{genes} genes, hubs as {hubs}", xlabel="Time points", ylim=(0, 1.03))
        panel.set(ylabel=MEASURES[table["measure"].iloc[0]], xticks=sorted(set(table["times"])))
        panel.label_outer()
    unit = f"networks x {table['data_sets'].max()} data sets a point; means with 95% intervals over networks"
    return finish(figure, counted(title, table, unit))


@styled
def false_edges(table: pd.DataFrame, title: str) -> Figure:
    figure, ((axes,),) = grid(1, 1, width=6.5, height=3)
    _bars(axes, table, "kind", "mean", "{:.1f}")
    axes.set(xlabel="91 independent genes, 47 time points", ylabel="False edges in a network")
    return finish(figure, counted(title, table, "data sets a bar; means with 95% intervals"))


@styled
def dream4(table: pd.DataFrame, title: str) -> Figure:
    figure, ((axes,),) = grid(1, 1, width=7, height=3)
    _bars(axes, table, "data", "aupr", "{:.3f}")
    chance = table.groupby("data", sort=False)["chance"].first()
    place = np.arange(len(chance))
    axes.hlines(chance, place - 0.45, place + 0.45, color="0.6", linestyle="--", label="Chance")
    axes.set(xlabel="Challenge data set, 100 genes", ylabel="Area under the precision-recall curve")
    return finish(figure, title)


def _bars(axes: Axes, table: pd.DataFrame, x: str, height: str, label: str) -> None:
    names = pd.Index(table[x].unique())
    methods = by_method(table)
    step = 0.8 / len(methods)
    for index, (method, rows) in enumerate(methods):
        bars = axes.bar(
            names.get_indexer(rows[x]) - 0.4 + (index + 0.5) * step,
            rows[height],
            0.92 * step,
            yerr=rows["high"] - rows[height] if "high" in rows else None,
            color=METHODS[method].colour,
            ecolor="0.5",
            label=METHODS[method].label,
        )
        axes.bar_label(bars, fmt=label, size=7.5, padding=2)
    axes.set_xticks(range(len(names)), names)
    axes.set_ylim(bottom=0)
