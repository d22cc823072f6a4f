"""The figures of docs/regulators.md: false calls and power, and the T cells beside decoupler.

    python benchmarks/regulators.py DATA METABRIC DECOUPLER

DATA has dorothea_hs.rda and tcell/; METABRIC has expression.tsv.gz and symbols.tsv; DECOUPLER is an
interpreter that can import decoupler.
"""

import io
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from workloads import print_header, print_row

from stablegrn import rank_regulators, read_dataset, read_prior
from stablegrn.methods.contrast import activity_changes
from stablegrn.methods.fit import benjamini_hochberg
from stablegrn.prepare.activity import LEAST_TARGETS, activities, regulon_matrix
from stablegrn.prepare.table import clean_samples

REGULATORS, GENES, CHANGED, DRAWS = 100, 2000, 10, 40
SWAYS = {  # the standard deviation of each regulator's activity among replicates; a gene's noise is 1
    "Targets independent": lambda rng: np.zeros(REGULATORS),
    "All regulons move together": lambda rng: np.full(REGULATORS, 0.6),
    "Each to its own degree": lambda rng: 0.4 * np.exp(0.7 * rng.normal(size=REGULATORS)),
    "One in ten, strongly": lambda rng: 1.0 * (rng.random(REGULATORS) < 0.1),
}


def simulation():
    print_header("Three against three", "Regulons", "p < 0.05", "Null calls", "Found", "False", "Found by t")
    first = np.arange(6) < 3
    for name, sway in SWAYS.items():
        rows = []
        for seed in range(1000, 1000 + DRAWS):
            rng = np.random.default_rng(seed)
            regulons = np.zeros((GENES, REGULATORS))
            for regulon in regulons.T:
                size = rng.integers(5, 50)
                regulon[rng.choice(GENES, size, replace=False)] = rng.choice([1, 1, 1, -1], size)
            null = (rng.normal(size=(6, REGULATORS)) * sway(rng)) @ regulons.T + rng.normal(size=(6, GENES))
            planted = null + 2 * np.outer(first, regulons[:, :CHANGED].sum(axis=1))
            p_null, p = (
                activity_changes(x, regulons, np.ones(6, bool), first, None).p_value for x in (null, planted)
            )
            by_t = stats.ttest_ind(*np.split(activities(planted, regulons), 2)).pvalue
            idle, calls, plain = (benjamini_hochberg(one) <= 0.05 for one in (p_null, p, by_t))
            rows.append(
                [
                    np.mean(p_null < 0.05),
                    idle.sum(),
                    *map(sum, np.split(calls, [CHANGED])),
                    sum(plain[:CHANGED]),
                ]
            )
        print_row(name, *(f"{mean:.3g}" for mean in np.mean(rows, axis=0)))


def decoupler(python, statistics, prior):
    net = pd.DataFrame({"source": prior["regulator"], "target": prior["target"], "weight": prior["sign"]})
    with tempfile.TemporaryDirectory() as folder:
        statistics.fillna(0).to_csv(f"{folder}/a.csv")
        net.to_csv(f"{folder}/b.csv")
        script = Path(__file__).parent / "peers/with_decoupler.py"
        printed = subprocess.check_output([python, script, f"{folder}/a.csv", f"{folder}/b.csv"])
    return pd.read_csv(io.BytesIO(printed), index_col=[0, 1])


def shuffled(folder, prior, python):
    data = read_dataset(folder / "expression.tsv.gz", symbols=folder / "symbols.tsv").values
    regulons = regulon_matrix(prior, list(data))
    regulons = regulons.loc[:, (regulons != 0).sum() >= LEAST_TARGETS].to_numpy()
    title = f"METABRIC with random labels: calls among {regulons.shape[1]} regulators"
    print_header(title, "Each group", "Draws", "Mean", "Draws with any", "p < 0.05", "decoupler's mean")
    rng, statistics, ours = np.random.default_rng(0), {}, {}
    for each, draws in [(100, 20), (10, 100), (3, 100)]:
        for draw in range(draws):
            values = data.to_numpy()[rng.permutation(len(data))[: 2 * each]]
            first = np.arange(2 * each) < each
            p = activity_changes(values, regulons, np.ones(2 * each, bool), first, None).p_value
            ours.setdefault(each, []).append([np.sum(benjamini_hochberg(p) <= 0.05), np.mean(p < 0.05)])
            statistics[f"{each} {draw}"] = stats.ttest_ind(*np.split(values, 2)).statistic
    theirs = (
        (decoupler(python, pd.DataFrame(statistics, data.columns).T, prior)["q_value"] <= 0.05)
        .groupby(level=0)
        .sum()
    )
    for each, rows in ours.items():
        calls, share = np.transpose(rows)
        other = theirs[theirs.index.str.startswith(f"{each} ")].mean()
        print_row(
            each, len(calls), f"{calls.mean():.2f}", np.sum(calls > 0), f"{share.mean():.3f}", f"{other:.1f}"
        )


def t_cells(folder, prior, python):
    data = read_dataset(folder / "Count.Matrix.rda", samples=folder / "metadata.rda")
    values, sheet = clean_samples(data.values).values, data.samples
    sheet = sheet.assign(group=sheet["Condition"] + sheet["Timepoint"].astype(float).map("{:.0f}".format))
    hours = [6, 24, 48, 72]
    arms = {
        h: [
            values.loc[sheet[sheet["group"] == f"{arm}{h}"].sort_values("Replicates").index]
            for arm in ("act", "ctr")
        ]
        for h in hours
    }
    paired = pd.DataFrame({f"{h} h": stats.ttest_rel(*arms[h]).statistic for h in hours}, values.columns).T
    theirs = decoupler(python, paired.replace([np.inf, -np.inf], 0), prior)
    print_header(
        "T cells: the leading rises, with the other's rank", "Time", "Calls", "Ours", "Calls", "decoupler"
    )
    for h in hours:
        found = rank_regulators(
            values, prior, sheet, f"group:act{h}:ctr{h}", ["Replicates"], transform="none"
        )
        table, other = found.regulators.set_index("regulator"), theirs.loc[f"{h} h"]
        orders = (
            list(table.index[table["change"] > 0]),
            list(other.sort_values("score", ascending=False).index),
        )
        cells = [
            ", ".join(f"{name} ({second.index(name) + 1 if name in second else '-'})" for name in first[:8])
            for first, second in (orders, orders[::-1])
        ]
        print_row(f"{h} h", sum(table["q_value"] <= 0.05), cells[0], sum(other["q_value"] <= 0.05), cells[1])


if __name__ == "__main__":
    logging.disable()
    data, metabric, python = map(Path, sys.argv[1:])
    dorothea = read_prior(data / "dorothea_hs.rda")
    shuffled(metabric, dorothea, python)
    t_cells(data / "tcell", dorothea, python)
    simulation()
