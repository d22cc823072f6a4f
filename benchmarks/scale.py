"""Whole networks through the registry: wall time and peak memory, each in a process of its own."""

import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from workloads import has_hela, hela, megabytes, noise, print_header, print_row, scale_free, static

from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run

NOISE_RUNS = 1000
NOISE_METHODS = ["awte", "ols", "ridge", "lasso"]
GROWTH_TARGETS = 16
GROWTH_RUNS = 20


def report(data, seed):
    print_header("Large work", "Work", "Threads", "Seconds", "Peak MB")

    def row(name, threads, work, *arguments):
        seconds, peak = measure(work, *arguments)
        print_row(name, threads, f"{seconds:.1f}", f"{peak:.0f}")
        return seconds

    def network_row(name, threads, make, method):
        return row(name, threads, network, make, method, threads)

    row(f"{NOISE_RUNS:,} runs at n = 3,200: data and four estimators", 1, noise_runs, seed, 3200, NOISE_RUNS)
    wide = partial(static, seed, 1000, 500, 20_000)
    network_row("AWTE, 1,000 samples x 500 regulators x 20,000 targets", 2, wide, "awte")
    if has_hela(data):
        genes = partial(hela, data, "genes")
        one, two = (network_row("Lasso, all named HeLa genes", threads, genes, "lasso") for threads in (1, 2))
        network_row("Lasso, all 4,151 HeLa clones", 2, partial(hela, data, "clones"), "lasso")
        print(f"\nTwo threads against one, on the named genes: {one / two:.2f} times.")
    report_growth(seed)


def report_growth(seed):
    title = f"Growth of a time series: milliseconds a gene (the mean of {GROWTH_TARGETS}), one thread"
    print_header(title, "Genes", "Time points", "Lasso", "Elastic net", "Peak MB")
    for genes, times in [(100, 50), (300, 50), (1000, 50), (100, 150), (100, 500)]:
        make = partial(some_targets, seed, genes, times)
        seconds, peak = zip(
            *(measure(network, make, name, 1) for name in ["lasso", "elastic-net"]), strict=True
        )
        print_row(
            genes,
            times,
            *(f"{1000 * each / GROWTH_TARGETS:.1f}" for each in seconds),
            f"{max(peak):.0f}",
        )

    title = f"Growth of the noise simulation: data and four estimators (the mean of {GROWTH_RUNS} runs)"
    print_header(title, "Samples", "Milliseconds a run", "Peak MB")
    for samples in [3200, 10_000, 32_000]:
        seconds, peak = measure(noise_runs, seed, samples, GROWTH_RUNS)
        print_row(f"{samples:,}", f"{1000 * seconds / GROWTH_RUNS:.0f}", f"{peak:.0f}")


def some_targets(seed, genes, times):
    problem, some = (
        scale_free(seed, genes, times),
        slice(0, genes - genes % GROWTH_TARGETS, genes // GROWTH_TARGETS),
    )
    return replace(problem, y=problem.y[:, some], past=problem.past[:, some], targets=problem.targets[some])


def network(make, method, threads):
    problem = make()
    fit_network(noise(0, 50, 0), method, Run())  # loads the compiled code
    start = time.perf_counter()
    fit_network(problem, method, Run(threads=threads))
    return time.perf_counter() - start


def noise_runs(seed, samples, runs):
    """The paper's comparison, whose baselines have no intercept."""

    def fit_all(problem):
        for method in NOISE_METHODS:
            fit_network(replace(problem, intercept=method == "awte"), method, Run())

    fit_all(noise(0, 50, 0))  # loads the compiled code
    start = time.perf_counter()
    for run in range(runs):
        fit_all(noise(seed, samples, run))
    return time.perf_counter() - start


def measure(work, *arguments):
    """Return the seconds that `work` reports, and its process's peak memory, the interpreter included."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result(), pool.submit(peak_megabytes).result()


def peak_megabytes():
    return megabytes(resource.getrusage(resource.RUSAGE_SELF))
