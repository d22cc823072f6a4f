from pathlib import Path

from adapter import open_log, parsed_request

from stablegrn.analysis.request import RegulatorsRequest
from stablegrn.analysis.summary import expression_of
from stablegrn.expression.edge_lists import read_edges
from stablegrn.report.findings import Findings, Picture, write_report
from stablegrn.report.provenance import checksums, versions
from stablegrn.tables import read_table

open_log(snakemake)
params = snakemake.params
tables = {
    path.stem: read_edges(path) if path.stem == "edges" else read_table(path)
    for path in map(Path, snakemake.input.tables)
    if path.stat().st_size
}
pictures = [
    Picture(words["title"], words["caption"], Path(params.results, f"{path}.png").read_bytes())
    for section in params.sections.values()
    for path, words in section.items()
    if words["draw"]
]
provenance = {
    "Entry": params.entry,
    "Versions": versions(snakemake=params.snakemake),
    "Data": checksums(snakemake.input.data),
}
notes = list(read_table(snakemake.input.notes)["note"].unique())
expression = expression_of(parsed_request(snakemake, RegulatorsRequest))
findings = Findings(snakemake.wildcards.name, notes, expression, tables, pictures, provenance)
write_report(findings, snakemake.output[0])
