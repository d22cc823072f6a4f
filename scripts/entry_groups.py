from adapter import open_log, verify_public

from stablegrn.analysis.groups import fit_groups
from stablegrn.analysis.request import NetworkRequest
from stablegrn.tables import write_table

open_log(snakemake)
verify_public(snakemake)
step = snakemake.params.step
write_table(
    fit_groups(NetworkRequest(**step.pop("request")), threads=snakemake.threads, **step), snakemake.output[0]
)
