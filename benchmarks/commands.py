"""The default method at genome scale: whole commands, from reading the table to writing the edges."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from workloads import megabytes, print_header, print_row

from stablegrn.seeds import generator

FACTORS = 10
COMMAND = Path(sys.executable).with_name("stablegrn")


def report(data, seed, only):
    columns = ["Threads", "Seconds", "Processor seconds", "Peak MB", "Selected", "Converged"]
    print_header("Whole commands with default settings", "Work", *columns)
    with tempfile.TemporaryDirectory() as name:
        folder, ratios = Path(name), []

        def static(*size, counts=False):
            write_table(folder, generator(seed, "command", *size), *size, counts)
            return ["static", folder / "table.csv", "--regulators", folder / "regulators.txt"]

        def row(name, arguments, threads=2):
            seconds, usage, edges, converged = run(folder, [*arguments, "--threads", threads])
            used = f"{usage.ru_utime + usage.ru_stime:.0f}", f"{megabytes(usage):.0f}"
            print_row(name, threads, f"{seconds:.1f}", *used, f"{edges['selected'].sum():,}", converged)
            return seconds, edges

        run(folder, static(40, 100, 10))  # compiles
        # The small ones first: a child's peak memory is never less than its parent's so far.
        for refits in (20, 50):
            if only in (name := f"200 samples x 2,000 genes x 200 regulators, {refits} stability refits"):
                arguments = [*static(200, 2000, 200), "--stability", refits]
                (one, first), (two, second) = (row(name, arguments, threads) for threads in (1, 2))
                same = "the same table" if first.equals(second) else "A DIFFERENT TABLE"
                ratios.append(
                    f"With {refits} refits, two threads are {one / two:.2f} times as fast, with {same}."
                )
        if only in (name := "500 samples x 20,000 genes x 1,600 regulators"):
            row(name, static(500, 20_000, 1600))
        if only in (name := "20,000 cells x 2,000 genes x 200 regulators, counts"):
            row(name, static(20_000, 2000, 200, counts=True))
        if only in (name := "T cells, all expressed genes x all human factors"):
            if (data / "tcell").exists():
                files = [data / "tcell/Count.Matrix.rda", "--samples", data / "tcell/metadata.rda"]
                row(name, ["dynamic", *files, "--regulators", "human", "--data-dir", data])
            else:
                print(f"The T cells are not run: {data} lacks tcell/.")
    print("", *ratios, sep="\n")


def write_table(folder, rng, samples, genes, regulators, counts):
    """Hidden factors act on every gene, and each gene that is no regulator has two regulators."""
    values = rng.standard_normal((samples, genes))
    values += rng.standard_normal((samples, FACTORS)) @ rng.normal(0, FACTORS**-0.5, (FACTORS, genes))
    for sources in rng.integers(regulators, size=(2, genes - regulators)):
        values[:, regulators:] += rng.choice([-0.5, 0.5], len(sources)) * values[:, sources]
    if counts:
        depth, level = rng.normal(0, 0.4, (samples, 1)), rng.standard_normal(genes)
        values = rng.poisson(np.exp(depth + level + values / 2))
    table = pd.DataFrame(values if counts else (values + 8).round(3)).add_prefix("G").add_prefix("S", axis=0)
    table.T.to_csv(folder / "table.csv", index_label="gene")
    (folder / "regulators.txt").write_text("\n".join(table.columns[:regulators]))


def run(folder, arguments):
    """Return the wall seconds, the resources used, the edges, and whether the sampler converged."""
    command, log = [COMMAND, *map(str, arguments), "-o", folder / "edges.tsv"], folder / "log.txt"
    with log.open("w") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=messages, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
    if status:
        sys.exit(log.read_text())
    edges = pd.read_csv(folder / "edges.tsv", sep="\t", low_memory=False)
    return seconds, usage, edges, "no" if "not converged" in log.read_text() else "yes"
