"""`bayes` on a real organism: B. subtilis as measured, and with every true edge broken."""

from pathlib import Path

import pandas as pd

from stablegrn.analysis.infer import infer_static
from stablegrn.expression.read import read_expression
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges
from stablegrn.seeds import generator
from stablegrn.tables import PAIR

SHUFFLES = 3


def score_subtilis(table: Path, gold: Path, regulators: list[str], seed: int) -> pd.DataFrame:
    """Return a row for the real table, and one for each shuffle of the regulators' samples as a block.

    `judged` counts the selected edges from one of the reference's regulators to one of its genes.
    """
    values, reference = read_expression(table), read_reference(gold).query("true")
    regulators = list(values.columns.intersection(regulators))
    edges = infer_static(values, regulators, seed=seed, threads=1, independent=True)
    selected = edges[edges["selected"]]
    genes = {*reference["regulator"], *reference["target"]}
    judged = selected["regulator"].isin(reference["regulator"]) & selected["target"].isin(genes)
    real = {
        "data": "as measured",
        "selected": len(selected),
        "judged": judged.sum(),
        "known": len(selected.merge(reference, on=PAIR)),
        "aupr": score_edges(edges, reference, regulators, values.columns).aupr,
    }
    shuffled = [
        {"data": f"regulators shuffled, {run + 1}", "selected": false_edges(values, regulators, seed, run)}
        for run in range(SHUFFLES)
    ]
    return pd.DataFrame([real, *shuffled]).convert_dtypes()


def false_edges(values: pd.DataFrame, regulators: list[str], seed: int, run: int) -> int:
    """The regulators keep their own structure, as do the other genes, but no edge between the two is true."""
    shuffled = values.copy()
    shuffled[regulators] = generator(seed, "shuffled block", run).permutation(values[regulators].to_numpy())
    targets = list(values.columns.difference(regulators))
    edges = infer_static(shuffled, regulators, targets, seed=seed, threads=1, independent=True)
    return int(edges["selected"].sum())
