# The scale-free simulation of Rajapakse and Mundra.

SCALE_FREE = config["scale_free"]
SPARSE_METHODS = ["elastic-net", "lasso"]
PRINTED_TEST = dict(test=["printed"])  # the reading behind the figures
# The paper can be read as having its hubs in either direction. The other one serves only the verdicts.
HUBS = dict(
    paper=SCALE_FREE["hubs"], other_hubs="regulators" if SCALE_FREE["hubs"] == "targets" else "targets"
)
HUB_RUNS = dict(paper=SCALE_FREE["runs"], other_hubs=min(SCALE_FREE["runs"], 20))
SCALE_FREE_NETWORKS = {
    **{name: dict(hubs=[hubs], count=1) for name, hubs in HUBS.items()},
    "beyond": dict(hubs=["targets", "regulators"], count=config["beyond"]["networks"]),
}
SCALE_FREE_FITS = {
    **dict.fromkeys(HUBS, dict(methods=["ridge", *SPARSE_METHODS], as_in_paper=True)),
    "beyond": dict(methods=["lasso", "robust", "bayes"], as_in_paper=False),
}
SCALE_FREE_BATCHES = {
    **{name: batches(runs, SCALE_FREE["batch_size"]) for name, runs in HUB_RUNS.items()},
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
        by=lambda wildcards: ["genes", "hubs", "network", "times", "method"]
        + ["test"] * (wildcards.experiment in HUBS),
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
        "studies.rajapakse.networks:describe_networks",
    ),
    Table(
        "scale_free/rajapakse_table2",
        "scale_free/paper/summary.tsv",
        "studies.summary:side_by_side",
        rows=PRINTED_TEST,
        options=dict(
            by=["genes", "times", "method"],
            measures=["tp", "fp", "fn", "precision", "recall", "f_measure", "stability", "edges"],
        ),
    ),
    Figure(
        "scale_free/rajapakse_fig1",
        "scale_free/paper/summary.tsv",
        "studies.rajapakse.figures:by_time_points",
        rows=dict(PRINTED_TEST, method=SPARSE_METHODS, measure=["f_measure", "stability", "edges"]),
    ),
    *(
        Figure(
            f"scale_free/{name}",
            "scale_free/paper/edge_stability.tsv",
            "studies.rajapakse.figures:stability_histograms",
            rows=dict(cells | PRINTED_TEST, method=SPARSE_METHODS),
            options=dict(panels=["genes", "times"], heading="{} genes, {} time points"),
        )
        for name, cells in HISTOGRAM_CELLS.items()
    ),
]
SCALE_FREE_EVIDENCE = [
    Evidence(
        "rajapakse.scale_free_claims",
        "Scale-free simulation",
        {
            "truth": f"{OUT}/scale_free/{experiment}/networks.tsv",
            **{
                name: path.format(experiment=experiment)
                for name, path in rules.scale_free_summary.output.items()
            },
        },
        reading=f"hubs as {hubs}",
        runs=HUB_RUNS[experiment],
    )
    for experiment, hubs in HUBS.items()
    if experiment == "paper" or SCALE_FREE["both_directions"]
]
