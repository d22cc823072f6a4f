from adapter import open_log, verify_public

from stablegrn.analysis.groups import fit_groups
from stablegrn.analysis.request import Request
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
step = snakemake.params.step
write_table(
    fit_groups(Request(**step.pop("request")), threads=snakemake.threads, **step), snakemake.output[0]
)
