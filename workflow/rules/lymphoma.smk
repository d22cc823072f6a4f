# The germinal-centre network in two lymphoma cohorts.

REGULATORS = ["BCL6", "SPIB", "BACH2", "IRF8", "POU2F2"]
TARGETS = ["CDKN1A", "MYC", "TP53", "BCL2", "NFKB1", "IRF4", "PRDM1", "AICDA", "CDKN1B", "ATR"]
MOTIF = dict(regulators=["SPIB", "BACH2", "POU2F2"], targets=["IRF4", "AICDA"])
APPENDIX_TABLES = [f"fang_tableA{number}" for number in range(1, 6)]
COHORTS = dict(gse60="GSE60", rosenwald="Rosenwald cohort (no POU2F2)")
LYMPHOMA_METHODS = dict(paper=FANG_METHODS, beyond=[*FANG_METHODS, "robust", "bayes"])
COHORT = f"{OUT}/lymphoma/{{cohort}}"
PRINTED = str(HOME / "resources/fang2023_tables.tsv")
REFERENCE = str(HOME / "resources/germinal_center_edges.tsv")


wildcard_constraints:
    cohort=one_of(COHORTS),


rule lymphoma_read:
    input:
        unpack(lambda wildcards: PUBLIC.inputs(f"lymphoma/{wildcards.cohort}")),
        spots=HOME / "resources/rosenwald_spots.tsv",
        format=FORMAT,
    output:
        arrays=f"{COHORT}/arrays.tsv",
        patients=f"{COHORT}/patients.tsv",
        clinical=f"{COHORT}/clinical.tsv",
        notes=f"{COHORT}/notes.tsv",
    log:
        f"{LOGS}/lymphoma_read/{{cohort}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=10),
    params:
        expected=lambda wildcards: PUBLIC.expected(f"lymphoma/{wildcards.cohort}"),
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
        edges=f"{COHORT}/{{methods,paper|beyond}}_edges.tsv",
        roc=f"{COHORT}/{{methods,paper|beyond}}_roc.tsv",
    log:
        f"{LOGS}/lymphoma_fit/{{cohort}}.{{methods}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=5),
    params:
        design=dict(regulators=REGULATORS, targets=TARGETS, seed=SEED),
        methods=lambda wildcards: LYMPHOMA_METHODS[wildcards.methods],
        ranked_by=lambda wildcards: "score" if wildcards.methods == "beyond" else "coefficient",
        code=lambda wildcards: code("lymphoma_fit", methods=LYMPHOMA_METHODS[wildcards.methods]),
    script:
        "../../scripts/lymphoma_fit.py"


rule lymphoma_tables:
    input:
        arrays=rules.lymphoma_read.output.arrays,
        edges=f"{COHORT}/paper_edges.tsv",
        printed=PRINTED,
    output:
        **{name: f"{COHORT}/{name}.tsv" for name in APPENDIX_TABLES},
        normality=f"{COHORT}/normality.tsv",
        common=f"{COHORT}/common_regulator.tsv",
    log:
        f"{LOGS}/lymphoma_tables/{{cohort}}.log",
    localrule: True
    conda:
        ENV
    params:
        genes=dict(regulators=REGULATORS, targets=TARGETS),
        code=code("lymphoma_tables", methods=["awte"]),
    script:
        "../../scripts/lymphoma_tables.py"


rule lymphoma_printed:
    input:
        printed=PRINTED,
        reference=REFERENCE,
        format=FORMAT,
    output:
        edges=f"{OUT}/lymphoma/printed/paper_edges.tsv",
        roc=f"{OUT}/lymphoma/printed/paper_roc.tsv",
    log:
        f"{LOGS}/lymphoma_printed/all.log",
    localrule: True
    conda:
        ENV
    params:
        code=code("lymphoma_printed"),
    script:
        "../../scripts/lymphoma_printed.py"


rule lymphoma_motif:
    input:
        patients=rules.lymphoma_read.output.patients,
        clinical=rules.lymphoma_read.output.clinical,
    output:
        groups=f"{COHORT}/group_edges.tsv",
        survival=f"{COHORT}/survival_curves.tsv",
    log:
        f"{LOGS}/lymphoma_motif/{{cohort}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=15),
    params:
        motif=MOTIF,
        seed=SEED,
        test=config["survival"],
        code=code("lymphoma_motif", methods=["awte"]),
    script:
        "../../scripts/lymphoma_motif.py"


LYMPHOMA_ITEMS = [
    Figure(
        "lymphoma/printed/fang_fig5",
        "lymphoma/printed/paper_roc.tsv",
        "figures.cohort:roc_curves",
        data="from the paper's printed coefficients",
    )
]
LYMPHOMA_EVIDENCE = [
    Evidence(
        "fang.roc_claims",
        "The paper's printed coefficients",
        {name: str(path) for name, path in rules.lymphoma_printed.output.items()},
        substitute=True,
    )
]
for cohort, label in COHORTS.items():
    at = f"lymphoma/{cohort}"
    own = dict(needs=at, data=label)
    LYMPHOMA_ITEMS += [
        Table(f"{at}/notes", **own),
        Figure(f"{at}/fang_fig5", f"{at}/paper_roc.tsv", "figures.cohort:roc_curves", **own),
        *(Table(f"{at}/{name}", **own) for name in [*APPENDIX_TABLES, "common_regulator"]),
        Figure(f"{at}/fang_figA4", f"{at}/normality.tsv", "studies.fang.lymphoma_figures:normality", **own),
        Figure(
            f"{at}/fang_figA5",
            f"{at}/group_edges.tsv",
            "studies.fang.lymphoma_figures:group_coefficients",
            rows=dict(group=["GCB", "ABC"]),
            **own,
        ),
        Figure(
            f"{at}/fang_figA6",
            f"{at}/survival_curves.tsv",
            "studies.fang.lymphoma_figures:survival",
            **own,
        ),
    ]
    tables = dict(
        edges=f"{OUT}/{at}/paper_edges.tsv",
        roc=f"{OUT}/{at}/paper_roc.tsv",
        normality=f"{OUT}/{at}/normality.tsv",
        groups=f"{OUT}/{at}/group_edges.tsv",
        survival=f"{OUT}/{at}/survival_curves.tsv",
        printed=PRINTED,
    )
    LYMPHOMA_EVIDENCE += [
        Evidence(module, label, tables, needs=at, substitute=cohort != "gse60")
        for module in ["fang.roc_claims", "fang.lymphoma_claims"]
    ]
