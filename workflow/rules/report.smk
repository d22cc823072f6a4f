# Draw every listed figure, judge the claims, make the report, and give each item its named target.

import snakemake as engine

TEMPLATE = LIBRARY / "report/page.html"
SECTIONS = {
    "noise": "Noise simulation",
    "lymphoma": "Lymphoma",
    "scale_free": "Scale-free simulation",
    "hela": "HeLa",
    "beyond": "Beyond the papers",
    **{own_target(dataset): f"Data set {Path(dataset).name}" for dataset in OWN_DATASETS},
}


rule draw:
    input:
        lambda wildcards: expand(f"{OUT}/{{table}}", table=ITEMS[wildcards.item].table),
    output:
        png=f"{OUT}/{{item}}.png",
        pdf=f"{OUT}/{{item}}.pdf",
        table=f"{OUT}/{{item}}.tsv",
    log:
        f"{LOGS}/draw/{{item}}.log",
    wildcard_constraints:
        item=one_of(path for path, item in ITEMS.items() if item.draw),
    conda:
        ENV
    params:
        item=lambda wildcards: fields_of(ITEMS[wildcards.item], "title", "draw", "rows", "options"),
        code=lambda wildcards: code("draw", ITEMS[wildcards.item].draw),
    script:
        "../../scripts/draw.py"


rule claims:
    input:
        evidence_files,
    output:
        f"{OUT}/claims.tsv",
    log:
        f"{LOGS}/claims/all.log",
    conda:
        ENV
    params:
        evidence=lambda wildcards: evidence_at_hand(),
        code=code("claims", *(entry["module"] for entry in EVIDENCE)),
    script:
        "../../scripts/claims.py"


rule report:
    input:
        shown=all_items,
        data=lambda wildcards: data_read(items_at_hand()),
        claims=rules.claims.output,
        template=TEMPLATE,
    output:
        f"{OUT}/report.html",
    log:
        f"{LOGS}/report/all.log",
    conda:
        ENV
    params:
        sections=lambda wildcards: sections_of(SECTIONS),
        not_run=lambda wildcards: not_run_messages(),
        run=dict(config=config, snakemake=engine.__version__),
        code=code("report"),
    script:
        "../../scripts/report.py"


use rule report as entry_report with:
    input:
        shown=lambda wildcards: files_of(items_at_hand(own_target(wildcards.dataset))),
        data=lambda wildcards: data_read(items_at_hand(own_target(wildcards.dataset))),
        claims=[],
        template=TEMPLATE,
    output:
        f"{OUT}/{{dataset}}/report.html",
    log:
        f"{LOGS}/entry_report/{{dataset}}.log",
    params:
        sections=lambda wildcards: sections_of({own_target(wildcards.dataset): "Results"}),
        not_run=[],
        run=dict(config=config, snakemake=engine.__version__),
        code=code("report"),


# These take a second or two each, less than a cluster takes to start a job.
localrules:
    claims,
    draw,
    entry_report,
    report,
    beyond_gains,
    hela_networks,
    hela_panel,
    hela_summary,
    hela_tables,
    lymphoma_printed,
    lymphoma_tables,
    noise_summary,
    scale_free_summary,
    scale_free_table1,
    scale_free_table2,


for target in dict.fromkeys(target for item in ITEMS.values() for target in item.targets):

    rule:
        name:
            target
        input:
            target_files(target),
            [
                f"{OUT}/{dataset}/report.html"
                for dataset in OWN_DATASETS
                if target in (own_target(dataset), "datasets")
            ],
