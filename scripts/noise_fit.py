from adapter import batch, open_log

from stablegrn.studies.fang.noise import noise_runs
from stablegrn.tables import write_table

open_log(snakemake)
write_table(
    noise_runs(snakemake.params.seed, batch(snakemake), **snakemake.params.design), snakemake.output[0]
)
