# HeLa cell cycle: the significant networks, and those that withstand added noise.

HELA = config["hela"]
HELA_BATCHES = {
    "elastic-net": batches(HELA["runs"], HELA["batch_size"]),
    "lasso": batches(HELA["runs"], 5 * HELA["batch_size"]),
}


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


rule hela_fit:
    input:
        rules.hela_panel.output,
    output:
        edges=f"{OUT}/hela/{{method}}/edges.tsv",
        fit=f"{OUT}/hela/{{method}}/fit.tsv",
    log:
        f"{LOGS}/hela_fit/{{method}}.log",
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
        panel=rules.hela_panel.output[0],
    output:
        runs=f"{OUT}/hela/{{method}}/batches/{{batch}}.runs.tsv",
        edges=f"{OUT}/hela/{{method}}/batches/{{batch}}.edges.tsv",
    log:
        f"{LOGS}/hela_perturb/{{method}}.{{batch}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        seed=SEED,
        snr=HELA["snr"],
        code=lambda wildcards: code("hela_perturb", methods=[wildcards.method]),
    script:
        "../../scripts/hela_perturb.py"


rule hela_summary:
    input:
        unpack(
            lambda wildcards: {
                name: expand(path, method=wildcards.method, batch=HELA_BATCHES[wildcards.method])
                for name, path in rules.hela_perturb.output.items()
            }
        ),
    output:
        runs=f"{OUT}/hela/{{method}}/runs.tsv",
        summary=f"{OUT}/hela/{{method}}/summary.tsv",
        stability=f"{OUT}/hela/{{method}}/edge_stability.tsv",
    log:
        f"{LOGS}/hela_summary/{{method}}.log",
    localrule: True
    conda:
        ENV
    params:
        by=["snr", "method"],
        code=code("network_summary"),
    script:
        "../../scripts/network_summary.py"


rule hela_networks:
    input:
        edges=rules.hela_fit.output.edges,
        stability=rules.hela_summary.output.stability,
    output:
        networks=f"{OUT}/hela/{{method}}/networks.tsv",
        significant=f"{OUT}/hela/{{method}}/significant.graphml",
        stable=f"{OUT}/hela/{{method}}/stable.graphml",
    log:
        f"{LOGS}/hela_networks/{{method}}.log",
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
            options=dict(runs=HELA["runs"], snr=max(HELA["snr"])),
            needs="hela",
        )
        for name, method in dict(rajapakse_fig4="elastic-net", rajapakse_fig5="lasso").items()
    ),
    Figure(
        "hela/rajapakse_fig6",
        expand("hela/{method}/edge_stability.tsv", method=SPARSE_METHODS),
        "studies.rajapakse.figures:stability_histograms",
        rows=dict(snr=[max(HELA["snr"])]),
        options=dict(panels=["snr"], heading="SNR {:g}"),
        needs="hela",
    ),
    Figure(
        "hela/rajapakse_fig7",
        expand("hela/{method}/summary.tsv", method=SPARSE_METHODS),
        "studies.rajapakse.figures:by_snr",
        rows=dict(measure=["f_measure", "stability", "edges"]),
        needs="hela",
    ),
    Table("hela/hela_fits", expand("hela/{method}/fit.tsv", method=SPARSE_METHODS), needs="hela"),
    Table("hela/hela_hubs", needs="hela"),
]
HELA_EVIDENCE = [
    Evidence(
        "rajapakse.hela_claims",
        "HeLa, on our own panel: the paper's 91 genes are not published",
        dict(
            fits=f"{OUT}/hela/hela_fits.tsv",
            hubs=f"{OUT}/hela/hela_hubs.tsv",
            summary=expand(rules.hela_summary.output.summary, method=SPARSE_METHODS),
            stability=f"{OUT}/hela/rajapakse_fig6.tsv",
        ),
        needs="hela",
        substitute=True,
    )
]
