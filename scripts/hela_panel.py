from adapter import open_log, verify_public

from stablegrn.expression.genes import read_gene_list
from stablegrn.studies.rajapakse import whitfield as hela
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
settings = snakemake.params.panel
*tables, periodic = snakemake.input.public
genes = hela.read_whole_table(*tables) if settings["source"] == "whole" else hela.read_genes(*tables)
if wanted := settings["genes"]:
    panel = hela.own_panel(genes, read_gene_list(wanted) if isinstance(wanted, str) else wanted)
else:
    panel = hela.choose_panel(genes, periodic, settings["panel_size"])
write_table(panel.reset_index(), snakemake.output[0])
