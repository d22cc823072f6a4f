"""`stablegrn static` and `stablegrn dynamic`."""

import logging
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.analysis.request import Request
from stablegrn.cli.paths import check_outputs, list_path, table_path
from stablegrn.errors import InputError
from stablegrn.report import export as files

log = logging.getLogger(__name__)

PLOT_ENDINGS = (".png", ".pdf", ".svg")


def static(options: Namespace) -> None:
    _infer(_request(options, timed=False), options)


def dynamic(options: Namespace) -> None:
    _infer(_request(options, timed=True), options)


def _infer(request: Request, options: Namespace) -> None:
    settings = _picked(options, "method", "seed", "stability", "threads", "transform")
    _write(request.infer(progress=sys.stderr.isatty(), **settings), options)


def _request(options: Namespace, timed: bool) -> Request:
    """Find the inputs, and check the outputs against them."""
    _check_endings(options)
    tables = [table_path(name, options) for name in options.tables]
    if len({table.resolve() for table in tables}) < len(tables):
        raise InputError("A table is given twice, which would count its evidence twice. Give each once.")
    regulators, targets = list_path(options.regulators, options), list_path(options.targets, options)
    inputs = [*tables, regulators, targets, options.samples, options.symbols]
    check_outputs(_outputs(options), filter(None, inputs))
    reading = _picked(options, "genes_in", "samples", "symbols", "symbol_column", "sheet", "platform")
    covariates = [name.strip() for names in options.covariates for name in names.split(",") if name.strip()]
    return Request(tables, reading, timed, timed and options.even_steps, regulators, targets, covariates)


def _picked(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(options, name) for name in names}


def _outputs(options: Namespace) -> list[Path]:
    table = None if options.output == "-" else Path(options.output)
    return [path for path in (table, options.graphml, options.xlsx, options.plot) if path is not None]


def _check_endings(options: Namespace) -> None:
    if options.plot and options.plot.suffix.lower() not in PLOT_ENDINGS:
        raise InputError(f"The name of the plot, {options.plot}, must end in {', '.join(PLOT_ENDINGS)}.")
    if Path(options.output).suffix.lower() in (".xlsx", ".xls", ".graphml", *PLOT_ENDINGS):
        raise InputError(
            "-o writes text: end its name in .tsv or .csv. See also --xlsx, --graphml and --plot."
        )


def _write(edges: pd.DataFrame, options: Namespace) -> None:
    if options.output == "-":
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        files.print_edges(edges, sys.stdout)
    else:
        files.write_edges(edges, options.output)
    if options.graphml:
        files.write_graphml(edges, options.graphml)
    if options.xlsx:
        files.write_workbook(edges, options.xlsx)
    if options.plot:
        from stablegrn.figures.network import draw_network
        from stablegrn.figures.style import save_figure

        title = f"{', '.join(Path(name).name for name in options.tables)} ({edges.attrs['method']})"
        save_figure(draw_network(edges, title), [options.plot])
    if outputs := _outputs(options):
        log.info(f"Wrote {', '.join(map(str, outputs))}.")
