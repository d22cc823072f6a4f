import pandas as pd
from adapter import keep_notes, open_log, verify_public

from stablegrn.studies.fang.gse60 import by_patient, read_gse60
from stablegrn.studies.fang.rosenwald import read_rosenwald
from stablegrn.tables import read_table, write_table

open_log(snakemake)
verify_public(snakemake)
notes = keep_notes()
files, params = snakemake.input, snakemake.params
if snakemake.wildcards.cohort == "gse60":
    aliases = {gene: params.naming["aliases"].get(gene, []) for gene in params.genes}
    arrays = read_gse60(files.series, aliases, params.naming["symbol_column"])
    patients = by_patient(arrays, files.clinical, params.motif)
else:
    arrays = patients = read_rosenwald(
        files.genes, files.patients, files.clinical, read_table(files.spots), params.genes
    )
write_table(arrays.values.reset_index(), snakemake.output.arrays)
write_table(patients.values.reset_index(), snakemake.output.patients)
write_table(patients.samples.reset_index(), snakemake.output.clinical)
write_table(pd.DataFrame({"note": notes}), snakemake.output.notes)
