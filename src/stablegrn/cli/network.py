"""`stablegrn static` and `stablegrn dynamic`."""

import logging
import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

from stablegrn.analysis.network import infer_network
from stablegrn.analysis.request import NetworkRequest
from stablegrn.cli.paths import check_outputs, read_request
from stablegrn.errors import InputError
from stablegrn.report import export as files

log = logging.getLogger(__name__)

PLOT_ENDINGS = (".png", ".pdf", ".svg")


def infer(options: Namespace) -> None:
    _check_endings(options)
    request = read_request(NetworkRequest, options)
    check_outputs(_outputs(options), request)
    _write(infer_network(request, options.threads, sys.stderr.isatty()).edges, options)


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
