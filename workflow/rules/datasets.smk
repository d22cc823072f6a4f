# What every data set gets, built in or the user's: a network, groups, ROC and survival.


# A data set goes by its folder under the results, so an entry may share its name with a built-in one.
OWN_DATASETS = {f"datasets/{name}": entry for name, entry in (config["datasets"] or {}).items()}
STEPS = {step: {} for step in ["check", "network", "groups", "survival", "roc"]}  # then by data set


wildcard_constraints:
    dataset=r"datasets/\w+|lymphoma/\w+|hela|dream4",


# A fault in the sample sheet or the reference stops an entry before its long fit.
rule entry_check:
    input:
        unpack(lambda wildcards: step_inputs("check", wildcards.dataset)),
    output:
        touch(f"{OUT}/{{dataset}}/.checked"),
    log:
        f"{LOGS}/entry_check/{{dataset}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=10),
    params:
        step=lambda wildcards: STEPS["check"][wildcards.dataset],
        sources=lambda wildcards: step_sources(wildcards.dataset),
    script:
        "../../scripts/entry_check.py"


rule entry_network:
    input:
        unpack(lambda wildcards: step_inputs("network", wildcards.dataset)),
        checked=ancient(rules.entry_check.output[0]),
    output:
        edges=f"{OUT}/{{dataset}}/edges.tsv",
        selected=f"{OUT}/{{dataset}}/selected_edges.tsv",
        graphml=f"{OUT}/{{dataset}}/network.graphml",
        notes=f"{OUT}/{{dataset}}/notes.tsv",
    log:
        f"{LOGS}/entry_network/{{dataset}}.log",
    wildcard_constraints:
        dataset=one_of(OWN_DATASETS),
    conda:
        ENV
    threads: 8
    resources:
        **needs(memory_mb=6000, minutes=240),
    params:
        step=lambda wildcards: STEPS["network"][wildcards.dataset],
        sources=lambda wildcards: step_sources(wildcards.dataset),
        files=lambda wildcards: stamps("network", wildcards.dataset),
        code=code("entry_network"),
    script:
        "../../scripts/entry_network.py"


rule entry_groups:
    input:
        unpack(lambda wildcards: step_inputs("groups", wildcards.dataset)),
    output:
        f"{OUT}/{{dataset}}/group_edges.tsv",
    log:
        f"{LOGS}/entry_groups/{{dataset}}.log",
    conda:
        ENV
    threads: lambda wildcards: 8 if wildcards.dataset in OWN_DATASETS else 1
    resources:
        **needs(memory_mb=6000, minutes=120),
    params:
        step=lambda wildcards: STEPS["groups"][wildcards.dataset],
        sources=lambda wildcards: step_sources(wildcards.dataset),
        files=lambda wildcards: stamps("groups", wildcards.dataset),
        code=code("entry_groups"),
    script:
        "../../scripts/entry_groups.py"


rule entry_survival:
    input:
        unpack(lambda wildcards: step_inputs("survival", wildcards.dataset)),
        edges=lambda wildcards: (
            [] if STEPS["survival"][wildcards.dataset]["genes"] else rules.entry_network.output.edges
        ),
    output:
        f"{OUT}/{{dataset}}/survival_curves.tsv",
    log:
        f"{LOGS}/entry_survival/{{dataset}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=15),
    params:
        step=lambda wildcards: STEPS["survival"][wildcards.dataset],
        sources=lambda wildcards: step_sources(wildcards.dataset),
        files=lambda wildcards: stamps("survival", wildcards.dataset),
        code=code("entry_survival"),
    script:
        "../../scripts/entry_survival.py"


rule entry_roc:
    input:
        unpack(lambda wildcards: step_inputs("roc", wildcards.dataset)),
        edges=rules.entry_network.output.edges,
        notes=rules.entry_network.output.notes,
    output:
        f"{OUT}/{{dataset}}/roc_curve.tsv",
    log:
        f"{LOGS}/entry_roc/{{dataset}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=10),
    params:
        step=lambda wildcards: STEPS["roc"][wildcards.dataset],
        files=lambda wildcards: stamps("roc", wildcards.dataset),
        code=code("entry_roc"),
    script:
        "../../scripts/entry_roc.py"


for folder, entry in OWN_DATASETS.items():
    network, SOURCES[folder] = entry_request(NetworkRequest, entry, DATA, seed=SEED)
    request = asdict(entry_request(Reading, entry, DATA)[0])
    add_own = partial(
        add_item, targets=[own_target(folder), "datasets"], needs=folder, data=Path(folder).name
    )

    STEPS["check"][folder] = dict(
        request=request, **{key: entry.get(key) for key in ["groups", "survival", "reference"]}
    )
    STEPS["network"][folder] = dict(request=asdict(network))
    add_own(f"{folder}/notes")
    add_own(f"{folder}/network", draw="figures.network:draw_network", table=f"{folder}/selected_edges.tsv")
    add_own(f"{folder}/selected_edges")
    if "groups" in entry:
        STEPS["groups"][folder] = dict(request=dict(asdict(network), stability=0), column=entry["groups"])
        add_own(
            f"{folder}/groups", draw="figures.cohort:group_coefficients", table=f"{folder}/group_edges.tsv"
        )
    if "survival" in entry:
        STEPS["survival"][folder] = dict(
            {"genes": None, **entry["survival"], **config["survival"]},
            request=request,
            groups=entry.get("groups"),
            seed=SEED,
        )
        add_own(
            f"{folder}/survival",
            draw="figures.cohort:survival_curves",
            table=f"{folder}/survival_curves.tsv",
            unit=entry["survival"]["time"],
        )
    if "reference" in entry:
        STEPS["roc"][folder] = dict(request=request, reference=entry["reference"])
        add_own(f"{folder}/roc", draw="figures.cohort:roc_curves", table=f"{folder}/roc_curve.tsv")
