# The user's own data sets: what is asked of each. workflow/entries.py lists their figures.

from stablegrn.analysis.request import (
    FURTHER_TABLES,
    CompareRequest,
    NetworkRequest,
    Reading,
    RegulatorsRequest,
)

ENTRY = f"{OUT}/datasets/{{name}}"


wildcard_constraints:
    name=one_of(ENTRIES),


# The one job that parses the entry's files. A fault in the sheet or the reference stops it, before any fit.
rule entry_read:
    input:
        unpack(ENTRIES.inputs(Reading, PUBLIC)),
        format=FORMAT,
    output:
        parsed=f"{ENTRY}/.parsed.pickle",
        inspection=f"{ENTRY}/inspection.txt",
    log:
        f"{LOGS}/entry_read/{{name}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=6000, minutes=30),
    params:
        request=ENTRIES.request(Reading),
        expected=lambda wildcards: PUBLIC.expected(f"datasets/{wildcards.name}"),
        stamps=ENTRIES.stamps(Reading),
        code=code("entry_read"),
    script:
        "../../scripts/entry_read.py"


# With `jobs`, one job learns what the targets share, and the parts go on from there.
rule entry_plan:
    input:
        unpack(ENTRIES.inputs(NetworkRequest, PUBLIC)),
        **rules.entry_read.output,
    output:
        temp(f"{ENTRY}/.parts/plan.pickle"),
    log:
        f"{LOGS}/entry_plan/{{name}}.log",
    conda:
        ENV
    threads: 8
    resources:
        **needs(memory_mb=6000, minutes=60),
    params:
        request=ENTRIES.request(NetworkRequest),
        stamps=ENTRIES.stamps(NetworkRequest),
        code=lambda wildcards: code("entry_plan", methods=ENTRIES[wildcards.name].methods),
    script:
        "../../scripts/entry_plan.py"


rule entry_part:
    input:
        plan=rules.entry_plan.output[0],
    output:
        temp(f"{ENTRY}/.parts/{{number}}-of-{{jobs}}.pickle"),
    log:
        f"{LOGS}/entry_part/{{name}}.{{number}}-of-{{jobs}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=6000, minutes=120),
    script:
        "../../scripts/entry_part.py"


rule entry_network:
    input:
        unpack(ENTRIES.inputs(NetworkRequest, PUBLIC)),
        unpack(ENTRIES.parts(*rules.entry_plan.output, *rules.entry_part.output)),
        **rules.entry_read.output,
    output:
        **{name: f"{ENTRY}/{name}.tsv" for name in FURTHER_TABLES},
        edges=f"{ENTRY}/edges.tsv",
        selected=f"{ENTRY}/selected_edges.tsv",
        graphml=f"{ENTRY}/network.graphml",
        gmt=f"{ENTRY}/regulons.gmt",
        notes=f"{ENTRY}/notes.tsv",
        genes=f"{ENTRY}/fitted_genes.tsv",
    log:
        f"{LOGS}/entry_network/{{name}}.log",
    conda:
        ENV
    threads: 8
    resources:
        **needs(memory_mb=6000, minutes=240),
    params:
        request=ENTRIES.request(NetworkRequest),
        stamps=ENTRIES.stamps(NetworkRequest),
        code=lambda wildcards: code("entry_network", methods=ENTRIES[wildcards.name].methods),
    script:
        "../../scripts/entry_network.py"


rule entry_profiles:
    input:
        **rules.entry_read.output,
        edges=rules.entry_network.output.edges,
    output:
        f"{ENTRY}/profile_values.tsv",
    log:
        f"{LOGS}/entry_profiles/{{name}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=6000, minutes=10),
    params:
        request=ENTRIES.request(Reading),
        code=lambda wildcards: code("entry_profiles"),
    script:
        "../../scripts/entry_profiles.py"


rule entry_regulators:
    input:
        unpack(ENTRIES.inputs(RegulatorsRequest, PUBLIC)),
        **rules.entry_read.output,
    output:
        regulators=f"{ENTRY}/regulators.tsv",
        activities=f"{ENTRY}/activities.tsv",
        known_targets=f"{ENTRY}/known_targets.tsv",
        notes=f"{ENTRY}/regulator_notes.tsv",
    log:
        f"{LOGS}/entry_regulators/{{name}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=4000, minutes=10),
    params:
        request=ENTRIES.request(RegulatorsRequest),
        stamps=ENTRIES.stamps(RegulatorsRequest),
        code=lambda wildcards: code("entry_regulators"),
    script:
        "../../scripts/entry_regulators.py"


rule entry_groups:
    input:
        **rules.entry_read.output,
    output:
        f"{ENTRY}/changes.tsv",
    log:
        f"{LOGS}/entry_groups/{{name}}.log",
    conda:
        ENV
    threads: 8
    resources:
        **needs(memory_mb=6000, minutes=120),
    params:
        request=ENTRIES.request(CompareRequest),
        code=lambda wildcards: code("entry_groups", methods=ENTRIES[wildcards.name].methods),
    script:
        "../../scripts/entry_groups.py"


rule entry_survival:
    input:
        **rules.entry_read.output,
        edges=lambda wildcards: (
            []
            if "genes" in ENTRIES[wildcards.name].settings["survival"]
            else rules.entry_network.output.edges
        ),
    output:
        f"{ENTRY}/survival_curves.tsv",
    log:
        f"{LOGS}/entry_survival/{{name}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=15),
    params:
        request=ENTRIES.request(Reading),
        survival=ENTRIES.setting("survival"),
        groups=ENTRIES.setting("groups"),
        test=dict(config["survival"], seed=SEED),
        code=code("entry_survival"),
    script:
        "../../scripts/entry_survival.py"


rule entry_roc:
    input:
        reference=ENTRIES.setting("reference"),
        edges=rules.entry_network.output.edges,
        notes=rules.entry_network.output.notes,
        genes=rules.entry_network.output.genes,
    output:
        f"{ENTRY}/roc_curve.tsv",
    log:
        f"{LOGS}/entry_roc/{{name}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=10),
    params:
        stamps=lambda wildcards: stamps([ENTRIES[wildcards.name].settings["reference"]]),
        code=code("entry_roc"),
    script:
        "../../scripts/entry_roc.py"
