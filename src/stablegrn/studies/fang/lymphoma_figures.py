"""Figures A4 to A6 of Fang et al."""

import pandas as pd
from matplotlib.figure import Figure

from stablegrn.figures.cohort import survival_curves
from stablegrn.figures.panels import DASHES, finish, grid
from stablegrn.figures.style import GROUP_COLOURS, POSITIVE, styled


@styled
def normality(table: pd.DataFrame, title: str) -> Figure:
    """Draw each gene's normal quantile plot, with its Shapiro-Wilk p-value."""
    genes = table.groupby("gene", sort=False)
    columns = 5 if len(genes) > 9 else 3
    figure, axes = grid(-(-len(genes) // columns), columns, width=2.1, height=1.9, sharex=True)
    for panel, (gene, rows) in zip(axes.flat, genes, strict=False):
        p_value = rows["p_value"].iloc[0]
        colour, label = (POSITIVE, "not normal (p < 0.05)") if p_value < 0.05 else ("0.3", "p ≥ 0.05")
        panel.axline((0, rows["value"].mean()), slope=rows["value"].std(), color="0.75", linewidth=0.8)
        panel.plot(rows["quantile"], rows["value"], ".", color=colour, markersize=3, label=label)
        panel.set_title(f"{gene}, p = {p_value:.2g}")
    for panel in axes.flat[len(genes) :]:
        panel.set_axis_off()
    for panel in axes[-1]:
        panel.set_xlabel("Normal quantile")
    for panel in axes[:, 0]:
        panel.set_ylabel("log₂ ratio")
    return finish(figure, title)


@styled
def group_coefficients(table: pd.DataFrame, title: str) -> Figure:
    """Draw each edge of the motif in each subtype, with its 95% interval."""
    if table.empty:
        return _lacking(title)
    names = table["regulator"] + " → " + table["target"]
    shown = pd.Index(names.unique())
    groups = table.groupby("group")
    figure, ((axes,),) = grid(1, 1, width=6, height=1.2 + len(shown) * (0.12 + 0.1 * len(groups)))
    axes.axvline(0, color="0.7", linewidth=0.8)
    for index, (group, rows) in enumerate(groups):
        axes.errorbar(
            rows["coefficient"],
            shown.get_indexer(names[rows.index]) + 0.6 * ((index + 0.5) / len(groups) - 0.5),
            xerr=rows["high"] - rows["coefficient"],
            fmt=DASHES[index % len(DASHES)][0],
            color=GROUP_COLOURS[index],
            markersize=4,
            label=f"Group {group} (n = {rows['samples'].iloc[0]})",
        )
    axes.set_yticks(range(len(shown)), shown)
    axes.invert_yaxis()
    axes.set_xlabel("AWTE's coefficient, with 95% interval")
    return finish(figure, title)


def survival(table: pd.DataFrame, title: str) -> Figure:
    return survival_curves(table, title, "years") if len(table) else _lacking(title)


@styled
def _lacking(title: str) -> Figure:
    figure = Figure(figsize=(6, 1))
    figure.text(0.5, 0.3, "The cohort lacks the genes for this figure. Its notes name them.", ha="center")
    return finish(figure, title)
