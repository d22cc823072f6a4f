# The public files of each data set, by the name that its rule reads them under, and their download.

from dataclasses import asdict
from datetime import datetime

from stablegrn.sources.catalogue import WHOLE_HELA, geo_source, source
from workflow.public_data import PublicData

HELA_TABLES = dict(
    filtered=dict(table=source("filt0.9Data.txt"), symbols=source("witfildCommG50.txt")),
    whole=dict(table=WHOLE_HELA),
)
DREAM4 = {
    f"{label} {network}": dict(
        table=f"dream4/insilico_size100_{network}_{kind}.tsv",
        gold=f"dream4/DREAM4_GoldStandard_InSilico_Size100_{infix}{network}.tsv",
    )
    for label, kind, infix in [
        ("Time series", "timeseries", ""),
        ("Multifactorial", "multifactorial", "multifactorial_"),
    ]
    for network in [1, 2]
}
SOURCES = {
    **{entry.folder: entry.sources for entry in ENTRIES.values()},
    "lymphoma/gse60": dict(series=geo_source("GSE60"), clinical=source("DLBCL.rda")),
    "lymphoma/rosenwald": dict(
        genes=source("DLBCLgenes.rda"), patients=source("DLBCLpatients.rda"), clinical=source("patients.csv")
    ),
    "hela": dict(HELA_TABLES[config["hela"]["source"]], periodic=source("CellCycleGeneList_1134.txt")),
    "dream4": {name: source(name) for files in DREAM4.values() for name in files.values()},
}
if config["beyond"]["subtilis"]:
    SOURCES["bsubtilis"] = dict(
        table=source("bsubtilis/expression.tsv.gz"),
        gold=source("bsubtilis/gold_standard.tsv.gz"),
        regulators=source("bsubtilis/tf_names.tsv"),
    )
PUBLIC = PublicData(
    SOURCES,
    DATA,
    download=None if config["offline"] else lambda dataset: checkpoints.download.get(dataset=dataset),
    logs=f"{LOGS}/download",
)


# Every result descends from this file. A results folder of another format lacks it, and so is made again
# even where Snakemake's own record is lost.
rule mark_format:
    output:
        touch(FORMAT),
    localrule: True


# It succeeds even if a download fails, so that the verdicts and the report can be made without it.
# Its output is dated, so that the next run tries again.
checkpoint download:
    output:
        touch(f"{LOGS}/download/{{dataset}}.tried-{datetime.now().strftime('%Y%m%d-%H%M%S')}"),
    log:
        f"{LOGS}/download/{{dataset}}.log",
    priority: 1
    localrule: True
    conda:
        ENV
    params:
        sources=lambda wildcards: [asdict(file) for file in PUBLIC.absent(wildcards.dataset)],
        folder=lambda wildcards: DATA,
        download=config["download"],
    script:
        "../../scripts/download.py"
