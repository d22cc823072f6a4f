from adapter import open_log

from stablegrn.studies.beyond.gains import gains, over_networks
from stablegrn.tables import read_table, write_table

open_log(snakemake)
scale_free = over_networks(read_table(snakemake.input.scale_free))
write_table(scale_free, snakemake.output.scale_free)
write_table(gains(read_table(snakemake.input.noise), scale_free), snakemake.output.gains)
