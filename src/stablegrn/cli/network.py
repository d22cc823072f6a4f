"""`stablegrn static` and `stablegrn dynamic`."""

from argparse import Namespace
from functools import cache

from stablegrn.analysis.network import plan_network
from stablegrn.analysis.plan import Result
from stablegrn.analysis.request import FURTHER_TABLES, NetworkRequest
from stablegrn.cli.outputs import Outputs, title_of
from stablegrn.cli.paths import read_request
from stablegrn.report import export

EXPORTS = {"graphml": export.write_graphml, "xlsx": export.write_workbook, "gmt": export.write_gmt}
CAPTIONS = {
    "plot": ("Network", "The selected edges. Hubs are the regulators with most selected targets."),
    "profiles": ("Time courses", "Each row has a leading regulator, and then its best targets."),
}


def infer(options: Namespace) -> None:
    outputs = Outputs(options, FURTHER_TABLES)
    request = read_request(NetworkRequest, options)
    outputs.check(request)
    result = plan_network(request, options.threads, progress=True).result()
    outputs.write_tables(result.edges, result.tables)
    for name, write in EXPORTS.items():
        if name in outputs.asked:
            write(result.edges, outputs.asked[name])
    if outputs.asked.keys() - EXPORTS.keys():
        _draw(request, result, outputs, options)
    outputs.announce()


def _draw(request: NetworkRequest, result: Result, outputs: Outputs, options: Namespace) -> None:
    """Write the pictures that were asked for, and the report, which holds them all."""
    from stablegrn.analysis.regulators import find_regulators
    from stablegrn.analysis.summary import expression_of, profile_table
    from stablegrn.figures.network import draw_network
    from stablegrn.figures.profiles import draw_profiles
    from stablegrn.figures.style import png_of, save_figure
    from stablegrn.report.findings import Findings, Picture, write_report

    edges, asked = result.edges, outputs.asked
    title = f"{title_of(options)} ({edges.attrs['method']})"
    expression = cache(lambda: expression_of(request))
    figures = {}
    if asked.keys() & {"plot", "report"}:
        figures["plot"] = draw_network(edges, title)
    if request.time_series and asked.keys() & {"profiles", "report"}:
        figures["profiles"] = draw_profiles(profile_table(edges, expression()), title)
    for name in figures.keys() & asked.keys():
        save_figure(figures[name], [asked[name]])
    if "report" in asked:
        pictures = [Picture(*CAPTIONS[name], png_of(figure)) for name, figure in figures.items()]
        tables = {"edges": edges, **result.tables}
        if request.prior is not None:
            tables |= find_regulators(request)._asdict()
        write_report(
            Findings(title, options.notes, expression(), tables, pictures),
            asked["report"],
        )
