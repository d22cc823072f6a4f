"""Figures of the noise simulation."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from stablegrn.figures.panels import MEASURES, by_method, counted, finish, grid, log_axis, mean_line
from stablegrn.figures.style import styled
from stablegrn.methods.registry import METHODS

BOX = {"p5": "whislo", "p25": "q1", "median": "med", "p75": "q3", "p95": "whishi"}


@styled
def box_plots(table: pd.DataFrame, title: str) -> Figure:
    """Draw one measure by noise level and method, with a panel for each sample size."""
    measure = table["measure"].iloc[0]
    sizes = table.groupby("samples")
    figure, axes = grid(1, len(sizes), width=2.7, height=3, sharey=True)
    for panel, (samples, rows) in zip(axes[0], sizes, strict=True):
        _boxes(panel, rows)
        panel.set(title=f"n = {samples:,}", xlabel="Noise level σ²")
    axes[0, 0].set_ylabel(MEASURES[measure])
    if measure == "iner":
        axes[0, 0].set_yscale("log")
        axes[0, 0].yaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
        axes[0, 0].yaxis.set_major_formatter("{x:g}")
    return finish(figure, counted(title, table, "runs a box; whiskers at the 5th and 95th percentiles"))


def _boxes(axes: Axes, table: pd.DataFrame) -> None:
    levels = sorted(set(table["level"]))
    methods = by_method(table)
    step = 0.8 / len(methods)
    for index, (method, rows) in enumerate(methods):
        colour = METHODS[method].colour
        axes.bxp(
            rows.rename(columns=BOX)[list(BOX.values())].to_dict("records"),
            np.searchsorted(levels, rows["level"]) - 0.4 + (index + 0.5) * step,
            widths=0.78 * step,
            showfliers=False,
            patch_artist=True,
            boxprops={"facecolor": (colour, 0.4), "edgecolor": colour},
            medianprops={"color": colour, "linewidth": 1.8},
            whiskerprops={"color": colour},
            capprops={"color": colour},
            label=METHODS[method].label,
        )
    axes.set_xticks(range(len(levels)), [f"{level:g}" for level in levels])


@styled
def by_sample_size(table: pd.DataFrame, title: str, measures: Sequence[str], lines: str) -> Figure:
    """Draw AWTE's measures against the sample size, with a line for each value of the column `lines`."""
    figure, axes = grid(len(measures) // 2, 2, width=3.7)
    for letter, panel, measure in zip("ABCD", axes.flat, measures, strict=False):
        for dash, (value, rows) in enumerate(table[table["measure"] == measure].groupby(lines)):
            label = f"q = {value:,}" if lines == "targets" else f"{value} noise"
            mean_line(panel, rows, "samples", "awte", label, dash)
        log_axis(panel, table["samples"], "Sample size n")
        panel.set_title(letter, loc="left", weight="bold")
        panel.set_ylabel(MEASURES[measure])
        if measure == "iner" and lines == "targets":
            panel.set_yscale("log")
            panel.yaxis.set(minor_formatter=NullFormatter())
            panel.yaxis.set_major_formatter("{x:,.0f}")
        elif measure.endswith(("pd", "fdr")):
            bound = 0.95 if measure.endswith("pd") else 0.05
            panel.axhline(bound, color="0.6", linewidth=0.8, label="the paper's bound")
    return finish(figure, counted(title, table, "runs a point; means with 95% intervals"))
