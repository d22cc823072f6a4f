from adapter import open_log, parsed_request

from stablegrn.analysis.groups import fit_groups
from stablegrn.analysis.request import NetworkRequest
from stablegrn.tables import write_table

open_log(snakemake)
request = parsed_request(snakemake, NetworkRequest)
write_table(fit_groups(request, snakemake.params.column, snakemake.threads), snakemake.output[0])
