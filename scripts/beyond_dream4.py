import pandas as pd
from adapter import open_log, verify_public

from stablegrn.studies.beyond.dream4 import score_challenge
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
files = list(snakemake.input.public)
scores = [
    score_challenge(name, table, gold, name.startswith("Time"), **snakemake.params.design)
    for name, table, gold in zip(snakemake.params.names, files[::2], files[1::2], strict=True)
]
write_table(pd.concat(scores), snakemake.output[0])
