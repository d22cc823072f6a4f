from adapter import open_log

from stablegrn.studies.fang.noise import run_times
from stablegrn.tables import write_table

open_log(snakemake)
write_table(run_times(**snakemake.params.design), snakemake.output[0])
