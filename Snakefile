# Reproduce two papers on gene networks, and run their methods on your own data.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")


configfile: Path(workflow.basedir, "config.yaml")


# With --directory, that folder's own settings come on top.
if Path("config.yaml").exists() and not Path.cwd().samefile(workflow.basedir):

    configfile: "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/noise.smk"
include: "workflow/rules/lymphoma.smk"
include: "workflow/rules/scale_free.smk"
include: "workflow/rules/hela.smk"
include: "workflow/rules/beyond.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/report.smk"


ENTRIES.protect_inputs(workflow.rules, OUT)


rule all:
    default_target: True
    input:
        lambda wildcards: CONTENTS.files(),
        f"{OUT}/claims.tsv",
        f"{OUT}/report.html",
        FORMAT,


onsuccess:
    PUBLIC.say_what_was_skipped()
