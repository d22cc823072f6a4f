import pandas as pd
from adapter import open_log, verify_public

from stablegrn.studies.beyond.dream4 import crossing_edges, score_challenge
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
files, design, challenges = snakemake.input, snakemake.params.design, snakemake.params.challenges
scores = [
    score_challenge(name, files[its["table"]], files[its["gold"]], name.startswith("Time"), **design)
    for name, its in challenges.items()
]
write_table(pd.concat(scores), snakemake.output.scores)
series = [files[its["table"]] for name, its in challenges.items() if name.startswith("Time")]
write_table(crossing_edges(series, design["seed"]), snakemake.output.crossing)
