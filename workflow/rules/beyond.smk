# `robust` and `bayes` beside the papers' methods. The simulations use the papers' own rules.

BEYOND = config["beyond"]
SCENARIO_RUNS = [
    f"beyond/scenarios/{batch}.tsv" for batch in batches(BEYOND["scenario_runs"], 5 * BEYOND["batch_size"])
]


rule beyond_gains:
    input:
        noise=f"{OUT}/noise/beyond/summary.tsv",
        scale_free=f"{OUT}/scale_free/beyond/summary.tsv",
    output:
        gains=f"{OUT}/beyond/beyond_gains.tsv",
        scale_free=f"{OUT}/beyond/scale_free.tsv",
    log:
        f"{LOGS}/beyond_gains/all.log",
    localrule: True
    conda:
        ENV
    params:
        code=code("beyond_gains"),
    script:
        "../../scripts/beyond_gains.py"


rule beyond_calibration:
    input:
        format=FORMAT,
    output:
        scenarios=f"{OUT}/beyond/calibration.tsv",
        ranges=f"{OUT}/beyond/beyond_calibration.tsv",
    log:
        f"{LOGS}/beyond_calibration/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=500, minutes=10),
    params:
        design=dict(seed=SEED, runs=BEYOND["calibration_runs"]),
        code=code("beyond_calibration", methods=["robust", "ols", "awte"]),
    script:
        "../../scripts/beyond_calibration.py"


rule beyond_scenarios:
    input:
        format=FORMAT,
    output:
        f"{OUT}/beyond/scenarios/{{batch}}.tsv",
    log:
        f"{LOGS}/beyond_scenarios/{{batch}}.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        seed=SEED,
        code=code("beyond_scenarios", methods=["bayes", "ols", "lasso"]),
    script:
        "../../scripts/beyond_scenarios.py"


rule beyond_subtilis:
    input:
        unpack(lambda wildcards: PUBLIC.inputs("bsubtilis")),
        format=FORMAT,
    output:
        f"{OUT}/beyond/beyond_subtilis.tsv",
    log:
        f"{LOGS}/beyond_subtilis/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=2000, minutes=10),
    params:
        expected=lambda wildcards: PUBLIC.expected("bsubtilis"),
        seed=SEED,
        code=code("beyond_subtilis", methods=["bayes"]),
    script:
        "../../scripts/beyond_subtilis.py"


rule beyond_dream4:
    input:
        unpack(lambda wildcards: PUBLIC.inputs("dream4")),
        format=FORMAT,
    output:
        scores=f"{OUT}/beyond/dream4.tsv",
        crossing=f"{OUT}/beyond/beyond_crossing.tsv",
    log:
        f"{LOGS}/beyond_dream4/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=5),
    params:
        expected=PUBLIC.expected("dream4"),
        challenges=DREAM4,
        design=dict(methods=["lasso", "bayes"], seed=SEED),
        code=code("beyond_dream4", methods=["lasso", "bayes"]),
    script:
        "../../scripts/beyond_dream4.py"


rule beyond_hela:
    input:
        rules.hela_panel.output,
    output:
        edges=f"{OUT}/beyond/hela_edges.tsv",
        seeds=f"{OUT}/beyond/beyond_hela_seeds.tsv",
    log:
        f"{LOGS}/beyond_hela/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=5),
    params:
        seed=SEED,
        code=code("beyond_hela", methods=["bayes"]),
    script:
        "../../scripts/beyond_hela.py"


BEYOND_ITEMS = [
    Table("beyond/beyond_gains"),
    Figure("beyond/beyond_noise", "noise/beyond/summary.tsv", BOX_PLOTS, rows=dict(measure=["iner"])),
    Table("beyond/beyond_calibration"),
    *(
        Figure(
            f"beyond/beyond_{measure}",
            "beyond/scale_free.tsv",
            "studies.beyond.figures:both_hub_directions",
            rows=dict(measure=[measure]),
        )
        for measure in ["f_measure", "stability"]
    ),
    Figure("beyond/beyond_nulls", SCENARIO_RUNS, "studies.beyond.figures:false_edges"),
    Table("beyond/beyond_scenarios", SCENARIO_RUNS, "studies.beyond.scenarios:means"),
    Figure("beyond/beyond_dream4", "beyond/dream4.tsv", "studies.beyond.figures:dream4", needs="dream4"),
    Table("beyond/beyond_crossing", needs="dream4"),
    *([Table("beyond/beyond_subtilis", needs="bsubtilis")] if BEYOND["subtilis"] else []),
    *(
        Figure(
            f"beyond/{cohort}/beyond_roc",
            f"lymphoma/{cohort}/beyond_roc.tsv",
            "figures.cohort:roc_curves",
            needs=f"lymphoma/{cohort}",
            data=label,
        )
        for cohort, label in COHORTS.items()
    ),
    Figure("beyond/beyond_hela", "beyond/hela_edges.tsv", "figures.network:draw_network", needs="hela"),
    Table("beyond/beyond_hela_seeds", needs="hela"),
]
