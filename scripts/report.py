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
verdicts = read_table(snakemake.input.claims), read_table(snakemake.input.findings)
settings = yaml.safe_dump(params.run["config"], sort_keys=False, default_flow_style=None, allow_unicode=True)
with whole_file(snakemake.output[0]) as path:
    path.write_text(
        render_report(folder, params.sections, *verdicts, params.not_run, settings, provenance), "utf-8"
    )
