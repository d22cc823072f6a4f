"""Draw regulators' time courses beside their targets'."""

import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from stablegrn.figures.style import NEGATIVE, POSITIVE, styled

LONGEST_NAME = 24
COLOURS = colormaps["tab10"](range(10))


@styled
def draw_profiles(table: pd.DataFrame, title: str) -> Figure:
    """Draw a row for each regulator of a `profile_table`, with a line for each series."""
    rows = [list(one.groupby("gene", sort=False)) for _, one in table.groupby("regulator", sort=False)]
    columns = max(map(len, rows), default=1)
    figure = Figure(figsize=(max(2 * columns, 6), 1.6 * len(rows) + 1.2))
    unsure = "" if len(table) and table["selected"].all() else ": no edge was selected"
    figure.suptitle(title + unsure + (", so these are the best ranked" if unsure and rows else ""), wrap=True)
    if not rows:
        return figure
    names = table["series"].fillna("").astype(str)
    colours = {name: COLOURS[number % len(COLOURS)] for number, name in enumerate(names.unique())}
    for panels, genes in zip(figure.subplots(len(rows), columns, squeeze=False), rows, strict=True):
        for axes in panels[len(genes) :]:
            axes.set_axis_off()
        for axes, (gene, points) in zip(panels, genes, strict=False):
            for name, series in points.dropna(subset="value").groupby(names):
                axes.plot(series["time"], series["value"], ".", color=colours[name], markersize=3)
                axes.plot(series.groupby("time")["value"].mean(), color=colours[name], linewidth=0.9)
            if points["value"].isna().all():
                axes.text(0.5, 0.5, "not measured", ha="center", transform=axes.transAxes)
            coefficient, label = points["coefficient"].iloc[0], gene[:LONGEST_NAME]
            if pd.isna(coefficient):
                axes.set_title(label, weight="bold")
            elif coefficient > 0:
                axes.set_title(f"{label} (positive)", color=POSITIVE)
            else:
                axes.set_title(f"{label} (negative)", color=NEGATIVE)
        panels[0].set_ylabel("expression")
    for axes in figure.axes[-columns:]:
        axes.set_xlabel("time")
    if 1 < len(colours) <= len(COLOURS):
        keys = [Line2D([], [], color=colour) for colour in colours.values()]
        labels = [name[:LONGEST_NAME] for name in colours]
        figure.legend(keys, labels, loc="outside lower center", ncols=max(columns, 3), title="series")
    return figure
