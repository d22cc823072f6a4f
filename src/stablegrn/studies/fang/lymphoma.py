"""Fit the germinal-centre network of Fang et al. to a lymphoma cohort."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.methods.fit import FDR_LEVEL, benjamini_hochberg
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem
from stablegrn.tables import PAIR

WITHOUT_INTERCEPT = ("ols", "ridge", "lasso")  # as in the paper


def cohort_edges(
    table: pd.DataFrame, regulators: Sequence[str], targets: Sequence[str], methods: Sequence[str], seed: int
) -> pd.DataFrame:
    """Return a row for each method and each pair of genes that the cohort has, zero coefficients too."""
    return pd.concat(
        _fit(table, regulators, targets, method, seed).assign(method=method) for method in methods
    )


def common_regulator_sensitivity(
    table: pd.DataFrame, regulators: Sequence[str], targets: Sequence[str]
) -> pd.DataFrame:
    """Return AWTE's coefficients with each regulator in turn as the common one."""
    chosen = _fit(table, regulators, targets, "awte", 0).set_index(PAIR)
    complete = [gene for gene in regulators if gene in table and table[gene].notna().all()]
    others = {
        f"with_{gene}": _fit(table, regulators, targets, "awte", 0, common=gene).set_index(PAIR)[
            "coefficient"
        ]
        for gene in complete
    }
    return chosen[["common", "residual_correlation", "coefficient"]].assign(**others).reset_index()


def _fit(
    table: pd.DataFrame,
    regulators: Sequence[str],
    targets: Sequence[str],
    method: str,
    seed: int,
    **options: str,
) -> pd.DataFrame:
    """Fit each pair on the samples that have both genes, beside the regulators that all of those have."""
    pairs = [pair for pair in product(regulators, targets) if set(pair) <= set(table)]
    by_samples: dict[tuple[bool, ...], list[tuple[str, str]]] = {}
    for pair in pairs:
        by_samples.setdefault(tuple(table[list(pair)].notna().all(axis=1)), []).append(pair)
    parts = []
    for samples, own in by_samples.items():
        if not any(samples):
            continue  # the two genes are never on one platform
        part = table[list(samples)].dropna(axis="columns")
        sources, sinks = ([gene for gene in genes if gene in part] for genes in (regulators, targets))
        intercept = method not in WITHOUT_INTERCEPT
        problem = Problem(
            part[sources].to_numpy(), part[sinks].to_numpy(), sources, sinks, intercept=intercept
        )
        fit = fit_network(problem, method, Run(seed), **options)
        p_value = np.full_like(fit.score, np.nan) if fit.p_value is None else fit.p_value
        matrices = {
            "coefficient": fit.coefficient,
            "score": fit.score,
            "p_value": p_value,
            "q_value": fit.q_value,
        }
        index = pd.MultiIndex.from_product([sources, sinks], names=PAIR)
        edges = pd.DataFrame({name: matrix.T.ravel() for name, matrix in matrices.items()}, index).loc[own]
        diagnostics = {name: fit.diagnostics.get(name) for name in ("common", "residual_correlation")}
        parts.append(edges.assign(samples=len(part), **(diagnostics if method == "awte" else {})))
    edges = pd.concat(parts)
    edges = edges.loc[[pair for pair in pairs if pair in edges.index]].reset_index()
    if edges["p_value"].notna().any():
        edges["q_value"] = benjamini_hochberg(edges["p_value"].to_numpy())
    return edges.assign(selected=edges["q_value"] <= FDR_LEVEL)
