"""The edges that differ most clearly between groups."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from stablegrn.figures.panels import DASHES, finish, grid
from stablegrn.figures.style import GROUP_COLOURS, styled
from stablegrn.metrics.uncertainty import Z

MOST_EDGES = 20


@styled
def draw_changes(table: pd.DataFrame, title: str) -> Figure:
    """Draw the first edges of `compare_groups`: the slope in each group, and beside it the difference."""
    shown = table.head(MOST_EDGES)
    groups = [name.removeprefix("coefficient_") for name in table if name.startswith("coefficient_")]
    rows, height = np.arange(len(shown)), 1.4 + len(shown) * (0.1 + 0.08 * len(groups))
    figure, ((slopes, gaps),) = grid(1, 2, width=4.2, height=height, sharey=True)
    for index, group in enumerate(groups):
        slopes.errorbar(
            shown[f"coefficient_{group}"].to_numpy(float),
            rows + 0.7 * ((index + 0.5) / len(groups) - 0.5),
            xerr=Z * shown[f"standard_error_{group}"].to_numpy(float),
            fmt=DASHES[index % len(DASHES)][0],
            color=GROUP_COLOURS[index],
            markersize=4,
            label=f"Group {group}",
        )
    for row, edge in enumerate(shown.itertuples()):
        colour, verdict = ("black", "Changed (q ≤ 0.05)") if edge.selected else ("0.65", "No change shown")
        gaps.hlines(row, edge.low, edge.high, colour)
        gaps.plot(edge.difference, row, "D", color=colour, markersize=4, label=verdict)
        pair = f"{edge.group} \N{MINUS SIGN} {edge.baseline}, " if len(groups) > 2 else ""
        note = f"{pair}q = {edge.q_value:.2g}" if pd.notna(edge.q_value) else "untested"
        gaps.text(1.02, row, note, transform=gaps.get_yaxis_transform(), va="center", fontsize=8)
    for axes in (slopes, gaps):
        axes.axvline(0, color="0.7", linewidth=0.8, zorder=0)
    slopes.set_yticks(rows, [f"{edge.regulator} → {edge.target}" for edge in shown.itertuples()])
    slopes.set(ylim=(max(len(shown), 1) - 0.4, -0.6), xlabel="Slope in each group, with 95% interval")
    which = f"{groups[1]} \N{MINUS SIGN} {groups[0]}" if len(groups) == 2 else "Clearest difference"
    gaps.set_xlabel(f"{which}, with 95% interval")
    return finish(figure, f"{title}\n{int(table['selected'].sum()):,} of {len(table):,} edges changed")
