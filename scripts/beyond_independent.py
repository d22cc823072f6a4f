from adapter import open_log

from stablegrn.studies.beyond.checks import false_edges
from stablegrn.studies.summary import summarise
from stablegrn.tables import write_table

open_log(snakemake)
write_table(summarise(false_edges(**snakemake.params.design), ["kind", "method"]), snakemake.output[0])
