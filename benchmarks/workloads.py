"""The problems that the benchmarks fit, and the form of their tables."""

import sys
from pathlib import Path

from stablegrn.prepare.problem import Problem
from stablegrn.seeds import generator
from stablegrn.studies.fang.simulator import simulate_noise
from stablegrn.studies.rajapakse.simulator import draw_network, simulate_series
from stablegrn.studies.rajapakse.whitfield import choose_panel, read_clones, read_genes

HELA_FILES = ["filt0.9Data.txt", "witfildCommG50.txt", "CellCycleGeneList_1134.txt"]


def names(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def scale_free(seed, genes, times):
    rng = generator(seed, "benchmark", genes, times)
    return Problem.from_series([simulate_series(rng, draw_network(rng, genes), times)], names("g", genes))


def noise(seed, samples, run):
    """One run of the noise simulation. The runs take the study's noise levels in turn."""
    data = simulate_noise(generator(seed, "benchmark", samples, run), samples, [0.5, 1, 2, 4][run % 4])
    return Problem(data.x, data.y, names("x", data.x.shape[1]), names("y", data.y.shape[1]))


def static(seed, samples, regulators, targets):
    rng = generator(seed, "benchmark", samples, regulators, targets)
    x, y = rng.standard_normal((samples, regulators)), rng.standard_normal((samples, targets))
    y += x[:, :1]
    return Problem(x, y, names("x", regulators), names("y", targets))


def has_hela(data: Path):
    found = all((data / name).exists() for name in HELA_FILES)
    if not found:
        print(f"HeLa is not run: {data} lacks one of {', '.join(HELA_FILES)}.\n")
    return found


def hela(data: Path, which):
    """`which` is "panel", "genes" or "clones"."""
    table, symbols, periodic = (data / name for name in HELA_FILES)
    frame = read_clones(table) if which == "clones" else read_genes(table, symbols)
    frame = choose_panel(frame, periodic) if which == "panel" else frame
    return Problem.from_series([frame.to_numpy()], list(frame.columns))


def megabytes(usage):
    """Peak memory, from a process's resource usage."""
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(title, *columns):
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")
