"""`stablegrn compare`."""

from argparse import Namespace

from stablegrn.analysis.compare import compare_request
from stablegrn.analysis.request import CompareRequest
from stablegrn.cli.outputs import Outputs, title_of
from stablegrn.cli.paths import read_request


def compare(options: Namespace) -> None:
    outputs = Outputs(options)
    request = read_request(CompareRequest, options)
    outputs.check(request)
    changes = compare_request(request, options.threads, progress=True)
    outputs.write_tables(changes, {})
    if options.plot:
        from stablegrn.figures.changes import draw_changes
        from stablegrn.figures.style import save_figure

        save_figure(draw_changes(changes, f"{title_of(options)}, by {request.groups}"), [options.plot])
    outputs.announce()
