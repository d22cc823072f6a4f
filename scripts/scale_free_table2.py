from adapter import open_log

from stablegrn.studies.summary import side_by_side
from stablegrn.tables import read_table, write_table

open_log(snakemake)
measures = ["tp", "fp", "fn", "precision", "recall", "f_measure", "stability", "edges"]
write_table(
    side_by_side(read_table(snakemake.input), ["genes", "times", "method"], measures), snakemake.output[0]
)
