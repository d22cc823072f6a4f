# HeLa cell cycle: the significant networks, and those that withstand added noise.

from stablegrn.sources.catalogue import WHOLE_HELA

HELA = config["hela"]
HELA_TABLES = dict(filtered=[source("filt0.9Data.txt"), source("witfildCommG50.txt")], whole=[WHOLE_HELA])
HELA_BATCHES = {
    "elastic-net": batches(HELA["runs"], HELA["batch_size"]),
    "lasso": batches(HELA["runs"], 5 * HELA["batch_size"]),
}
SOURCES["hela"] = [*HELA_TABLES[HELA["source"]], source("CellCycleGeneList_1134.txt")]


rule hela_panel:
    input:
        public=lambda wildcards: public_files("hela"),
        genes=HELA["genes"] if isinstance(HELA["genes"], str) else [],
    output:
        f"{OUT}/hela/panel.tsv",
    log:
        f"{LOGS}/hela_panel/all.log",
    conda:
        ENV
    params:
        sources=[asdict(source) for source in SOURCES["hela"]],
        panel={key: HELA[key] for key in ["source", "panel_size", "genes"]},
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
        code=code("hela_fit"),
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
        code=code("hela_perturb"),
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
    conda:
        ENV
    params:
        snr=max(HELA["snr"]),
        code=code("hela_networks"),
    script:
        "../../scripts/hela_networks.py"


rule hela_tables:
    input:
        panel=rules.hela_panel.output[0],
        fits=expand(rules.hela_fit.output.fit, method=SPARSE_METHODS),
        networks=expand(rules.hela_networks.output.networks, method=SPARSE_METHODS),
    output:
        fits=f"{OUT}/hela/hela_fits.tsv",
        hubs=f"{OUT}/hela/hela_hubs.tsv",
    log:
        f"{LOGS}/hela_tables/all.log",
    conda:
        ENV
    params:
        methods=SPARSE_METHODS,
        code=code("hela_tables"),
    script:
        "../../scripts/hela_tables.py"


for figure, method in dict(rajapakse_fig4="elastic-net", rajapakse_fig5="lasso").items():
    add_item(
        f"hela/{figure}",
        [figure, "hela", "rajapakse"],
        needs="hela",
        draw="studies.rajapakse.figures:significant_and_stable",
        table=f"hela/{method}/networks.tsv",
        runs=HELA["runs"],
        snr=max(HELA["snr"]),
    )

add_item(
    "hela/rajapakse_fig6",
    ["rajapakse_fig6", "hela", "rajapakse"],
    needs="hela",
    draw="studies.rajapakse.figures:stability_histograms",
    table=expand("hela/{method}/edge_stability.tsv", method=SPARSE_METHODS),
    rows=dict(snr=[max(HELA["snr"])]),
    panels=["snr"],
    heading="SNR {:g}",
)
add_item(
    "hela/rajapakse_fig7",
    ["rajapakse_fig7", "hela", "rajapakse"],
    needs="hela",
    draw="studies.rajapakse.figures:by_snr",
    table=expand("hela/{method}/summary.tsv", method=SPARSE_METHODS),
    rows=dict(measure=["f_measure", "stability", "edges"]),
)

for table in ["hela_fits", "hela_hubs"]:
    add_item(f"hela/{table}", ["hela", "rajapakse"], needs="hela")

add_evidence(
    "rajapakse.hela",
    "HeLa, on our own panel: the paper's 91 genes are not published",
    dict(
        rules.hela_tables.output.items(),
        summary=expand(rules.hela_summary.output.summary, method=SPARSE_METHODS),
        stability=f"{OUT}/hela/rajapakse_fig6.tsv",
    ),
    needs="hela",
    substitute=True,
)
