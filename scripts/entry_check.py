from adapter import open_log, verify_public

from stablegrn.analysis.groups import check_group_sizes, group_labels
from stablegrn.analysis.request import Reading
from stablegrn.analysis.signature import follow_up
from stablegrn.expression.reference import read_reference

open_log(snakemake)
verify_public(snakemake)
step = snakemake.params.step
request = Reading(**step["request"])
if step["reference"]:
    read_reference(step["reference"])
if step["groups"]:
    check_group_sizes(group_labels(request.datasets[0].samples, step["groups"]))
if survival := step["survival"]:
    follow_up(request.datasets[0].samples, survival["time"], survival["event"])
