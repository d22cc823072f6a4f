from adapter import batch, open_log

from stablegrn.studies.rajapakse.scale_free import scale_free_runs
from stablegrn.tables import read_table, write_table

open_log(snakemake)
params = snakemake.params
repeats = scale_free_runs(
    params.seed, batch(snakemake), read_table(snakemake.input), params.lengths, **params.design
)
write_table(repeats.runs, snakemake.output.runs)
write_table(repeats.edges, snakemake.output.edges)
