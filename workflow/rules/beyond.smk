# `robust` and `bayes` beside the papers' methods. The simulations use the papers' own rules.

BEYOND = config["beyond"]
DREAM4 = {
    f"{label} {network}": [
        f"dream4/insilico_size100_{network}_{kind}.tsv",
        f"dream4/DREAM4_GoldStandard_InSilico_Size100_{infix}{network}.tsv",
    ]
    for label, kind, infix in [
        ("Time series", "timeseries", ""),
        ("Multifactorial", "multifactorial", "multifactorial_"),
    ]
    for network in [1, 2]
}
SOURCES["dream4"] = [source(name) for files in DREAM4.values() for name in files]


rule beyond_gains:
    input:
        noise=f"{OUT}/noise/beyond/summary.tsv",
        scale_free=f"{OUT}/scale_free/beyond/summary.tsv",
    output:
        gains=f"{OUT}/beyond/beyond_gains.tsv",
        scale_free=f"{OUT}/beyond/scale_free.tsv",
    log:
        f"{LOGS}/beyond_gains/all.log",
    conda:
        ENV
    params:
        code=code("beyond_gains"),
    script:
        "../../scripts/beyond_gains.py"


rule beyond_calibration:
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
        code=code("beyond_calibration"),
    script:
        "../../scripts/beyond_calibration.py"


rule beyond_independent:
    output:
        f"{OUT}/beyond/independent.tsv",
    log:
        f"{LOGS}/beyond_independent/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=10),
    params:
        design=dict(seed=SEED, runs=BEYOND["runs"], methods=["lasso", "bayes"]),
        code=code("beyond_independent"),
    script:
        "../../scripts/beyond_independent.py"


rule beyond_dream4:
    input:
        public=lambda wildcards: public_files("dream4"),
    output:
        f"{OUT}/beyond/dream4.tsv",
    log:
        f"{LOGS}/beyond_dream4/all.log",
    conda:
        ENV
    resources:
        **needs(memory_mb=1000, minutes=5),
    params:
        sources=[asdict(source) for source in SOURCES["dream4"]],
        names=list(DREAM4),
        design=dict(methods=["lasso", "bayes"], seed=SEED),
        code=code("beyond_dream4"),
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
        code=code("beyond_hela"),
    script:
        "../../scripts/beyond_hela.py"


add_beyond = partial(add_item, targets=["beyond"])
add_beyond("beyond/beyond_gains")
add_beyond(
    "beyond/beyond_noise",
    draw="studies.fang.figures:box_plots",
    table="noise/beyond/summary.tsv",
    rows=dict(measure=["iner"]),
)
add_beyond("beyond/beyond_calibration")
for measure in ["f_measure", "stability"]:
    add_beyond(
        f"beyond/beyond_{measure}",
        draw="studies.beyond.figures:both_hub_directions",
        table="beyond/scale_free.tsv",
        rows=dict(measure=[measure]),
    )
add_beyond("beyond/beyond_independent", draw="studies.beyond.figures:false_edges", table="beyond/independent.tsv")
add_beyond("beyond/beyond_dream4", needs="dream4", draw="studies.beyond.figures:dream4", table="beyond/dream4.tsv")
for cohort, label in COHORTS.items():
    add_beyond(
        f"beyond/{cohort}/beyond_roc",
        needs=f"lymphoma/{cohort}",
        data=label,
        draw="figures.cohort:roc_curves",
        table=f"lymphoma/{cohort}/beyond_roc.tsv",
    )
add_beyond("beyond/beyond_hela", needs="hela", draw="figures.network:draw_network", table="beyond/hela_edges.tsv")
add_beyond("beyond/beyond_hela_seeds", needs="hela")
