"""`stablegrn regulators`."""

from argparse import Namespace

from stablegrn.analysis.regulators import Regulators, find_regulators
from stablegrn.analysis.request import RegulatorsRequest
from stablegrn.cli.outputs import Outputs, title_of
from stablegrn.cli.paths import read_request


def regulators(options: Namespace) -> None:
    outputs = Outputs(options, Regulators._fields[1:])
    request = read_request(RegulatorsRequest, options)
    outputs.check(request)
    found = find_regulators(request, request.contrast)
    outputs.write_tables(found.regulators, {name: getattr(found, name) for name in outputs.beside})
    if "report" in outputs.asked:
        from stablegrn.analysis.summary import expression_of
        from stablegrn.report.findings import Findings, write_report

        findings = Findings(title_of(options), options.notes, expression_of(request), found._asdict())
        write_report(findings, outputs.asked["report"])
    outputs.announce()
