"""`stablegrn compare`."""

import sys
from argparse import Namespace
from pathlib import Path

from stablegrn.analysis.compare import compare_request
from stablegrn.analysis.request import CompareRequest
from stablegrn.cli.output import output_paths, report_written, write_output
from stablegrn.cli.paths import check_outputs, read_request


def compare(options: Namespace) -> None:
    outputs = output_paths(options)
    request = read_request(CompareRequest, options)
    check_outputs(outputs, request)
    changes = compare_request(request, options.threads, sys.stderr.isatty())
    write_output(changes, options.output)
    if options.plot:
        from stablegrn.figures.changes import draw_changes
        from stablegrn.figures.style import save_figure

        save_figure(
            draw_changes(changes, f"{Path(options.tables[0]).name}, by {request.groups}"), [options.plot]
        )
    report_written(outputs)
