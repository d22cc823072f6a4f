from adapter import open_log

from stablegrn.expression.edge_lists import read_edges
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges
from stablegrn.metrics.roc import roc_table
from stablegrn.tables import read_table, write_table

open_log(snakemake)
fitted = read_table(snakemake.input.genes)
roles = [fitted.loc[fitted["role"] == role, "gene"] for role in ("regulator", "target")]
ranking = score_edges(read_edges(snakemake.input.edges), read_reference(snakemake.input.reference), *roles)
write_table(
    roc_table(ranking).assign(method=read_table(snakemake.input.notes)["method"][0]), snakemake.output[0]
)
