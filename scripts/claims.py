from importlib import import_module

import pandas as pd
from adapter import open_log

from stablegrn.studies.verdict import judge
from stablegrn.tables import read_table, write_table

open_log(snakemake)
verdicts = []
for entry in snakemake.params.evidence:
    tables = entry["tables"] and {name: read_table(paths) for name, paths in entry["tables"].items()}
    verdicts.append(judge(import_module(entry["module"]).CLAIMS, tables, entry["data"], entry["substitute"]))
write_table(pd.concat(verdicts), snakemake.output[0])
