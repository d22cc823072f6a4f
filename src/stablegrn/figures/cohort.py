"""Figures of one data set: ROC and survival."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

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
def survival_curves(table: pd.DataFrame, title: str, unit: str) -> Figure:
    """Draw the Kaplan-Meier curves that the test supports, and each gene's hazard ratio."""
    test, ratios = table.iloc[0], table.dropna(subset="gene")
    figure = Figure(figsize=(9, max(5, 0.3 * len(ratios))))
    axes = figure.subplot_mosaic("ac\nbc", width_ratios=[3, 2], height_ratios=[6, 1])
    panel, counts = axes["a"], axes["b"]
    counts.sharex(panel)
    parted = table["risk"].nunique() > 1
    shown = {"high": POSITIVE, "low": NEGATIVE} if parted else {"all": "0.25"}
    ticks = MaxNLocator(5, steps=[1, 2, 4, 5, 10]).tick_values(0, table["time"].max())[:-1]
    for place, (risk, colour) in enumerate(shown.items()):
        curve = table[table["risk"] == risk]
        _draw_curve(panel, curve, colour, f"{risk} {'score' if parted else 'patients'}, with 95% band")
        at_risk = np.append(curve["at_risk"], 0)[np.searchsorted(curve["time"], ticks)]
        for tick, count in zip(ticks, at_risk, strict=True):
            counts.text(tick, place, f"{count:.0f}", color=colour, ha="center", va="center")
    finding = (
        "The score predicts survival (permutation p = {:.2g}).\nPatients are placed by cross-validation."
        if parted
        else "No evidence that the score predicts survival\n(permutation p = {:.2g}), so no split is drawn."
    )
    panel.set(title=finding.format(test["permutation_p"]), ylim=(0, 1.02), ylabel="Survival")
    panel.tick_params(labelbottom=False)
    counts.set(xlabel=f"Follow-up ({unit})", ylabel="At risk", xticks=ticks, ylim=(len(shown) - 0.3, -0.7))
    counts.set_yticks(range(len(shown)), list(shown))
    _draw_ratios(axes["c"], ratios)
    detail = "{patients} patients, {deaths} deaths; {permutations:,} permutations"
    return finish(figure, f"{title}\n{detail.format(**test)}")


def _draw_curve(axes: Axes, curve: pd.DataFrame, colour: str, label: str) -> None:
    axes.step(curve["time"], curve["survival"], where="post", color=colour, label=label)
    axes.fill_between(
        curve["time"], curve["low"], curve["high"], step="post", color=colour, alpha=0.13, linewidth=0
    )
    censored = curve[curve["censored"] > 0]
    axes.plot(censored["time"], censored["survival"], "|", color=colour, markersize=4)


def _draw_ratios(axes: Axes, table: pd.DataFrame) -> None:
    kinds = {"hazard_ratio": ("hazard ratio", "black"), "adjusted_ratio": ("adjusted for group", "white")}
    names = [name for name in kinds if name in table]
    axes.axvline(1, color="0.7", linewidth=0.8)
    for index, name in enumerate(names):
        places = np.arange(len(table)) + 0.2 * (index - (len(names) - 1) / 2)
        axes.hlines(places, table[f"{name}_low"], table[f"{name}_high"], color="black", linewidth=1)
        label, fill = kinds[name]
        axes.plot(table[name], places, "o", color="black", markerfacecolor=fill, markersize=5, label=label)
    axes.set(xscale="log", ylim=(len(table) - 0.5, -0.5), xlabel="Hazard ratio for one standard deviation")
    axes.set_title("Each gene, given the others.\nThe 95% intervals hold jointly.")
    axes.set_yticks(range(len(table)), table["gene"])
    low, high = axes.get_xlim()
    axes.set_xlim(min(low, 0.48), max(high, 2.1))
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_locator=NullLocator())
    axes.xaxis.set_major_formatter("{x:g}")
