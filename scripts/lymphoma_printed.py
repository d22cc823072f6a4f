from adapter import open_log

from stablegrn.studies.fang.lymphoma_tables import against_reference, printed_edges, roc_curves
from stablegrn.tables import read_table, write_table

open_log(snakemake)
edges = against_reference(
    printed_edges(read_table(snakemake.input.printed)), read_table(snakemake.input.reference)
)
write_table(edges, snakemake.output.edges)
write_table(roc_curves(edges, "coefficient"), snakemake.output.roc)
