from adapter import batch, open_log

from stablegrn.studies.rajapakse.hela import perturbed_runs
from stablegrn.tables import read_table, write_table

open_log(snakemake)
repeats = perturbed_runs(
    snakemake.params.seed,
    batch(snakemake),
    read_table(snakemake.input.panel).set_index("time"),
    read_table(snakemake.input.edges),
    read_table(snakemake.input.fit)["residual_sd"].iloc[0],  # that of the printed test
    snakemake.wildcards.method,
    snakemake.params.snr,
)
write_table(repeats.runs, snakemake.output.runs)
write_table(repeats.edges, snakemake.output.edges)
