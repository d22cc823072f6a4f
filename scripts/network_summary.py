from adapter import open_log

from stablegrn.studies.summary import edge_stability, summarise_networks
from stablegrn.tables import read_table, write_table

open_log(snakemake)
by = snakemake.params.by
runs = read_table(snakemake.input.runs).sort_values([*by, "run"])
edges = read_table(snakemake.input.edges)
write_table(runs, snakemake.output.runs)
write_table(summarise_networks(runs, edges, by), snakemake.output.summary)
write_table(edge_stability(runs, edges, by), snakemake.output.stability)
