from adapter import open_log

from stablegrn.studies.summary import summarise
from stablegrn.tables import read_table, write_table

open_log(snakemake)
runs = read_table(snakemake.input)
write_table(runs, snakemake.output.runs)
write_table(
    summarise(runs, ["samples", "level", "targets", "family", "groups", "method"]), snakemake.output.summary
)
