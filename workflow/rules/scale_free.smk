# The scale-free simulation of Rajapakse and Mundra.

SCALE_FREE = config["scale_free"]
SPARSE_METHODS = ["elastic-net", "lasso"]
SCALE_FREE_NETWORKS = {
    "paper": dict(hubs=[SCALE_FREE["hubs"]], count=1),
    "beyond": dict(hubs=["targets", "regulators"], count=config["beyond"]["networks"]),
}
SCALE_FREE_FITS = {
    "paper": dict(methods=["ridge", *SPARSE_METHODS], self_pairs=True),
    "beyond": dict(methods=["lasso", "robust", "bayes"], self_pairs=False),
}
SCALE_FREE_BATCHES = {
    "paper": batches(SCALE_FREE["runs"], SCALE_FREE["batch_size"]),
    "beyond": batches(config["beyond"]["runs"], config["beyond"]["batch_size"]),
}


rule scale_free_networks:
    output:
        f"{OUT}/scale_free/{{experiment}}/networks.tsv",
    log:
        f"{LOGS}/scale_free_networks/{{experiment}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=500, minutes=5),
    params:
        shared=dict(seed=SEED, sizes=SCALE_FREE["genes"], links=SCALE_FREE["links"]),
        design=lambda wildcards: SCALE_FREE_NETWORKS[wildcards.experiment],
        code=code("scale_free_networks"),
    script:
        "../../scripts/scale_free_networks.py"


rule scale_free_fit:
    input:
        rules.scale_free_networks.output,
    output:
        runs=f"{OUT}/scale_free/{{experiment}}/batches/{{batch}}.runs.tsv",
        edges=f"{OUT}/scale_free/{{experiment}}/batches/{{batch}}.edges.tsv",
    log:
        f"{LOGS}/scale_free_fit/{{experiment}}.{{batch}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        seed=SEED,
        lengths=SCALE_FREE["times"],
        design=lambda wildcards: SCALE_FREE_FITS[wildcards.experiment],
        code=code("scale_free_fit"),
    script:
        "../../scripts/scale_free_fit.py"


rule scale_free_summary:
    input:
        unpack(
            lambda wildcards: {
                name: expand(
                    path, experiment=wildcards.experiment, batch=SCALE_FREE_BATCHES[wildcards.experiment]
                )
                for name, path in rules.scale_free_fit.output.items()
            }
        ),
    output:
        runs=f"{OUT}/scale_free/{{experiment}}/runs.tsv",
        summary=f"{OUT}/scale_free/{{experiment}}/summary.tsv",
        stability=f"{OUT}/scale_free/{{experiment}}/edge_stability.tsv",
    log:
        f"{LOGS}/scale_free_summary/{{experiment}}.log",
    conda:
        ENV
    params:
        by=["genes", "hubs", "network", "times", "method"],
        code=code("network_summary"),
    script:
        "../../scripts/network_summary.py"


rule scale_free_table1:
    input:
        f"{OUT}/scale_free/paper/networks.tsv",
    output:
        f"{OUT}/scale_free/rajapakse_table1.tsv",
    log:
        f"{LOGS}/scale_free_table1/all.log",
    conda:
        ENV
    params:
        code=code("scale_free_table1"),
    script:
        "../../scripts/scale_free_table1.py"


rule scale_free_table2:
    input:
        f"{OUT}/scale_free/paper/summary.tsv",
    output:
        f"{OUT}/scale_free/rajapakse_table2.tsv",
    log:
        f"{LOGS}/scale_free_table2/all.log",
    conda:
        ENV
    params:
        code=code("scale_free_table2"),
    script:
        "../../scripts/scale_free_table2.py"


for table in ["rajapakse_table1", "rajapakse_table2"]:
    add_item(f"scale_free/{table}", [table, "scale_free", "rajapakse"])

add_item(
    "scale_free/rajapakse_fig1",
    ["rajapakse_fig1", "scale_free", "rajapakse"],
    draw="studies.rajapakse.figures:by_time_points",
    table="scale_free/paper/summary.tsv",
    rows=dict(method=SPARSE_METHODS, measure=["f_measure", "stability", "edges"]),
)

# The paper's cells are 50 genes, and 30 points at 10 and 100 genes; another grid shows its nearest.
SIZES = SCALE_FREE["genes"]
for figure, cells in dict(
    rajapakse_fig2=dict(genes=[min(SIZES, key=lambda genes: abs(genes - 50))]),
    rajapakse_fig3=dict(
        genes=[min(SIZES), max(SIZES)], times=[min(SCALE_FREE["times"], key=lambda times: abs(times - 30))]
    ),
).items():
    add_item(
        f"scale_free/{figure}",
        [figure, "scale_free", "rajapakse"],
        draw="studies.rajapakse.figures:stability_histograms",
        table="scale_free/paper/edge_stability.tsv",
        rows=dict(cells, method=SPARSE_METHODS),
        panels=["genes", "times"],
        heading="{} genes, {} time points",
    )

add_evidence(
    "rajapakse.scale_free",
    "Scale-free simulation",
    {name: path.format(experiment="paper") for name, path in rules.scale_free_summary.output.items()},
)
