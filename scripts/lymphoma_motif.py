from adapter import open_log

from stablegrn.analysis.request import Reading
from stablegrn.analysis.signature import signature_survival
from stablegrn.studies.fang.subtypes import subtype_edges
from stablegrn.tables import write_table

open_log(snakemake)
files, params = snakemake.input, snakemake.params
reading = {"tables": [files.patients], "samples": files.clinical, "genes_in": "columns", "transform": "none"}
request = Reading(**reading, **params.motif)
write_table(subtype_edges(request), snakemake.output.groups)
genes = params.motif["regulators"]
curves = signature_survival(request, genes, "years", "died", "subtype", seed=params.seed, **params.test)
write_table(curves, snakemake.output.survival)
