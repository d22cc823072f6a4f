"""Figures of accuracy and stability, for the scale-free simulation and for HeLa."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from stablegrn.figures.network import draw_networks
from stablegrn.figures.panels import MEASURES, by_method, counted, finish, grid, log_axis, mean_line
from stablegrn.figures.style import styled
from stablegrn.methods.registry import METHODS

SHOWN = ["f_measure", "stability", "edges"]  # empty networks agree, so stability needs the edge count


@styled
def by_time_points(table: pd.DataFrame, title: str) -> Figure:
    """Draw a row of panels for each method, with a line for each network size."""
    methods = by_method(table)[::-1]
    figure, axes = grid(len(methods), len(SHOWN), sharey="col")
    for panels, (method, own) in zip(axes, methods, strict=True):
        for panel, measure in zip(panels, SHOWN, strict=True):
            for dash, (genes, rows) in enumerate(own[own["measure"] == measure].groupby("genes")):
                mean_line(panel, rows, "times", method, f"{METHODS[method].label}, {genes} genes", dash)
            panel.set(title=METHODS[method].label, xlabel="Time points", ylabel=MEASURES[measure])
            panel.set_xticks(sorted(set(own["times"])))
            panel.set_ylim(
                0, 1.1 * table.loc[table["measure"] == "edges", "mean"].max() if measure == "edges" else 1.02
            )
    return finish(figure, counted(title, table, "data sets a point; means with 95% intervals"))


@styled
def by_snr(table: pd.DataFrame, title: str) -> Figure:
    """Draw stability, F-measure and edge count against the signal-to-noise ratio."""
    figure, axes = grid(1, len(SHOWN), height=2.8)
    for panel, measure in zip(axes[0], ["stability", "f_measure", "edges"], strict=True):
        for dash, (method, rows) in enumerate(by_method(table[table["measure"] == measure])):
            mean_line(panel, rows, "snr", method, dash=dash)
        log_axis(panel, table["snr"], "SNR = σ² / δ²")
        panel.set(ylabel=MEASURES[measure], ylim=(0, None))
    return finish(figure, counted(title, table, "perturbed data sets a point; means with 95% intervals"))


@styled
def stability_histograms(table: pd.DataFrame, title: str, panels: Sequence[str], heading: str) -> Figure:
    """Count edges by stability, in a panel for each value of `panels`. `heading` formats those values."""
    cells = table.groupby(list(panels))
    figure, axes = grid(1, max(len(cells), 1), width=2.7, height=2.8, sharey=True)
    for panel, (cell, rows) in zip(axes[0], cells, strict=False):
        methods = by_method(rows)
        panel.hist(
            [own["stability"] for _, own in methods],
            bins=np.linspace(0, 1, 11) + 1e-9,  # a bin holds its upper end, so 0.5 is not above 0.5
            color=[METHODS[method].colour for method, _ in methods],
            label=[METHODS[method].label for method, _ in methods],
            log=True,
        )
        panel.set(title=heading.format(*cell), xlabel="Stability of an edge")
        panel.yaxis.set(minor_formatter=NullFormatter())
        panel.yaxis.set_major_formatter("{x:,.0f}")
    axes[0, 0].set(ylabel="Edges found at least once", ylim=(0.7, None))
    return finish(figure, counted(title, table, "data sets a panel"))


def significant_and_stable(table: pd.DataFrame, title: str, runs: int, snr: float) -> Figure:
    """Draw the significant network beside the stable one."""
    headings = {"significant": "(a) Significant edges", "stable": f"(b) Stability above 0.5 at SNR {snr:g}"}
    table = table.sort_values("score", ascending=False, kind="stable")
    panels = {heading: table[table["network"] == name] for name, heading in headings.items()}
    return draw_networks(panels, f"{title}\n{runs:,} perturbed data sets", arrows=100)
