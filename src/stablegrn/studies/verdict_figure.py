"""Which readings of a paper each claim holds under."""

from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from stablegrn.figures.style import styled
from stablegrn.studies.verdict import over_readings

MARKS = {
    "reproduced": {"label": "holds", "marker": "o", "color": "#0072B2"},
    "not reproduced": {"label": "fails", "marker": "X", "color": "#D55E00"},
    "inconclusive": {"label": "inconclusive", "marker": "o", "color": "0.45", "markerfacecolor": "white"},
}
NO_VERDICT = {"label": "no verdict", "marker": "_", "color": "0.6"}
ROW = 0.2  # inches


@styled
def by_reading(table: pd.DataFrame, title: str) -> Figure:
    """Draw a mark for each claim and reading, in a block for each study that has several."""
    studies = table.dropna(subset="test").groupby("data", sort=False)
    heights = [rows["name"].nunique() for _, rows in studies]
    columns = max(
        rows.groupby(["reading", "test"]).ngroups + rows["reading"].nunique() for _, rows in studies
    )
    figure = Figure(figsize=(7.2 + 0.3 * columns, 0.7 + sum(0.85 + ROW * height for height in heights)))
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (data, rows) in zip(panels, studies, strict=True):
        _draw_study(axes, rows, data)
        axes.set_xlim(-0.7, columns - 1.3)
    keys = [Line2D([], [], linestyle="", **mark) for mark in [*MARKS.values(), NO_VERDICT]]  # type: ignore[arg-type]
    tests = [f"{index} = {test}" for index, test in enumerate(sorted(set(table["test"].dropna())), start=1)]
    figure.legend(handles=keys, loc="outside lower center", ncols=4, title=f"Edge test: {'; '.join(tests)}")
    figure.suptitle(title)
    return figure


def _draw_study(axes: Axes, rows: pd.DataFrame, data: str) -> None:
    claims = over_readings(rows)
    readings, tests = (pd.Index(rows[key].unique()) for key in ("reading", "test"))
    x = readings.get_indexer(rows["reading"]) * (len(tests) + 1) + tests.get_indexer(rows["test"])
    y = pd.Index(claims["name"]).get_indexer(rows["name"])
    for verdict in set(rows["verdict"]):
        own = rows["verdict"] == verdict
        axes.plot(x[own], y[own], linestyle="", markersize=7, **MARKS.get(verdict, NO_VERDICT))  # type: ignore[arg-type]
    for row in range(0, len(claims), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="0.95", zorder=0)
    above = {"xycoords": ("data", "axes fraction"), "xytext": (0, 16), "textcoords": "offset points"}
    for index, reading in enumerate(readings):
        middle = index * (len(tests) + 1) + (len(tests) - 1) / 2
        axes.annotate(fill(reading, 16), (middle, 1), ha="center", size=8, **above)  # type: ignore[arg-type]
    axes.annotate(data, (-1, 1), ha="right", weight="bold", **above)  # type: ignore[arg-type]
    places = sorted(set(x))
    axes.set_xticks(places, [str(1 + place % (len(tests) + 1)) for place in places], size=8)
    axes.set_yticks(range(len(claims)), claims["claim"], size=8)
    verdicts = axes.secondary_yaxis("right")
    verdicts.set_yticks(range(len(claims)), claims["verdict"], size=8)
    axes.set_ylim(len(claims) - 0.5, -0.5)
    axes.xaxis.tick_top()
    for side in (axes, verdicts):
        side.tick_params(length=0)
        side.spines[:].set_visible(False)
