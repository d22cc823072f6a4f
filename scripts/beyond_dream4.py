import pandas as pd
from adapter import open_log, verify_public

from stablegrn.studies.beyond.dream4 import score_challenge
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
files, design = snakemake.input, snakemake.params.design
scores = [
    score_challenge(name, files[its["table"]], files[its["gold"]], name.startswith("Time"), **design)
    for name, its in snakemake.params.challenges.items()
]
write_table(pd.concat(scores), snakemake.output[0])
