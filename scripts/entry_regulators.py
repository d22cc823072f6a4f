import pandas as pd
from adapter import keep_notes, open_log, parsed_request

from stablegrn.analysis.regulators import find_regulators
from stablegrn.analysis.request import RegulatorsRequest
from stablegrn.report.export import write_edges
from stablegrn.tables import write_table

open_log(snakemake)
notes = keep_notes()
request = parsed_request(snakemake, RegulatorsRequest, notes)
for name, table in find_regulators(request, request.contrast)._asdict().items():
    write_edges(table, snakemake.output[name])
write_table(pd.DataFrame({"note": notes}), snakemake.output.notes)
