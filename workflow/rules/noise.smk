# The noise simulation of Fang et al., and the same with fair baselines.

NOISE = config["noise"]
FANG_METHODS = ["awte", "ols", "ridge", "lasso"]
NOISE_GRID = dict(
    samples=NOISE["samples"], level=NOISE["levels"], targets=[5], family=["chi-square"], groups=[1]
)
SCALING_GRID = dict(NOISE_GRID, samples=NOISE["scaling_samples"], level=[1])
NOISE_EXPERIMENTS = {
    "paper": dict(grid=NOISE_GRID, methods=FANG_METHODS, intercept=False),
    "intercept": dict(grid=NOISE_GRID, methods=FANG_METHODS, intercept=True),
    "two_groups": dict(grid=dict(NOISE_GRID, groups=[2]), methods=FANG_METHODS, intercept=True),
    "scaling": dict(
        grid=dict(SCALING_GRID, targets=NOISE["scaling_targets"]), methods=["awte"], intercept=True
    ),
    "families": dict(
        grid=dict(SCALING_GRID, family=["log-normal", "uniform"]), methods=["awte"], intercept=True
    ),
    "beyond": dict(grid=NOISE_GRID, methods=["awte", "ols", "lasso", "robust", "bayes"], intercept=True),
}
# The fair baselines are our own experiments, and their gaps are wide, so they need fewer runs.
FAIR_RUNS = min(NOISE["runs"], 200)
# Quicker runs go in larger batches, so that all jobs take about as long.
NOISE_BATCHES = {
    "paper": batches(NOISE["runs"], 2 * NOISE["batch_size"]),
    "intercept": batches(FAIR_RUNS, 2 * NOISE["batch_size"]),
    "two_groups": batches(FAIR_RUNS, 2 * NOISE["batch_size"]),
    "scaling": batches(NOISE["runs"], NOISE["batch_size"]),
    "families": batches(NOISE["runs"], 10 * NOISE["batch_size"]),
    "beyond": batches(config["beyond"]["noise_runs"], 20 * config["beyond"]["batch_size"]),
}


rule noise_fit:
    input:
        format=FORMAT,
    output:
        f"{OUT}/noise/{{experiment}}/batches/{{batch}}.tsv",
    log:
        f"{LOGS}/noise_fit/{{experiment}}.{{batch}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        seed=SEED,
        design=lambda wildcards: NOISE_EXPERIMENTS[wildcards.experiment],
        code=lambda wildcards: code("noise_fit", methods=NOISE_EXPERIMENTS[wildcards.experiment]["methods"]),
    script:
        "../../scripts/noise_fit.py"


rule noise_summary:
    input:
        lambda wildcards: expand(
            rules.noise_fit.output,
            experiment=wildcards.experiment,
            batch=NOISE_BATCHES[wildcards.experiment],
        ),
    output:
        runs=f"{OUT}/noise/{{experiment}}/runs.tsv",
        summary=f"{OUT}/noise/{{experiment}}/summary.tsv",
    log:
        f"{LOGS}/noise_summary/{{experiment}}.log",
    localrule: True
    conda:
        ENV
    params:
        code=code("noise_summary"),
    script:
        "../../scripts/noise_summary.py"


rule noise_run_times:
    input:
        format=FORMAT,
    output:
        f"{OUT}/noise/fang_run_times.tsv",
    log:
        f"{LOGS}/noise_run_times/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        design=dict(seed=SEED, runs=NOISE["runs"], samples=max(NOISE["samples"]), methods=FANG_METHODS),
        code=code("noise_run_times", methods=FANG_METHODS),
    script:
        "../../scripts/noise_run_times.py"


BOX_PLOTS = "studies.fang.figures:box_plots"
NOISE_ITEMS = [
    *(
        Figure(f"noise/{name}", "noise/paper/summary.tsv", BOX_PLOTS, rows=dict(measure=[measure]))
        for name, measure in dict(fang_fig1="iner", fang_fig2="fdr", fang_fig3="distance").items()
    ),
    *(
        Figure(
            f"noise/{name}",
            f"noise/{experiment}/summary.tsv",
            "studies.fang.figures:by_sample_size",
            rows=dict(measure=measures),
            options=dict(measures=measures, lines=lines),
        )
        for name, experiment, lines, measures in [
            ("fang_fig4", "scaling", "targets", ["iner", "iner_per_pair", "pd", "fdr"]),
            ("fang_figA2", "families", "family", ["iner", "iner_per_pair", "pd", "fdr"]),
            ("fang_figA3", "scaling", "targets", ["tested_pd", "tested_fdr"]),
        ]
    ),
    Table("noise/fang_run_times"),
    *(
        Figure(
            f"noise/fair_{experiment}_{measure}",
            f"noise/{experiment}/summary.tsv",
            BOX_PLOTS,
            rows=dict(measure=[measure]),
            target="fair_baselines",
        )
        for experiment in ["intercept", "two_groups"]
        for measure in ["iner", "distance"]
    ),
]
NOISE_RUNS = {name: f"{OUT}/noise/{name}/runs.tsv" for name in ["paper", "intercept", "scaling", "families"]}
NOISE_EVIDENCE = [
    Evidence(module, "Noise simulation", {name: NOISE_RUNS[name] for name in names}, runs=NOISE["runs"])
    for module, names in {
        "fang.box_plot_claims": ["paper", "intercept"],
        "fang.noise_claims": ["scaling", "families"],
    }.items()
]
