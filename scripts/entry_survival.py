from adapter import open_log, verify_public

from stablegrn.analysis.request import Reading
from stablegrn.analysis.signature import leading_regulators, signature_survival
from stablegrn.expression.edge_lists import read_edges
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
step = snakemake.params.step
genes = step.pop("genes") or leading_regulators(read_edges(snakemake.input.edges))
write_table(signature_survival(Reading(**step.pop("request")), genes, **step), snakemake.output[0])
