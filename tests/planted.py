"""Made-up tables whose edges are known."""

import numpy as np
import pandas as pd


def named(values, regulators, index=None):
    """The first columns are the regulators R0, R1 and so on, and the others the targets T0, T1 and so on."""
    genes = [f"R{one}" for one in range(regulators)] + [
        f"T{one}" for one in range(values.shape[1] - regulators)
    ]
    return pd.DataFrame(values, [f"S{row}" for row in range(len(values))] if index is None else index, genes)


def regulators_of(table):
    return [gene for gene in table if gene.startswith("R")]


def regulons(rng, samples=80, regulators=10, size=6, others=80, factors=0):
    """Return a table, its edges and its hidden factors. Each regulator raises `size` targets of its own."""
    values = rng.normal(size=(samples, regulators * (1 + size) + others))
    hidden = rng.normal(size=(samples, factors))
    values += hidden @ rng.normal(size=(factors, values.shape[1]))
    owner = np.repeat(np.arange(regulators), size)
    values[:, regulators : regulators + len(owner)] += values[:, owner]
    return named(values, regulators), {(f"R{one}", f"T{at}") for at, one in enumerate(owner)}, hidden


def selected(edges):
    return set(edges.loc[edges["selected"], ["regulator", "target"]].itertuples(index=False, name=None))


def assert_recovered(edges, truth, found=0.85, false=0.12):
    chosen = selected(edges)
    assert len(chosen & truth) >= found * len(truth), sorted(truth - chosen)
    assert len(chosen - truth) <= max(false * len(chosen), 1), sorted(chosen - truth)
