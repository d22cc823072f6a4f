# The germinal-centre network in two lymphoma cohorts. Groups and survival use the rules of datasets.smk.

REGULATORS = ["BCL6", "SPIB", "BACH2", "IRF8", "POU2F2"]
TARGETS = ["CDKN1A", "MYC", "TP53", "BCL2", "NFKB1", "IRF4", "PRDM1", "AICDA", "CDKN1B", "ATR"]
MOTIF = dict(regulators=["SPIB", "BACH2", "POU2F2"], targets=["IRF4", "AICDA"])
APPENDIX_TABLES = [f"fang_tableA{number}" for number in range(1, 6)]
COHORTS = dict(gse60="GSE60", rosenwald="Rosenwald cohort (no POU2F2)")
SOURCES["lymphoma/gse60"] = [geo_source("GSE60"), source("DLBCL.rda")]
SOURCES["lymphoma/rosenwald"] = [
    source("DLBCLgenes.rda"),
    source("DLBCLpatients.rda"),
    source("patients.csv"),
]
PRINTED = str(HOME / "resources/fang2023_tables.tsv")
REFERENCE = str(HOME / "resources/germinal_center_edges.tsv")


wildcard_constraints:
    cohort=one_of(COHORTS),


rule lymphoma_read:
    input:
        public=lambda wildcards: public_files(f"lymphoma/{wildcards.cohort}"),
        spots=HOME / "resources/rosenwald_spots.tsv",
    output:
        arrays=f"{OUT}/lymphoma/{{cohort}}/arrays.tsv",
        patients=f"{OUT}/lymphoma/{{cohort}}/patients.tsv",
        clinical=f"{OUT}/lymphoma/{{cohort}}/clinical.tsv",
        notes=f"{OUT}/lymphoma/{{cohort}}/notes.tsv",
    log:
        f"{LOGS}/lymphoma_read/{{cohort}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=10),
    params:
        sources=lambda wildcards: [asdict(source) for source in SOURCES[f"lymphoma/{wildcards.cohort}"]],
        genes=REGULATORS + TARGETS,
        motif=MOTIF["regulators"] + MOTIF["targets"],
        naming=lambda wildcards: config["lymphoma"] if wildcards.cohort == "gse60" else {},
        code=code("lymphoma_read"),
    script:
        "../../scripts/lymphoma_read.py"


rule lymphoma_fit:
    input:
        arrays=rules.lymphoma_read.output.arrays,
        reference=REFERENCE,
    output:
        edges=f"{OUT}/lymphoma/{{cohort}}/{{methods,paper|beyond}}_edges.tsv",
        roc=f"{OUT}/lymphoma/{{cohort}}/{{methods,paper|beyond}}_roc.tsv",
    log:
        f"{LOGS}/lymphoma_fit/{{cohort}}.{{methods}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=5),
    params:
        design=dict(regulators=REGULATORS, targets=TARGETS, seed=SEED),
        methods=lambda wildcards: FANG_METHODS
        + (["robust", "bayes"] if wildcards.methods == "beyond" else []),
        ranked_by=lambda wildcards: "score" if wildcards.methods == "beyond" else "coefficient",
        code=code("lymphoma_fit"),
    script:
        "../../scripts/lymphoma_fit.py"


rule lymphoma_tables:
    input:
        arrays=rules.lymphoma_read.output.arrays,
        edges=f"{OUT}/lymphoma/{{cohort}}/paper_edges.tsv",
        printed=PRINTED,
    output:
        **{name: f"{OUT}/lymphoma/{{cohort}}/{name}.tsv" for name in APPENDIX_TABLES},
        normality=f"{OUT}/lymphoma/{{cohort}}/normality.tsv",
        common=f"{OUT}/lymphoma/{{cohort}}/common_regulator.tsv",
    log:
        f"{LOGS}/lymphoma_tables/{{cohort}}.log",
    conda:
        ENV
    params:
        genes=dict(regulators=REGULATORS, targets=TARGETS),
        code=code("lymphoma_tables"),
    script:
        "../../scripts/lymphoma_tables.py"


rule lymphoma_printed:
    input:
        printed=PRINTED,
        reference=REFERENCE,
    output:
        edges=f"{OUT}/lymphoma/printed/paper_edges.tsv",
        roc=f"{OUT}/lymphoma/printed/paper_roc.tsv",
    log:
        f"{LOGS}/lymphoma_printed/all.log",
    conda:
        ENV
    params:
        code=code("lymphoma_printed"),
    script:
        "../../scripts/lymphoma_printed.py"


add_item(
    "lymphoma/printed/fang_fig5",
    ["fang_fig5", "lymphoma", "fang"],
    draw="figures.cohort:roc_curves",
    table="lymphoma/printed/paper_roc.tsv",
    data="from the paper's printed coefficients",
)
add_evidence(
    "fang.roc",
    "The paper's printed coefficients",
    dict(rules.lymphoma_printed.output.items()),
    substitute=True,
)

for cohort, label in COHORTS.items():
    folder = f"lymphoma/{cohort}"
    patients = dict(
        tables=[f"{OUT}/{folder}/patients.tsv"],
        genes_in="columns",
        samples=f"{OUT}/{folder}/clinical.tsv",
        transform="none",
        **MOTIF,
    )
    shared = dict(request=patients, seed=SEED)
    STEPS["groups"][folder] = dict(request=dict(patients, method="awte", seed=SEED), column="subtype")
    STEPS["survival"][folder] = dict(
        shared, genes=MOTIF["regulators"], time="years", event="died", groups="subtype", **config["survival"]
    )

    for name, drawing in {
        "notes": {},
        "fang_fig5": dict(draw="figures.cohort:roc_curves", table=f"{folder}/paper_roc.tsv"),
        **dict.fromkeys([*APPENDIX_TABLES, "common_regulator"], {}),
        "fang_figA4": dict(draw="figures.cohort:normality", table=f"{folder}/normality.tsv"),
        "fang_figA5": dict(
            draw="figures.cohort:group_coefficients",
            table=f"{folder}/group_edges.tsv",
            rows=dict(group=["GCB", "ABC"]),
        ),
        "fang_figA6": dict(
            draw="figures.cohort:survival_curves", table=f"{folder}/survival_curves.tsv", unit="years"
        ),
    }.items():
        named = [name] if name.startswith("fang") else []
        add_item(f"{folder}/{name}", [*named, "lymphoma", "fang"], needs=folder, data=label, **drawing)

    tables = dict(
        edges=f"{OUT}/{folder}/paper_edges.tsv",
        roc=f"{OUT}/{folder}/paper_roc.tsv",
        normality=f"{OUT}/{folder}/normality.tsv",
        groups=f"{OUT}/{folder}/group_edges.tsv",
        survival=f"{OUT}/{folder}/survival_curves.tsv",
        printed=PRINTED,
    )
    for claims in ["fang.roc", "fang.lymphoma"]:
        add_evidence(claims, label, tables, needs=folder, substitute=cohort != "gse60")
