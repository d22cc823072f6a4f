"""Draw networks with every gene named and no two names overlapping."""

from collections.abc import Collection, Mapping
from textwrap import fill

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from stablegrn.arrays import Floats
from stablegrn.figures.style import NEGATIVE, POSITIVE, styled

MOST_GENES = 100
MOST_EDGES = 400
LONGEST_NAME = 18
HUBS, LEAST_HUB_EDGES = 8, 3
HUB_TARGETS = 6  # that are drawn for each, whatever their rank


def draw_network(edges: pd.DataFrame, title: str) -> Figure:
    """Draw the selected edges of an edge table or, if they are too many to read, the hubs' and the best.

    The hubs are the regulators with most selected targets, drawn or not.
    """
    selected = edges[edges["selected"]].sort_values("score", ascending=False, kind="stable")
    between = selected["regulator"] != selected["target"]
    hubs = _most(selected.loc[between, "regulator"])
    rank = between.groupby(selected["regulator"]).cumsum()
    leading = between & selected["regulator"].isin(hubs) & (rank <= HUB_TARGETS)
    shown = pd.concat([selected[leading], selected[~leading]]).head(MOST_EDGES)
    ends = pd.Series(shown[["regulator", "target"]].to_numpy().ravel())
    shown = shown[(~ends.duplicated()).cumsum().to_numpy()[1::2] <= MOST_GENES]
    heading = (
        "Selected edges" if len(shown) == len(selected) else f"The best of {len(selected):,} selected edges"
    )
    return draw_networks({heading: shown}, title, hubs)


@styled
def draw_networks(
    panels: Mapping[str, pd.DataFrame],
    title: str,
    hubs: Mapping[str, int] | None = None,
    arrows: int = MOST_EDGES,
) -> Figure:
    """Draw edge lists side by side, each gene in the same place in all.

    `hubs` maps regulators to their numbers of targets. Without it, they are a panel's genes with most edges.
    A panel's first `arrows` edges between genes are drawn in full, and the rest as faint lines.
    """
    places = _places(pd.concat(panels.values()))
    longest = max((min(len(gene), LONGEST_NAME) for gene in places), default=0)
    side = max(4.5, np.sqrt(len(places)) * max(0.8, 0.085 * longest))
    figure = Figure(figsize=(side * len(panels), side + 0.9))
    for axes, (heading, edges) in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True
    ):
        _draw_panel(axes, edges, places, hubs, arrows)
        own = int((edges["regulator"] == edges["target"]).sum())
        heading = f"{heading}: {len(edges) - own:,} between genes" + (f", {own} self" if own else "")
        faint = f"\nThe strongest {arrows} as arrows, the rest in grey" * (len(edges) - own > arrows)
        axes.set_title(heading + faint)
    figure.suptitle(title, wrap=True)
    keys = _legend(pd.concat(panels.values()), "edges" if hubs is None else "selected targets")
    counts = ", ".join(f"{_short(gene)}\N{NO-BREAK SPACE}({count:,})" for gene, count in (hubs or {}).items())
    figure.legend(handles=keys, loc="outside lower center", ncols=4, title=fill(counts, int(12 * side)))
    return figure


def _most(genes: pd.Series) -> dict[str, int]:
    counts = genes.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    return counts[counts >= LEAST_HUB_EDGES].head(HUBS).to_dict()


def _short(gene: str) -> str:
    return gene if len(gene) <= LONGEST_NAME else gene[: LONGEST_NAME - 1] + "…"


def _places(edges: pd.DataFrame) -> dict[str, Floats]:
    """Lay the genes out by forces, then move each to its own point of an even, sunflower-like lattice."""
    graph = nx.Graph(sorted(zip(edges["regulator"], edges["target"], strict=True)))
    if not graph:
        return {}
    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    apart = 1 + max(max(row.values()) for row in lengths.values())  # the distance of unconnected genes
    distances = {one: {other: lengths[one].get(other, apart) for other in graph} for one in graph}
    layout = nx.kamada_kawai_layout(graph, dist=distances)
    rank = np.arange(len(graph)) + 0.5
    angle = rank * np.pi * (3 - np.sqrt(5))
    lattice = np.sqrt(rank / len(graph))[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    _, nearest = linear_sum_assignment(cdist(list(layout.values()), lattice, "sqeuclidean"))
    return dict(zip(layout, lattice[nearest], strict=True))


def _draw_panel(
    axes: Axes, edges: pd.DataFrame, places: dict[str, Floats], hubs: Collection[str] | None, arrows: int
) -> None:
    own = edges["regulator"] == edges["target"]
    between = edges[~own]
    ends = pd.concat([between["regulator"], between["target"]])
    linked, hubs = set(ends), _most(ends) if hubs is None else hubs
    looped = set(edges.loc[own, "target"])
    labels = {
        gene: _draw_gene(axes, gene, place, gene in linked, gene in hubs, gene in looped)
        for gene, place in places.items()
    }
    rows = between[["regulator", "target", "coefficient"]].to_numpy()
    faint = [(places[regulator], places[target]) for regulator, target, _ in rows[arrows:]]
    axes.add_collection(LineCollection(faint, color="0.88", linewidth=0.3, zorder=0))
    for regulator, target, coefficient in rows[:arrows]:
        arrow = {
            "arrowstyle": "-|>" if coefficient > 0 else "-[, widthB=0.35, lengthB=0",
            "color": POSITIVE if coefficient > 0 else NEGATIVE,
            "connectionstyle": "arc3, rad=0.12",
            "patchA": labels[regulator].get_bbox_patch(),
            "patchB": labels[target].get_bbox_patch(),
            "linewidth": 0.7,
            "alpha": 0.75,
            "shrinkA": 0,
            "shrinkB": 2.5,
        }
        # Drawn after the names, whose boxes must be placed before an arrow can stop at them.
        ends = tuple(places[target]), tuple(places[regulator])
        axes.annotate("", *ends, arrowprops=arrow, zorder=2, in_layout=False)
    for gene, place in places.items():
        _draw_gene(axes, gene, place, gene in linked, gene in hubs, gene in looped).set_zorder(3)
    if not places:
        axes.text(0, 0, "No edge was selected", ha="center")
    axes.set(xlim=(-1.1, 1.1), ylim=(-1.05, 1.05))
    axes.set_axis_off()


def _draw_gene(axes: Axes, gene: str, place: Floats, linked: bool, hub: bool, looped: bool) -> Text:
    box = {
        "boxstyle": "round, pad=0.25",
        "facecolor": "#F0E442" if hub else "white",
        "edgecolor": "black" if looped else "0.75",
        "linewidth": 1.1 if looped else 0.5,
    }
    look = {"weight": "bold" if hub else "normal", "color": "black" if linked or looped else "0.6"}
    return axes.text(
        place[0], place[1], _short(gene), look, size=7, ha="center", va="center", bbox=box, zorder=1
    )


def _legend(edges: pd.DataFrame, most: str) -> list[Line2D]:
    box = {"marker": "s", "linestyle": "", "markersize": 8}
    keys = [
        Line2D([], [], color=POSITIVE, marker=">", label="positive"),
        Line2D([], [], color=NEGATIVE, marker="|", label="negative"),
        Line2D([], [], color="#F0E442", label=f"hub (most {most})", **box),  # type: ignore[arg-type]
        Line2D([], [], color="black", fillstyle="none", label="self edge", **box),  # type: ignore[arg-type]
    ]
    return keys if (edges["regulator"] == edges["target"]).any() else keys[:-1]
