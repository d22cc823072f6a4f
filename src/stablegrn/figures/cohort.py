"""Figures of one data set: ROC, normality and survival."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from stablegrn.figures.panels import DASHES, by_method, finish, grid
from stablegrn.figures.style import NEGATIVE, POSITIVE, styled
from stablegrn.methods.registry import METHODS


@styled
def roc_curves(table: pd.DataFrame, title: str) -> Figure:
    figure, ((axes,),) = grid(1, 1, height=5)
    axes.plot([0, 1], [0, 1], color="0.8", linewidth=0.8)
    for index, (method, curve) in enumerate(by_method(table)):
        area = "{auc:.2f} ({low:.2f} to {high:.2f})".format(**curve.iloc[0])
        line = DASHES[index % len(DASHES)][1]
        axes.plot(
            curve["fpr"],
            curve["tpr"],
            color=METHODS[method].colour,
            linestyle=line,
            label=f"{METHODS[method].label}: {area}",
        )
    axes.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
    axes.set_title(
        "{true_edges:,} reference edges among {pairs:,} pairs; AUC with 95% interval".format(**table.iloc[0])
    )
    return finish(figure, title)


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
def survival_curves(table: pd.DataFrame, title: str, unit: str) -> Figure:
    """Draw both splits' Kaplan-Meier curves, with their tests and the numbers at risk."""
    figure, axes = grid(2, 2, width=4.6, height=2.3, sharex=True, sharey="row", height_ratios=[6, 1])
    ticks = MaxNLocator(5, steps=[1, 2, 4, 5, 10]).tick_values(0, table["time"].max())[:-1]
    for (panel, counts), (split, rows) in zip(axes.T, table.groupby("split"), strict=True):
        for place, (risk, colour) in enumerate({"high": POSITIVE, "low": NEGATIVE}.items()):
            curve = rows[rows["risk"] == risk]
            _draw_curve(panel, curve, colour, f"{risk} score, with 95% band")
            at_risk = np.append(curve["at_risk"], 0)[np.searchsorted(curve["time"], ticks)]
            for tick, count in zip(ticks, at_risk, strict=True):
                counts.text(tick, place, count, color=colour, ha="center", va="center")
        panel.set(title=split.capitalize(), ylim=(0, 1.02))
        panel.text(0.98, 0.98, _tests(rows.iloc[0]), ha="right", va="top", size=8, transform=panel.transAxes)
        counts.set(xlabel=f"Follow-up ({unit})", xticks=ticks, ylim=(1.7, -0.7))
        counts.set_yticks([0, 1], ["high", "low"])
    axes[0, 0].set_ylabel("Survival")
    axes[1, 0].set_ylabel("At risk")
    detail = "Score of {signature}; {patients} patients, {deaths} deaths; {permutations:,} permutations"
    return finish(figure, f"{title}\n{detail.format(**table.iloc[0])}")


def _draw_curve(axes: Axes, curve: pd.DataFrame, colour: str, label: str) -> None:
    axes.step(curve["time"], curve["survival"], where="post", color=colour, label=label)
    axes.fill_between(
        curve["time"], curve["low"], curve["high"], step="post", color=colour, alpha=0.13, linewidth=0
    )
    censored = curve[curve["censored"] > 0]
    axes.plot(censored["time"], censored["survival"], "|", color=colour, markersize=4)


def _tests(row: pd.Series) -> str:
    lines = [
        "permutation p = {permutation_p:.2g} (nominal log-rank {log_rank_p:.2g})",
        "hazard ratio {hazard_ratio:.2f} ({hazard_ratio_low:.2f} to {hazard_ratio_high:.2f})",
        "adjusted for group {adjusted_ratio:.2f} ({adjusted_ratio_low:.2f} to {adjusted_ratio_high:.2f})",
    ]
    if pd.isna(row["adjusted_ratio"]):
        lines.pop()
    if row["split"] == "cross-validated" and row["hazard_ratio"] < 1:
        lines.append("no evidence: cross-validation reverses\na score that carries no signal")
    return "\n".join(lines).format(**row)
