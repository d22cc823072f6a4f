from adapter import open_log, parsed_request

from stablegrn.analysis.request import Reading
from stablegrn.analysis.summary import expression_of, profile_table
from stablegrn.expression.edge_lists import read_edges
from stablegrn.tables import write_table

open_log(snakemake)
expression = expression_of(parsed_request(snakemake, Reading))
write_table(profile_table(read_edges(snakemake.input.edges), expression), snakemake.output[0])
