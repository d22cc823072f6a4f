from adapter import open_log

from stablegrn.studies.rajapakse.networks import true_networks
from stablegrn.tables import write_table

open_log(snakemake)
write_table(true_networks(**snakemake.params.shared, **snakemake.params.design), snakemake.output[0])
