import pandas as pd
from adapter import open_log

from stablegrn.studies.rajapakse.hela_networks import hub_table
from stablegrn.tables import read_table, write_table

open_log(snakemake)
genes = list(read_table(snakemake.input.panel).set_index("time"))
hubs = [
    hub_table(genes, read_table(snakemake.input[method]).query("test == 'printed'")).assign(method=method)
    for method in snakemake.params.methods
]
write_table(pd.concat(hubs).sort_values("named_hub", ascending=False, kind="stable"), snakemake.output[0])
