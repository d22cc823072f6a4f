"""One look for every figure."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import matplotlib
from matplotlib.figure import Figure

from stablegrn.atomic import whole_file

P = ParamSpec("P")
R = TypeVar("R")

# Groups are not methods, so they take other colours: Tol's muted palette, also safe for colour-blind readers.
GROUP_COLOURS = ["#332288", "#999933", "#882255", "#44AA99", "#88CCEE", "#CC6677", "#117733", "#AA4499"]
POSITIVE, NEGATIVE = "#B2182B", "#2166AC"  # the sign of an edge

STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "figure.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 170,
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a gene's name is never a formula
    "axes.formatter.use_mathtext": False,
}


def styled(draw: Callable[P, R]) -> Callable[P, R]:
    """Run `draw` in the style, leaving the caller's matplotlib settings alone."""
    return matplotlib.rc_context(STYLE)(draw)


@styled
def save_figure(figure: Figure, paths: Iterable[str | Path]) -> None:
    """Write the figure to each path, in the format that its ending names."""
    if engine := figure.get_layout_engine():  # lay it out once: with an engine, each file is drawn twice
        engine.execute(figure)
        with matplotlib.rc_context({"figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
    for path in paths:
        with whole_file(path) as scratch:
            undated = {"CreationDate": None} if scratch.suffix == ".pdf" else None
            figure.savefig(scratch, metadata=undated)


@styled
def png_of(figure: Figure) -> bytes:
    figure.savefig(picture := io.BytesIO(), format="png", dpi=110)
    return picture.getvalue()
