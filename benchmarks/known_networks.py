"""Data sets with known edges, and the tasks that the accuracy run makes of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn import inspect
from stablegrn.seeds import generator

UNEVEN_TIMES = [0, 50, 100, 200, 350, 500, 550, 600, 700, 850, 1000]
BLOCKS, FOLDS = 20, 5


@dataclass(frozen=True)
class Task:
    """What every method is given, and the reference that none is. Matrices are genes x regulators."""

    name: str
    table: pd.DataFrame  # samples x genes, in genome order if there is one
    regulators: list[str]
    reference: pd.DataFrame  # regulator, target, sign
    sheet: pd.DataFrame  # any of series, time, knockout and otherwise_perturbed
    all_pairs: bool = False  # every pair is a candidate, as in DREAM3 and DREAM4
    prior: np.ndarray | None = None  # signs
    hidden: np.ndarray | None = None  # the genes whose regulators the prior leaves out

    @cached_property
    def signs(self):
        return self.matrix(self.reference, "sign")

    @cached_property
    def in_reference(self):
        return self.table.columns.isin([*self.reference["regulator"], *self.reference["target"]])

    @cached_property
    def candidates(self):
        pairs = np.outer(self.in_reference, pd.Index(self.regulators).isin(self.reference["regulator"]))
        others = self.table.columns.to_numpy()[:, None] != np.array(self.regulators)
        return (pairs | self.all_pairs) & others

    def matrix(self, edges, column):
        rows = self.table.columns.get_indexer(edges["target"])
        columns = pd.Index(self.regulators).get_indexer(edges["regulator"])
        inside = (rows >= 0) & (columns >= 0)
        matrix = np.zeros((self.table.shape[1], len(self.regulators)))
        matrix[rows[inside], columns[inside]] = edges[column].to_numpy(float)[inside]
        return matrix

    def with_prior(self, fold):
        """Cut the reference's genes into blocks along the genome, and hide every fifth from the prior.

        Genes hidden at random would be given away by the others of their operons.
        """
        block = (np.cumsum(self.in_reference) - 1) * BLOCKS // self.in_reference.sum()
        hidden = self.in_reference & (block % FOLDS == fold)
        prior = self.signs * ~hidden[:, None]
        return replace(self, name=f"{self.name}, fold {fold + 1}", prior=prior, hidden=hidden)

    def with_false_edges(self, seed):
        """Add three false edges to the prior for each true one, evenly over the pairs that it could hold."""
        rng, prior = generator(seed, "false edges"), self.prior.copy()
        free = np.flatnonzero(self.candidates & ~self.hidden[:, None] & (prior == 0))
        signs = prior[prior != 0].repeat(3)
        prior.flat[rng.choice(free, len(signs), replace=False)] = signs
        return replace(self, name=f"{self.name}, prior three-quarters false", prior=prior)

    def with_shuffled_prior(self, seed):
        shown, prior = self.in_reference & ~self.hidden, self.prior.copy()
        prior[shown] = generator(seed, "shuffled prior").permutation(prior[shown])
        return replace(self, name=f"{self.name}, prior shuffled", prior=prior)


def subtilis(data: Path):
    folder = data / "bsubtilis"
    signs = _read(folder / "gold_standard.tsv.gz").rename_axis(index="target", columns="regulator").stack()
    regulators = (folder / "tf_names.tsv").read_text().replace('"', "").split()
    table = _read(folder / "expression.tsv.gz").sort_index().T
    return _task("B. subtilis", table, regulators, signs[signs != 0].rename("sign").reset_index())


def subtilis_series(data: Path):
    """Its 33 series alone, without the steady states."""
    task, folder = subtilis(data), data / "bsubtilis"
    found = inspect(folder / "expression.tsv.gz", samples=folder / "meta_data.tsv", genes_in="rows")
    sheet = found.samples.dropna(subset="time")  # a sample from which two series branch is in both
    table = task.table.loc[sheet["sample"]].set_axis(sheet.index)
    return _task("B. subtilis series", table, task.regulators, task.reference, sheet[["series", "time"]])


def converted(name, folder: Path, **columns):
    """Read a folder of expression.tsv.gz, regulators.txt, reference.tsv and samples.tsv.

    `columns` says which of the sheet's columns the task takes, and under which name.
    """
    table, sheet = _read(folder / "expression.tsv.gz").T, _read(folder / "samples.tsv")
    sheet = pd.DataFrame({ours: sheet[theirs] for ours, theirs in columns.items()}, table.index)
    regulators = (folder / "regulators.txt").read_text().split()
    return _task(name, table, regulators, _read(folder / "reference.tsv").reset_index(), sheet)


def dream4_multifactorial(data: Path, network):
    table = _dream4_table(data, network, "multifactorial")
    return _dream4(f"DREAM4 multifactorial {network}", data, f"multifactorial_{network}", table)


def dream4_series(data: Path, network, uneven=False, perturbations=False):
    table = _dream4_table(data, network, "timeseries")
    time = table.pop("Time")
    sheet = pd.DataFrame({"time": time, "series": (time == 0).cumsum()})
    name = f"DREAM4 series {network}"
    if uneven:
        name += ", 11 uneven times"
        table, sheet = table[time.isin(UNEVEN_TIMES)], sheet[time.isin(UNEVEN_TIMES)]
    if perturbations:
        name += ", knock-outs and knock-downs"
        for kind, column in [("knockouts", "knockout"), ("knockdowns", "otherwise_perturbed")]:
            table = pd.concat([table, _dream4_table(data, network, kind)], ignore_index=True)
            sheet = pd.concat([sheet, pd.DataFrame({"series": 0, column: table.columns})], ignore_index=True)
    return _dream4(name, data, network, table, sheet)


def _dream4(name, data, gold, table, sheet=None):
    path = data / f"dream4/DREAM4_GoldStandard_InSilico_Size100_{gold}.tsv"
    reference = pd.read_csv(path, sep="\t", names=["regulator", "target", "sign"]).query("sign != 0")
    return replace(_task(name, table, list(table), reference, sheet), all_pairs=True)


def _dream4_table(data, network, kind):
    return pd.read_csv(data / f"dream4/insilico_size100_{network}_{kind}.tsv", sep="\t")


def _task(name, table, regulators, reference, sheet=None):
    """Some peers take no gaps or flat genes, so no method gets any. An edge without a sign activates."""
    table = table.loc[:, table.std() > 0]
    table = table.fillna(table.median()) if table.isna().to_numpy().any() else table
    reference = reference.reindex(columns=["regulator", "target", "sign"]).replace({"sign": {0: 1}})
    regulators = [gene for gene in dict.fromkeys(regulators) if gene in table]
    sheet = pd.DataFrame(index=table.index) if sheet is None else sheet
    return Task(name, table, regulators, reference.fillna({"sign": 1}), sheet)


def _read(path):
    return pd.read_csv(path, sep="\t", index_col=0, keep_default_na=False, na_values=[""])
