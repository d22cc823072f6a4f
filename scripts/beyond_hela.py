from adapter import open_log

from stablegrn.studies.beyond.two_seeds import two_seeds
from stablegrn.tables import read_table, write_table

open_log(snakemake)
edges, agreement = two_seeds(snakemake.params.seed, read_table(snakemake.input).set_index("time"))
write_table(edges, snakemake.output.edges)
write_table(agreement, snakemake.output.seeds)
