from adapter import open_log, parsed_request

from stablegrn.analysis.request import Reading
from stablegrn.analysis.signature import leading_regulators, signature_survival
from stablegrn.expression.edge_lists import read_edges
from stablegrn.tables import write_table

open_log(snakemake)
params, survival = snakemake.params, snakemake.params.survival
request = parsed_request(snakemake, Reading)
genes = survival.get("genes") or leading_regulators(read_edges(snakemake.input.edges))
curves = signature_survival(request, genes, survival["time"], survival["event"], params.groups, **params.test)
write_table(curves, snakemake.output[0])
