"""Figures that set `robust` and `bayes` beside the papers' methods."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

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
def false_edges(runs: pd.DataFrame, title: str) -> Figure:
    """Draw each null scenario's mean as a bar, and each of its runs as a dot."""
    runs = runs[runs["found"].isna()]
    runs = runs.join(runs["scenario"].str.extract("(?P<design>.*): (?P<name>.*)"))
    figure, (axes,) = grid(1, runs["design"].nunique(), width=3.7, height=2.9, sharex=True)
    for panel, (design, rows) in zip(axes, runs.groupby("design", sort=False), strict=True):
        mean = rows.groupby("name", sort=False)["false_edges"].mean()
        panel.barh(mean.index, mean, color=METHODS["bayes"].colour, alpha=0.5, label="Mean")
        place = mean.index.get_indexer(rows["name"]) + 0.6 * (
            (rows["run"] + 0.5) / rows["run"].nunique() - 0.5
        )
        panel.plot(rows["false_edges"], place, ".", color="0.25", markersize=3, label="One draw")
        panel.set(
            title=str(design).capitalize(), xlabel="Selected edges, all false", ylim=(len(mean) - 0.4, -0.6)
        )
        panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes[0].set_xlim(-0.2, max(runs["false_edges"].max(), 4) + 0.3)
    return finish(figure, f"{title}\n{runs['run'].nunique()} draws of each")


@styled
def dream4(table: pd.DataFrame, title: str) -> Figure:
    figure, ((axes,),) = grid(1, 1, width=7, height=3)
    names, methods = pd.Index(table["data"].unique()), by_method(table)
    step = 0.8 / len(methods)
    for index, (method, rows) in enumerate(methods):
        place = names.get_indexer(rows["data"]) - 0.4 + (index + 0.5) * step
        bars = axes.bar(
            place, rows["aupr"], 0.92 * step, color=METHODS[method].colour, label=METHODS[method].label
        )
        axes.bar_label(bars, fmt="{:.3f}", size=7.5, padding=2)
    axes.set_xticks(range(len(names)), names)
    chance = table.groupby("data", sort=False)["chance"].first()
    place = np.arange(len(chance))
    axes.hlines(chance, place - 0.45, place + 0.45, color="0.6", linestyle="--", label="Chance")
    axes.set(xlabel="Challenge data set, 100 genes", ylabel="Area under the precision-recall curve")
    return finish(figure, title)
