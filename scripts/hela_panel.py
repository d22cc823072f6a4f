from adapter import open_log, verify_public

from stablegrn.studies.rajapakse import whitfield as hela
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
files, params = snakemake.input, snakemake.params
symbols = files.get("symbols")
genes = hela.read_genes(files.table, symbols) if symbols else hela.read_whole_table(files.table)
if draw := snakemake.wildcards.get("draw"):
    panel = hela.random_panel(genes, files.periodic, params.panel_size, params.seed, int(draw))
elif params.genes:
    panel = hela.own_panel(genes, params.genes)
else:
    panel = hela.choose_panel(genes, files.periodic, params.panel_size)
write_table(panel.reset_index(), snakemake.output[0])
