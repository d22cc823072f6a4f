"""A small generated data set with a known network, for trying the command."""

from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.atomic import whole_file
from stablegrn.errors import InputError
from stablegrn.seeds import generator

FACTORS = [f"TF{number}" for number in range(1, 6)]
TARGETS = [f"GENE{number:02}" for number in range(1, 21)]
SAMPLES, SERIES, TIME_POINTS = 120, 3, 20

ABOUT = """Generated data: the genes, samples and patients here do not exist.

expression.tsv   genes x samples, on a log scale, with a batch effect
samples.tsv      each sample's batch, group, years of follow-up and death
time_series.tsv  three series of the same genes, in which factors act one step later
regulators.txt   the five factors
reference.tsv    the network from which both tables were drawn, with its signs

stablegrn static expression.tsv --regulators regulators.txt -o edges.tsv \\
    --samples samples.tsv --covariates batch
stablegrn dynamic time_series.tsv -o lagged.tsv
stablegrn score edges.tsv reference.tsv
"""


def write_example(folder: Path) -> list[str]:
    """Write the example's files, and return their names. A file with other content is never replaced."""
    texts = {name: text.encode() for name, text in _texts().items()}
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Choose a folder.")
    for name, text in texts.items():
        if (folder / name).exists() and (folder / name).read_bytes() != text:
            raise InputError(f"{folder / name} exists and would be overwritten. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        with whole_file(folder / name) as scratch:
            scratch.write_bytes(text)
    return list(texts)


def _texts() -> dict[str, str]:
    random = generator(0, "example")
    effects = _effects(random)
    expression, samples = _cohort(effects, random)
    factor, target = np.nonzero(effects)
    reference = pd.DataFrame(
        {"target": np.array(TARGETS)[target], "sign": np.sign(effects[factor, target]).astype(int)},
        pd.Index(np.array(FACTORS)[factor], name="regulator"),
    )
    tables = {
        "expression.tsv": expression.T.rename_axis("gene"),
        "samples.tsv": samples,
        "time_series.tsv": pd.concat([_series(effects, random) for _ in range(SERIES)]),
        "reference.tsv": reference,
    }
    texts = {
        name: table.to_csv(sep="\t", float_format="%.3f", lineterminator="\n")
        for name, table in tables.items()
    }
    return texts | {"regulators.txt": "\n".join(FACTORS) + "\n", "README.txt": ABOUT}


def _effects(random: np.random.Generator) -> Floats:
    """Return factors x targets: one or two factors for each target, a third of them repressing."""
    effects = np.zeros((len(FACTORS), len(TARGETS)))
    for target in range(len(TARGETS)):
        for factor in random.choice(len(FACTORS), random.integers(1, 3), replace=False):
            effects[factor, target] = random.uniform(0.3, 1) * random.choice([1, 1, -1])
    return effects


def _cohort(effects: Floats, random: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
    batch, tumour = np.arange(SAMPLES) % 2, np.arange(SAMPLES) >= SAMPLES // 2
    factors = random.normal(size=(SAMPLES, len(FACTORS)))
    factors[tumour, 0] += 1
    values = np.hstack([factors, factors @ effects + random.normal(size=(SAMPLES, len(TARGETS)))])
    values += 8 + np.outer(batch, random.normal(0, 0.5, values.shape[1]))
    death, leaving = random.exponential(8 * np.exp(-0.7 * factors[:, 0])), random.uniform(2, 12, SAMPLES)
    names = pd.Index([f"S{number:03}" for number in range(1, SAMPLES + 1)], name="sample")
    samples = {
        "batch": np.where(batch, "B", "A"),
        "group": np.where(tumour, "high grade", "low grade"),
        "years": np.minimum(death, leaving),
        "dead": (death <= leaving).astype(int),
    }
    return pd.DataFrame(values, names, FACTORS + TARGETS), pd.DataFrame(samples, names)


def _series(effects: Floats, random: np.random.Generator) -> pd.DataFrame:
    values = random.normal(size=(TIME_POINTS, len(FACTORS) + len(TARGETS)))
    for time in range(1, TIME_POINTS):
        values[time] += 0.3 * values[time - 1]
        values[time, len(FACTORS) :] += values[time - 1, : len(FACTORS)] @ effects
    return pd.DataFrame(8 + values, pd.Index(2 * np.arange(TIME_POINTS), name="time"), FACTORS + TARGETS)
