import pandas as pd
from adapter import open_log

from stablegrn.analysis.request import Reading
from stablegrn.analysis.signature import signature_survival
from stablegrn.studies.fang.subtypes import subtype_edges
from stablegrn.tables import read_table, write_table

open_log(snakemake)
files, params = snakemake.input, snakemake.params
values, clinical = (read_table(path).set_index("sample") for path in (files.patients, files.clinical))
write_table(subtype_edges(values, clinical["subtype"], **params.motif), snakemake.output.groups)
if genes := [gene for gene in params.motif["regulators"] if gene in values]:
    request = Reading(tables=[files.patients], samples=files.clinical, genes_in="columns", transform="none")
    curves = signature_survival(request, genes, "years", "died", "subtype", seed=params.seed, **params.test)
else:
    curves = pd.DataFrame(columns=["permutation_p"])
write_table(curves, snakemake.output.survival)
