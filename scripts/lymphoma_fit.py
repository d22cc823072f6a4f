from adapter import open_log

from stablegrn.studies.fang.lymphoma import cohort_edges
from stablegrn.studies.fang.lymphoma_tables import against_reference, roc_curves
from stablegrn.tables import read_table, write_table

open_log(snakemake)
arrays = read_table(snakemake.input.arrays).set_index("sample")
edges = cohort_edges(arrays, methods=snakemake.params.methods, **snakemake.params.design)
edges = against_reference(edges, read_table(snakemake.input.reference))
write_table(edges, snakemake.output.edges)
write_table(roc_curves(edges, snakemake.params.ranked_by), snakemake.output.roc)
