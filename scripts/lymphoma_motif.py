from adapter import open_log

from stablegrn.analysis.groups import fit_groups
from stablegrn.analysis.request import NetworkRequest
from stablegrn.analysis.signature import signature_survival
from stablegrn.tables import write_table

open_log(snakemake)
files, params = snakemake.input, snakemake.params
reading = {"tables": [files.patients], "samples": files.clinical, "genes_in": "columns", "transform": "none"}
request = NetworkRequest(**reading, **params.motif, method="awte", seed=params.seed)
write_table(fit_groups(request, "subtype", threads=1), snakemake.output.groups)
genes = params.motif["regulators"]
curves = signature_survival(request, genes, "years", "died", "subtype", seed=params.seed, **params.test)
write_table(curves, snakemake.output.survival)
