# HeLa cell cycle: the significant networks, and those that withstand added noise.

HELA = config["hela"]
# We lack the paper's genes, so our panel is drawn again at random. Those panels serve only the verdicts:
# they get 10 runs, at the two ends of the range of SNR.
DRAWS = range(1, 1 + (0 if HELA["genes"] else HELA["panels"]))
PANELS = {
    "hela": dict(
        reading="your genes" if HELA["genes"] else "most variable periodic genes",
        runs=HELA["runs"],
        snr=HELA["snr"],
    ),
    **{
        f"hela/panels/{draw}": dict(
            reading=f"random {'periodic ' if draw % 2 else ''}genes, draw {draw}",
            runs=min(HELA["runs"], 10),
            snr=sorted({min(HELA["snr"]), max(HELA["snr"])}),
        )
        for draw in DRAWS
    },
}
HELA_BATCH_SIZES = {"elastic-net": HELA["batch_size"], "lasso": 5 * HELA["batch_size"]}
PANEL = f"{OUT}/{{panel}}"


wildcard_constraints:
    panel=one_of(PANELS),
    method=one_of(SPARSE_METHODS),


rule hela_panel:
    input:
        unpack(lambda wildcards: PUBLIC.inputs("hela")),
        format=FORMAT,
    output:
        f"{OUT}/hela/panel.tsv",
    log:
        f"{LOGS}/hela_panel/all.log",
    localrule: True
    conda:
        ENV
    params:
        expected=PUBLIC.expected("hela"),
        panel_size=HELA["panel_size"],
        genes=lambda wildcards: gene_list(HELA["genes"]),
        code=code("hela_panel"),
    script:
        "../../scripts/hela_panel.py"


use rule hela_panel as hela_random_panel with:
    output:
        f"{OUT}/hela/panels/{{draw}}/panel.tsv",
    log:
        f"{LOGS}/hela_random_panel/{{draw}}.log",
    localrule: True
    params:
        seed=SEED,


rule hela_fit:
    input:
        f"{PANEL}/panel.tsv",
    output:
        edges=f"{PANEL}/{{method}}/edges.tsv",
        fit=f"{PANEL}/{{method}}/fit.tsv",
    log:
        f"{LOGS}/hela_fit/{{panel}}.{{method}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=5),
    params:
        code=lambda wildcards: code("hela_fit", methods=[wildcards.method]),
    script:
        "../../scripts/hela_fit.py"


rule hela_perturb:
    input:
        **rules.hela_fit.output,
        panel=f"{PANEL}/panel.tsv",
    output:
        runs=f"{PANEL}/{{method}}/batches/{{batch}}.runs.tsv",
        edges=f"{PANEL}/{{method}}/batches/{{batch}}.edges.tsv",
    log:
        f"{LOGS}/hela_perturb/{{panel}}.{{method}}.{{batch}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        seed=SEED,
        snr=lambda wildcards: PANELS[wildcards.panel]["snr"],
        code=lambda wildcards: code("hela_perturb", methods=[wildcards.method]),
    script:
        "../../scripts/hela_perturb.py"


rule hela_summary:
    input:
        unpack(
            lambda wildcards: {
                name: expand(
                    path,
                    **wildcards,
                    batch=batches(PANELS[wildcards.panel]["runs"], HELA_BATCH_SIZES[wildcards.method]),
                )
                for name, path in rules.hela_perturb.output.items()
            }
        ),
    output:
        runs=f"{PANEL}/{{method}}/runs.tsv",
        summary=f"{PANEL}/{{method}}/summary.tsv",
        stability=f"{PANEL}/{{method}}/edge_stability.tsv",
    log:
        f"{LOGS}/hela_summary/{{panel}}.{{method}}.log",
    localrule: True
    conda:
        ENV
    params:
        by=["snr", "method", "test"],
        code=code("network_summary"),
    script:
        "../../scripts/network_summary.py"


rule hela_networks:
    input:
        edges=rules.hela_fit.output.edges,
        stability=rules.hela_summary.output.stability,
    output:
        networks=f"{PANEL}/{{method}}/networks.tsv",
        significant=f"{PANEL}/{{method}}/significant.graphml",
        stable=f"{PANEL}/{{method}}/stable.graphml",
    log:
        f"{LOGS}/hela_networks/{{panel}}.{{method}}.log",
    localrule: True
    conda:
        ENV
    params:
        snr=max(HELA["snr"]),
        code=code("hela_networks"),
    script:
        "../../scripts/hela_networks.py"


rule hela_hubs:
    input:
        **{method: f"{OUT}/hela/{method}/networks.tsv" for method in SPARSE_METHODS},
        panel=rules.hela_panel.output[0],
    output:
        f"{OUT}/hela/hela_hubs.tsv",
    log:
        f"{LOGS}/hela_hubs/all.log",
    localrule: True
    conda:
        ENV
    params:
        methods=SPARSE_METHODS,
        code=code("hela_hubs"),
    script:
        "../../scripts/hela_hubs.py"


HELA_ITEMS = [
    *(
        Figure(
            f"hela/{name}",
            f"hela/{method}/networks.tsv",
            "studies.rajapakse.figures:significant_and_stable",
            rows=PRINTED_TEST,
            options=dict(runs=HELA["runs"], snr=max(HELA["snr"])),
            needs="hela",
        )
        for name, method in dict(rajapakse_fig4="elastic-net", rajapakse_fig5="lasso").items()
    ),
    Figure(
        "hela/rajapakse_fig6",
        expand("hela/{method}/edge_stability.tsv", method=SPARSE_METHODS),
        "studies.rajapakse.figures:stability_histograms",
        rows=dict(PRINTED_TEST, snr=[max(HELA["snr"])]),
        options=dict(panels=["snr"], heading="SNR {:g}"),
        needs="hela",
    ),
    Figure(
        "hela/rajapakse_fig7",
        expand("hela/{method}/summary.tsv", method=SPARSE_METHODS),
        "studies.rajapakse.figures:by_snr",
        rows=dict(PRINTED_TEST, measure=["f_measure", "stability", "edges"]),
        needs="hela",
    ),
    Table("hela/hela_fits", expand("hela/{method}/fit.tsv", method=SPARSE_METHODS), needs="hela"),
    Table("hela/hela_hubs", needs="hela"),
]
HELA_EVIDENCE = [
    Evidence(
        "rajapakse.hela_claims",
        "HeLa, on our own panels: we could not obtain the 91 genes",
        dict(
            panel=f"{OUT}/{panel}/panel.tsv",
            **{
                name: expand(path, panel=panel, method=SPARSE_METHODS)
                for name, path in dict(
                    fits=rules.hela_fit.output.fit,
                    networks=rules.hela_networks.output.networks,
                    summary=rules.hela_summary.output.summary,
                    stability=rules.hela_summary.output.stability,
                ).items()
            },
        ),
        needs="hela",
        substitute=True,
        reading=design["reading"],
        runs=design["runs"],
    )
    for panel, design in PANELS.items()
]
