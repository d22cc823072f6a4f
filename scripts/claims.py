from importlib import import_module

import pandas as pd
from adapter import open_log

from stablegrn.studies.verdict import judge, over_readings
from stablegrn.tables import read_table, write_table

open_log(snakemake)
claims, findings = [], []
for one in snakemake.params.evidence:
    module = import_module(f"stablegrn.studies.{one['module']}")
    tables = {name: read_table(paths) for name, paths in one["tables"].items()} if one["at_hand"] else None
    about = {key: one[key] for key in ("data", "substitute", "reading", "runs")}
    claims.append(judge(module.CLAIMS, tables, **about))
    findings.append(judge(getattr(module, "FINDINGS", []), tables, **about))
write_table(pd.concat(claims), snakemake.output.readings)
write_table(over_readings(pd.concat(claims)), snakemake.output.claims)
write_table(over_readings(pd.concat(findings)), snakemake.output.findings)
