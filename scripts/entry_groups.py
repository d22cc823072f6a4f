from adapter import open_log, parsed_request

from stablegrn.analysis.compare import compare_request
from stablegrn.analysis.request import CompareRequest
from stablegrn.tables import write_table

open_log(snakemake)
request = parsed_request(snakemake, CompareRequest)
write_table(compare_request(request, snakemake.threads, progress=True), snakemake.output[0])
