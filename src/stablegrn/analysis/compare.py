"""Which edges differ between groups of samples. The model and the table are in docs/compare.md."""

import logging
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from stablegrn.analysis.groups import check_group_sizes, group_labels
from stablegrn.analysis.plan import Plan
from stablegrn.analysis.request import CompareRequest
from stablegrn.arrays import Bools, Floats
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.samples import sheet_columns
from stablegrn.methods.changes.model import Comparison
from stablegrn.methods.fit import FDR_LEVEL, benjamini_hochberg
from stablegrn.methods.run import Run
from stablegrn.prepare.covariates import aligned
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.regressions import static_problem
from stablegrn.prepare.samples import refuse_time_course
from stablegrn.prepare.table import Genes
from stablegrn.tables import PAIR

log = logging.getLogger(__name__)


def compare_groups(
    table: pd.DataFrame,
    groups: pd.Series,
    regulators: Genes = None,
    targets: Genes = None,
    method: str | None = None,
    seed: int = 0,
    covariates: pd.DataFrame | None = None,
    threads: int | None = None,
    transform: str = "auto",
    progress: bool = False,
    *,
    method_options: Mapping[str, Any] | None = None,
    top: int | None = None,
    independent: bool = False,
) -> pd.DataFrame:
    """Return a row for each edge of the network of all samples, and for any other pair that changes.

    `groups` names each sample's group, matched by the index; a sample with none is left out. The other
    arguments are those of `infer_static`.
    """
    table, labels, covariates = _grouped(table, groups, covariates)
    build = cache(
        partial(
            static_problem,
            table,
            regulators,
            targets,
            covariates,
            transform,
            top=top,
            independent=independent,
        )
    )
    edges = Plan.of(build, method, method_options, seed, 0, threads, progress).result().edges
    labels = labels.loc[build().samples]
    check_group_sizes(labels)
    with threadpool_limits(1):
        changes = _changes(build(), labels, edges[edges["selected"]], Run(progress=progress))
    sizes = listed(f"{group} ({size:,} samples)" for group, size in labels.value_counts(sort=False).items())
    log.info(
        f"Found {counted(int(changes['selected'].sum()), 'change')} at q <= {FDR_LEVEL} between {sizes}."
    )
    return changes


def compare_request(
    request: CompareRequest, threads: int | None = None, progress: bool = False
) -> pd.DataFrame:
    """Return the table of `compare_groups` for a user's files."""
    if request.groups is None:
        raise InputError("Name the column of the sample sheet that holds the groups, with `groups`.")
    (dataset,) = request.datasets
    if not request.independent:
        refuse_time_course(dataset, [request.groups, *request.covariates])
    return compare_groups(
        dataset.values,
        sheet_columns(dataset.samples, [request.groups])[request.groups],
        *request.roles,
        request.method,
        request.seed,
        request.covariates_of(dataset),
        threads,
        request.transform,
        progress,
        method_options=request.method_options,
        top=request.top,
        independent=True,
    )


def _grouped(
    table: pd.DataFrame, groups: pd.Series, covariates: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame]:
    """Keep the samples that have a group, under distinct names, and make the group their first covariate."""
    if not (isinstance(table, pd.DataFrame) and isinstance(groups, pd.Series)):
        raise InputError(
            "Give a DataFrame of samples x genes, and their groups as a Series with the same index."
        )
    name = str(groups.name or "groups")
    labels = group_labels(aligned(groups.to_frame(name), table.index), name).astype("category")
    check_group_sizes(labels)
    others = table[[]] if covariates is None else aligned(covariates, table.index)
    about = pd.concat([labels, others.drop(columns=name, errors="ignore")], axis=1)
    if table.index.has_duplicates:
        names = [f"{sample} ({number})" for number, sample in enumerate(table.index, start=1)]
        table, about = table.set_axis(names), about.set_axis(names)
    kept = labels.notna().to_numpy()
    return table[kept], about.loc[kept, name], about[kept]


def _changes(problem: Problem, labels: pd.Series, edges: pd.DataFrame, run: Run) -> pd.DataFrame:
    comparison, groups = Comparison(problem, labels.cat.codes.to_numpy(np.int64)), labels.cat.categories
    place = {gene: index for index, gene in enumerate(problem.regulators)}
    known: dict[str, list[int]] = {target: [] for target in problem.targets}
    for regulator, target in edges[PAIR].itertuples(index=False):
        known[target].append(place[regulator])

    def rows(target: int) -> list[list[Any]]:
        gene = problem.targets[target]
        return [
            [
                *(problem.regulators[regulator], gene, groups[one.group], groups[one.baseline]),
                *(one.slope[one.group] - one.slope[one.baseline], one.low, one.high, one.p_value),
                *(regulator in known[gene], *one.slope, *one.error),
            ]
            for regulator, one in comparison.changes(target, known[gene]).items()
        ]

    columns = [*PAIR, "group", "baseline", "difference", "low", "high", "p_value", "in_network"]
    columns += [f"{what}_{group}" for what in ("coefficient", "standard_error") for group in groups]
    found = run.map(rows, range(len(problem.targets)), "Comparing groups")
    changes = pd.DataFrame([row for some in found for row in some], columns=columns)
    changes = changes.astype(dict.fromkeys(columns[4:], float) | {"in_network": bool})
    p_value, in_network = changes["p_value"].to_numpy(), changes["in_network"].to_numpy()
    q_value = _q_values(p_value, in_network, int(np.count_nonzero(~problem.self_pairs)))
    changes.insert(8, "q_value", q_value)
    changes.insert(9, "selected", q_value <= FDR_LEVEL)
    listed_rows = changes[changes["in_network"] | changes["selected"]]
    return listed_rows.sort_values(["q_value", "p_value"], kind="stable", ignore_index=True)


def _q_values(p_value: Floats, in_network: Bools, pairs: int) -> Floats:
    """Weighted Benjamini-Hochberg over all pairs, with half the weight on the network's edges.

    A pair that the search passed over counts with a p-value of 1.
    """
    sizes = np.array([pairs - in_network.sum(), in_network.sum()])
    weighted = p_value * np.count_nonzero(sizes) * sizes[in_network.astype(int)]
    q_value = benjamini_hochberg(weighted / max(np.count_nonzero(~np.isnan(p_value)), 1))
    return np.clip(q_value, p_value, 1)
