from adapter import keep_notes, open_log, parsed_request, save

from stablegrn.analysis.network import plan_network
from stablegrn.analysis.request import NetworkRequest

open_log(snakemake)
notes = keep_notes()
plan = plan_network(parsed_request(snakemake, NetworkRequest, notes), snakemake.threads, progress=True)
save((plan, notes), snakemake.output[0])
