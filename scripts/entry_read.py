from adapter import keep_notes, open_log, save, verify_public

from stablegrn.analysis.groups import check_group_sizes, group_labels
from stablegrn.analysis.inspection import inspect_tables
from stablegrn.analysis.request import Reading
from stablegrn.analysis.signature import follow_up
from stablegrn.atomic import whole_file
from stablegrn.expression.reference import read_reference
from stablegrn.settings import in_entry

open_log(snakemake)
verify_public(snakemake)
notes = keep_notes()
request = Reading(**snakemake.params.request)
sheet = request.datasets[0].samples
save(({"roles": request.roles, "datasets": request.datasets}, notes), snakemake.output.parsed)

# These come from the config and not from params, so that changing one refits no network.
entry = snakemake.config["datasets"][snakemake.wildcards.name]
if "reference" in entry:
    read_reference(entry["reference"])
if "groups" in entry:
    check_group_sizes(group_labels(sheet, entry["groups"]))
if "survival" in entry:
    follow_up(sheet, entry["survival"]["time"], entry["survival"]["event"])
with whole_file(snakemake.output.inspection) as path:
    path.write_text(in_entry("".join(f"{one}\n" for one in inspect_tables(request))), encoding="utf-8")
