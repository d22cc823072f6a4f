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
    input:
        format=FORMAT,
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
        code=lambda wildcards: code(
            "scale_free_fit", methods=SCALE_FREE_FITS[wildcards.experiment]["methods"]
        ),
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
    localrule: True
    conda:
        ENV
    params:
        by=["genes", "hubs", "network", "times", "method"],
        code=code("network_summary"),
    script:
        "../../scripts/network_summary.py"


# The paper's cells are 50 genes, and 30 points at 10 and 100 genes; another grid shows its nearest.
SIZES = SCALE_FREE["genes"]
HISTOGRAM_CELLS = dict(
    rajapakse_fig2=dict(genes=[min(SIZES, key=lambda genes: abs(genes - 50))]),
    rajapakse_fig3=dict(
        genes=[min(SIZES), max(SIZES)], times=[min(SCALE_FREE["times"], key=lambda times: abs(times - 30))]
    ),
)
SCALE_FREE_ITEMS = [
    Table(
        "scale_free/rajapakse_table1",
        "scale_free/paper/networks.tsv",
        "studies.rajapakse.scale_free:describe_networks",
    ),
    Table(
        "scale_free/rajapakse_table2",
        "scale_free/paper/summary.tsv",
        "studies.summary:side_by_side",
        options=dict(
            by=["genes", "times", "method"],
            measures=["tp", "fp", "fn", "precision", "recall", "f_measure", "stability", "edges"],
        ),
    ),
    Figure(
        "scale_free/rajapakse_fig1",
        "scale_free/paper/summary.tsv",
        "studies.rajapakse.figures:by_time_points",
        rows=dict(method=SPARSE_METHODS, measure=["f_measure", "stability", "edges"]),
    ),
    *(
        Figure(
            f"scale_free/{name}",
            "scale_free/paper/edge_stability.tsv",
            "studies.rajapakse.figures:stability_histograms",
            rows=dict(cells, method=SPARSE_METHODS),
            options=dict(panels=["genes", "times"], heading="{} genes, {} time points"),
        )
        for name, cells in HISTOGRAM_CELLS.items()
    ),
]
SCALE_FREE_EVIDENCE = [
    Evidence(
        "rajapakse.scale_free_claims",
        "Scale-free simulation",
        {name: path.format(experiment="paper") for name, path in rules.scale_free_summary.output.items()},
    )
]
