"""`stablegrn static` and `stablegrn dynamic`."""

import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

from stablegrn.analysis.network import infer_network
from stablegrn.analysis.request import NetworkRequest
from stablegrn.cli.output import output_paths, report_written, write_output
from stablegrn.cli.paths import check_outputs, read_request
from stablegrn.report import export as files


def infer(options: Namespace) -> None:
    outputs = output_paths(options, options.graphml, options.xlsx)
    request = read_request(NetworkRequest, options)
    check_outputs(outputs, request)
    _write(infer_network(request, options.threads, sys.stderr.isatty()).edges, options)
    report_written(outputs)


def _write(edges: pd.DataFrame, options: Namespace) -> None:
    write_output(edges, options.output)
    if options.graphml:
        files.write_graphml(edges, options.graphml)
    if options.xlsx:
        files.write_workbook(edges, options.xlsx)
    if options.plot:
        from stablegrn.figures.network import draw_network
        from stablegrn.figures.style import save_figure

        title = f"{', '.join(Path(name).name for name in options.tables)} ({edges.attrs['method']})"
        save_figure(draw_network(edges, title), [options.plot])
