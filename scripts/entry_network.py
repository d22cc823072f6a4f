from pathlib import Path

import pandas as pd
from adapter import keep_notes, load, open_log, parsed_request

from stablegrn.analysis.network import plan_network
from stablegrn.analysis.request import FURTHER_TABLES, NetworkRequest
from stablegrn.report.export import write_edges, write_gmt, write_graphml
from stablegrn.tables import write_table

open_log(snakemake)
notes = keep_notes()
if parts := snakemake.input.get("parts"):
    plan, noted = load(snakemake.input.plan)
    notes += noted
    result = plan.on(snakemake.threads).result([*map(load, parts)])
else:
    request = parsed_request(snakemake, NetworkRequest, notes)
    result = plan_network(request, snakemake.threads, progress=True).result()
edges = result.edges
write_edges(edges, snakemake.output.edges)
write_edges(edges[edges["selected"]], snakemake.output.selected)
write_graphml(edges, snakemake.output.graphml)
write_gmt(edges, snakemake.output.gmt)
for name in FURTHER_TABLES:
    Path(snakemake.output[name]).touch()  # it stays empty if the fit has no such table
for name, table in result.tables.items():
    write_edges(table, snakemake.output[name])
write_table(pd.DataFrame({"method": edges.attrs["method"], "note": notes}), snakemake.output.notes)
fitted = [(gene, "regulator") for gene in result.regulators] + [(gene, "target") for gene in result.targets]
write_table(pd.DataFrame(fitted, columns=["gene", "role"]), snakemake.output.genes)
