"""Figures that set `robust` and `bayes` beside the papers' methods."""

import numpy as np
import pandas as pd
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
def false_edges(runs: pd.DataFrame, title: str) -> Figure:
    """Draw each run of each null scenario as a dot, and their mean as a tick."""
    runs = runs[runs["found"].isna()]
    runs = runs.join(runs["scenario"].str.extract("(?P<design>.*): (?P<name>.*)"))
    figure, (axes,) = grid(1, runs["design"].nunique(), width=3.9, height=3, sharex=True)
    for panel, (design, rows) in zip(axes, runs.groupby("design", sort=False), strict=True):
        place, names = pd.factorize(rows["name"])
        spread = 0.6 * ((rows["run"] + 0.5) / rows["run"].nunique() - 0.5)
        for column, method in {
            "false_edges": "bayes",
            "baseline": "lasso" if design == "series" else "ols",
        }.items():
            colour, label = METHODS[method].colour, METHODS[method].label
            panel.plot(rows[column], place + spread, ".", color=colour, markersize=3, alpha=0.5)
            mean = rows[column].groupby(place).mean()
            panel.plot(mean, mean.index, "|", color=colour, markersize=13, markeredgewidth=2, label=label)
        panel.set_xscale("symlog", linthresh=1, linscale=0.5)
        panel.set_xticks([0, 1, 10, 100, 1000], ["0", "1", "10", "100", "1,000"])
        panel.set_yticks(range(len(names)), names)
        panel.set(
            title=str(design).capitalize(), xlabel="Selected edges, all false", ylim=(len(names) - 0.4, -0.6)
        )
    axes[0].set_xlim(left=-0.3)
    return finish(figure, f"{title}\nDots are draws ({runs['run'].nunique()} of each), and ticks their means")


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
