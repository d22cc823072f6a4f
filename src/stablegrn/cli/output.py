"""The table that `-o` names, and the files beside it."""

import logging
import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

from stablegrn.errors import InputError
from stablegrn.report.export import print_edges, write_edges

log = logging.getLogger(__name__)

PLOT_ENDINGS = (".png", ".pdf", ".svg")


def output_paths(options: Namespace, *others: Path | None) -> list[Path]:
    """Return every file to be written, and refuse an ending that promises another format."""
    if options.plot and options.plot.suffix.lower() not in PLOT_ENDINGS:
        raise InputError(f"The name of the plot, {options.plot}, must end in {', '.join(PLOT_ENDINGS)}.")
    if Path(options.output).suffix.lower() in (".xlsx", ".xls", ".graphml", *PLOT_ENDINGS):
        flags = ", ".join(f"--{name}" for name in ("xlsx", "graphml", "plot") if name in options)
        raise InputError(f"-o writes text: end its name in .tsv or .csv. See also {flags}.")
    table = None if options.output == "-" else Path(options.output)
    return [path for path in (table, *others, options.plot) if path is not None]


def write_output(table: pd.DataFrame, output: str) -> None:
    if output == "-":
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        print_edges(table, sys.stdout)
    else:
        write_edges(table, output)


def report_written(paths: list[Path]) -> None:
    if paths:
        log.info(f"Wrote {', '.join(map(str, paths))}.")
