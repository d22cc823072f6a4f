from adapter import open_log

from stablegrn.studies.rajapakse.scale_free import describe_networks
from stablegrn.tables import read_table, write_table

open_log(snakemake)
write_table(describe_networks(read_table(snakemake.input)), snakemake.output[0])
