"""Each method of the accuracy run on one task, on one core. The results are kept in a folder.

A result has `score` (genes x regulators) and `seconds` of processor time, without start-up or reading.
Ours also has `selected`, and its `verdict` on a prior.
"""

import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn import infer_dynamic, infer_static

OURS = "stablegrn"
PERTURBED = ["knockout", "otherwise_perturbed"]


@dataclass(frozen=True)
class Results:
    folder: Path
    interpreters: dict[str, str | None]  # by peer

    def of(self, method, task):
        """Return what the folder has, after running the method if it has nothing. None if it cannot run."""
        path = self.folder / method / (re.sub(r"\W+", "_", task.name) + ".npz")
        if not path.exists():
            if method not in OWN and not self.interpreters[method]:
                return None
            result = OWN[method](task) if method in OWN else peer(method, self.interpreters[method], task)
            path.parent.mkdir(parents=True, exist_ok=True)
            np.savez(path, **result)
        return dict(np.load(path))


def ours(task):
    _load_compiled_code()
    given = {"regulators": task.regulators, "threads": 1}
    if task.prior is not None:
        rows, columns = np.nonzero(task.prior)
        pairs = {"regulator": np.array(task.regulators)[columns], "target": task.table.columns[rows]}
        given["prior"] = pd.DataFrame({**pairs, "sign": task.prior[rows, columns]})
    named = task.sheet.filter(PERTURBED).fillna("")
    labels = named.agg(" ".join, axis=1) if named.size else None
    start = time.process_time()
    if "time" in task.sheet:
        parts = [rows["time"] for _, rows in task.sheet.groupby("series")]
        series = [task.table.loc[times.index].set_axis(times) for times in parts]
        labels = None if labels is None else [labels[times.index].tolist() for times in parts]
        edges = infer_dynamic(series, perturbed=labels, **given)
    else:
        edges = infer_static(task.table, perturbed=labels, independent=True, **given)
    return {
        "seconds": time.process_time() - start,
        "score": task.matrix(edges, "score"),
        "selected": task.matrix(edges, "selected") > 0,
        "verdict": edges.attrs["diagnostics"].get("prior_verdict", ""),
    }


@cache
def _load_compiled_code():
    table = pd.DataFrame(np.random.default_rng(0).standard_normal((20, 60))).add_prefix("G")
    infer_static(table.rename(index="S{}".format), threads=1)
    infer_dynamic(table.iloc[:, :10], threads=1)


def correlation(task):
    start = time.process_time()
    values = task.table.to_numpy()
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    score = np.abs(values.T @ values[:, task.table.columns.get_indexer(task.regulators)]) / len(values)
    return {"score": score, "seconds": time.process_time() - start}


def regulon_size(task):
    return {"score": np.broadcast_to((task.prior != 0).sum(axis=0), task.prior.shape), "seconds": 0.0}


def peer(method, interpreter, task):
    genes = task.table.columns
    silenced = task.sheet.reindex(columns=["knockout"])["knockout"].fillna("").astype(str)
    with tempfile.TemporaryDirectory() as folder:
        np.savez(
            f"{folder}/task.npz",
            values=task.table.to_numpy(),
            genes=genes.to_numpy(str),
            regulators=genes.get_indexer(task.regulators),
            knockouts=[genes.isin(names.split(",")) for names in silenced],
            in_reference=task.in_reference,
            prior=0 if task.prior is None else task.prior,
        )
        script = Path(__file__).parent / f"peers/with_{method.lower()}.py"
        command = [interpreter, script, f"{folder}/task.npz", f"{folder}/result.npz"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return dict(np.load(f"{folder}/result.npz"))


OWN = {OURS: ours, "Correlation": correlation, "Regulon size": regulon_size}
