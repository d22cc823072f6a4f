import pandas as pd
from adapter import batch, open_log

from stablegrn.studies.beyond.scenarios import SCENARIOS, run_scenario
from stablegrn.tables import write_table

open_log(snakemake)
runs = [run_scenario(name, batch(snakemake), snakemake.params.seed) for name in SCENARIOS]
write_table(pd.concat(runs), snakemake.output[0])
