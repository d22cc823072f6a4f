from adapter import open_log, verify_public

from stablegrn.edges.files import read_edges
from stablegrn.edges.request import Request
from stablegrn.studies.signature import leading_regulators, signature_survival
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
step = snakemake.params.step
genes = step.pop("genes") or leading_regulators(read_edges(snakemake.input.edges))
write_table(signature_survival(Request(**step.pop("request")), genes, **step), snakemake.output[0])
