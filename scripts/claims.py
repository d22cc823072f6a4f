from importlib import import_module

import pandas as pd
from adapter import open_log

from stablegrn.studies.verdict import judge
from stablegrn.tables import read_table, write_table

open_log(snakemake)
verdicts = []
for one in snakemake.params.evidence:
    claims = import_module(f"stablegrn.studies.{one['module']}").CLAIMS
    tables = {name: read_table(paths) for name, paths in one["tables"].items()} if one["at_hand"] else None
    verdicts.append(judge(claims, tables, one["data"], one["substitute"]))
write_table(pd.concat(verdicts), snakemake.output[0])
