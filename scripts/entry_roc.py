from adapter import open_log

from stablegrn.edges.files import read_edges
from stablegrn.edges.request import Request
from stablegrn.metrics.ranking import read_reference, score_edges
from stablegrn.metrics.roc import roc_table
from stablegrn.tables import read_table, write_table

open_log(snakemake)
roles = Request(**snakemake.params.step["request"]).roles
ranking = score_edges(read_edges(snakemake.input.edges), read_reference(snakemake.input.reference), **roles)
write_table(
    roc_table(ranking).assign(method=read_table(snakemake.input.notes)["method"][0]), snakemake.output[0]
)
