# Make each study's figures and tables, judge the claims, make the reports, and name the targets.

import snakemake as engine

from workflow.contents import Contents

CONTENTS = Contents(
    {
        "Verdicts": [Figure("verdicts", "claims_by_reading.tsv", "studies.verdict_figure:by_reading")],
        "Noise simulation": NOISE_ITEMS,
        "Lymphoma": LYMPHOMA_ITEMS,
        "Scale-free simulation": SCALE_FREE_ITEMS,
        "HeLa": HELA_ITEMS,
        "Beyond the papers": BEYOND_ITEMS,
        **{f"Data set {name}": entry.items for name, entry in ENTRIES.items()},
    },
    OUT,
    PUBLIC,
    own_files={entry.folder: entry.files for entry in ENTRIES.values()},
)
ITEMS = CONTENTS.items
EVIDENCE = [*NOISE_EVIDENCE, *LYMPHOMA_EVIDENCE, *SCALE_FREE_EVIDENCE, *HELA_EVIDENCE]


rule draw:
    input:
        source=lambda wildcards: expand(f"{OUT}/{{table}}", table=ITEMS[wildcards.item].source),
        format=FORMAT,
    output:
        png=f"{OUT}/{{item}}.png",
        pdf=f"{OUT}/{{item}}.pdf",
        table=f"{OUT}/{{item}}.tsv",
    log:
        f"{LOGS}/draw/{{item}}.log",
    wildcard_constraints:
        item=one_of(path for path, item in ITEMS.items() if type(item) is Figure),
    localrule: True
    conda:
        ENV
    params:
        title=lambda wildcards: ITEMS[wildcards.item].words["title"],
        recipe=lambda wildcards: ITEMS[wildcards.item].recipe,
        code=lambda wildcards: code("draw", ITEMS[wildcards.item].recipe["function"]),
    script:
        "../../scripts/draw.py"


rule tabulate:
    input:
        source=lambda wildcards: expand(f"{OUT}/{{table}}", table=ITEMS[wildcards.item].source),
        format=FORMAT,
    output:
        f"{OUT}/{{item}}.tsv",
    log:
        f"{LOGS}/tabulate/{{item}}.log",
    wildcard_constraints:
        item=one_of(path for path, item in ITEMS.items() if type(item) is Table and item.source),
    localrule: True
    conda:
        ENV
    params:
        recipe=lambda wildcards: ITEMS[wildcards.item].recipe,
        code=lambda wildcards: code("tabulate_item", ITEMS[wildcards.item].recipe["function"]),
    script:
        "../../scripts/tabulate_item.py"


rule claims:
    input:
        lambda wildcards: flatten([[*one.tables.values()] for one in EVIDENCE if PUBLIC.at_hand(one.needs)]),
        FORMAT,
    output:
        claims=f"{OUT}/claims.tsv",
        readings=f"{OUT}/claims_by_reading.tsv",
        findings=f"{OUT}/findings.tsv",
    log:
        f"{LOGS}/claims/all.log",
    localrule: True
    conda:
        ENV
    params:
        evidence=lambda wildcards: [dict(vars(one), at_hand=PUBLIC.at_hand(one.needs)) for one in EVIDENCE],
        code=code("claims", *(f"stablegrn.studies.{one.module}" for one in EVIDENCE)),
    script:
        "../../scripts/claims.py"


rule report:
    input:
        shown=lambda wildcards: CONTENTS.files(),
        data=lambda wildcards: CONTENTS.data_files(),
        claims=rules.claims.output.claims,
        findings=rules.claims.output.findings,
        template=LIBRARY / "report/page.html",
    output:
        f"{OUT}/report.html",
    log:
        f"{LOGS}/report/all.log",
    localrule: True
    conda:
        ENV
    params:
        sections=lambda wildcards: CONTENTS.shown(),
        not_run=lambda wildcards: PUBLIC.not_run(),
        run=dict(config=config, snakemake=engine.__version__),
        code=code("report"),
    script:
        "../../scripts/report.py"


rule entry_report:
    input:
        **rules.entry_read.output,
        tables=lambda wildcards: expand(f"{OUT}/{{table}}", table=ENTRIES[wildcards.name].tables),
        notes=lambda wildcards: expand(f"{OUT}/{{table}}", table=ENTRIES[wildcards.name].notes),
        shown=lambda wildcards: CONTENTS.files(f"dataset_{wildcards.name}"),
        data=lambda wildcards: CONTENTS.data_files(f"dataset_{wildcards.name}"),
        template=[LIBRARY / "report/findings.html", LIBRARY / "report/findings.js"],
    output:
        f"{ENTRY}/report.html",
    log:
        f"{LOGS}/entry_report/{{name}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=6000, minutes=15),
    params:
        request=ENTRIES.request(RegulatorsRequest),
        sections=lambda wildcards: CONTENTS.shown(f"dataset_{wildcards.name}"),
        entry=lambda wildcards: ENTRIES[wildcards.name].as_text,
        results=lambda wildcards: OUT,
        snakemake=engine.__version__,
        code=lambda wildcards: code("entry_report"),
    script:
        "../../scripts/entry_report.py"


for target in dict.fromkeys(target for item in ITEMS.values() for target in item.targets):
    reported = [name for name in ENTRIES if target in ("datasets", f"dataset_{name}")]

    rule:
        name:
            target
        input:
            lambda wildcards, target=target: CONTENTS.files(target),
            expand(f"{ENTRY}/report.html", name=reported),
            FORMAT,
