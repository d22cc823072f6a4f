from adapter import open_log, verify_public

from stablegrn import read_gene_list
from stablegrn.studies.beyond.subtilis import score_subtilis
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
files = snakemake.input
scores = score_subtilis(files.table, files.gold, read_gene_list(files.regulators), snakemake.params.seed)
write_table(scores, snakemake.output[0])
