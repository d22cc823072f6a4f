from pathlib import Path

import yaml
from adapter import open_log

from stablegrn.atomic import whole_file
from stablegrn.report.page import render_report
from stablegrn.report.provenance import checksums, usage, versions
from stablegrn.tables import read_table

open_log(snakemake)
params = snakemake.params
folder = Path(params.run["config"]["results"]).expanduser()
provenance = {
    "Versions": versions(snakemake=params.run["snakemake"]),
    "Data": checksums(snakemake.input.data),
    "Run times of the jobs in this folder": usage(folder / "logs"),
}
claims = read_table(snakemake.input.claims) if snakemake.input.claims else None
settings = yaml.safe_dump(params.run["config"], sort_keys=False, default_flow_style=None, allow_unicode=True)
with whole_file(snakemake.output[0]) as path:
    path.write_text(
        render_report(folder, params.sections, claims, params.not_run, settings, provenance), "utf-8"
    )
