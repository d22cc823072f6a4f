"""From expression tables to an edge table, in one call.

What was decided is logged under "stablegrn" at INFO, and every change to the data at WARNING.
"""

import inspect
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from numbers import Integral
from typing import Any, ParamSpec

import pandas as pd
from threadpoolctl import threadpool_limits

from stablegrn.analysis.edge_table import edge_table, further_tables
from stablegrn.analysis.programmes import Programmes
from stablegrn.analysis.request import MAX_STABILITY
from stablegrn.analysis.resample import subsample_stability
from stablegrn.errors import InputError, counted
from stablegrn.methods.fit import FDR_LEVEL
from stablegrn.methods.registry import DEFAULT_METHOD, fit_network, method_named, takes_courses
from stablegrn.methods.run import Run
from stablegrn.prepare.covariates import aligned
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.regressions import dynamic_problem, static_problem
from stablegrn.prepare.table import Genes

log = logging.getLogger(__name__)

USUAL_STABILITY, USUAL_UP_TO_PAIRS = 20, 100_000

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Result:
    """All that a fit found."""

    edges: pd.DataFrame
    diagnostics: dict[str, float | str]
    regulators: Sequence[str]  # those that were fitted; `edges` need not list every pair
    targets: Sequence[str]
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)  # further tables, by name


def fit_static(
    table: pd.DataFrame,
    regulators: Genes = None,
    targets: Genes = None,
    method: str | None = None,
    seed: int = 0,
    covariates: pd.DataFrame | None = None,
    stability: int | None = 0,
    threads: int | None = None,
    transform: str = "auto",
    progress: bool = False,
    *,
    method_options: Mapping[str, Any] | None = None,
    top: int | None = None,
    independent: bool = False,
    prior: pd.DataFrame | None = None,
    perturbed: pd.Series | None = None,
    samples: pd.DataFrame | None = None,
) -> Result:
    """Fit independent samples. The edge table's `attrs` hold the `method` and its `diagnostics`.

    Args:
        table: samples x genes.
        regulators, targets: the genes that may be each; all of them by default.
        method: a name from the registry; `bayes` by default.
        seed: the source of every random draw.
        covariates: samples x columns to adjust for, numbers or categories, matched by the index.
        stability: the number of subsamples on which to refit, for the `stability` column. None means
            20 for a network of up to 100,000 pairs, and 0 for a larger one.
        threads: all available cores by default. The result does not depend on it.
        transform: "auto" takes logs of counts and intensities; or "counts", "log" or "none".
        progress: show a bar during long work.
        method_options: the method's own keywords, such as `common` for awte.
        top: keep only so many of the most variable targets.
        independent: fit the samples though they look like a time course.
        prior: known edges, as the columns regulator and target, and perhaps sign and weight.
        perturbed: for each sample, the genes that were silenced or overexpressed, such as "TP53, MYC".
        samples: a sheet, matched by the index, to find the columns that each programme follows.
    """
    more: dict[str, Any] = {"top": top, "independent": independent, "prior": prior, "perturbed": perturbed}
    build = partial(static_problem, table, regulators, targets, covariates, transform, **more)
    sheet = None if samples is None else aligned(samples, table.index).set_axis(table.index)
    return fit_problem(build, method, method_options, seed, stability, threads, progress, sheet)


def fit_dynamic(
    series: pd.DataFrame | Sequence[pd.DataFrame],
    regulators: Genes = None,
    targets: Genes = None,
    method: str | None = None,
    seed: int = 0,
    covariates: pd.DataFrame | Sequence[pd.DataFrame] | None = None,
    stability: int | None = 0,
    threads: int | None = None,
    transform: str = "auto",
    progress: bool = False,
    *,
    method_options: Mapping[str, Any] | None = None,
    top: int | None = None,
    prior: pd.DataFrame | None = None,
    perturbed: pd.Series | Sequence[pd.Series] | None = None,
) -> Result:
    """Fit one or more time series, each of times x genes with time as its index.

    The steps may be uneven, replicates share a time, and a steady state's time is NaN. `covariates` and
    `perturbed` have one item for each table. The other arguments are those of `fit_static`.
    """
    tables = list(series) if isinstance(series, list | tuple) else [series]
    about = covariates if covariates is None or isinstance(covariates, list | tuple) else [covariates]
    labels = perturbed if perturbed is None or isinstance(series, list | tuple) else [perturbed]
    more: dict[str, Any] = {"top": top, "prior": prior, "perturbed": labels, "kinetic": takes_courses(method)}
    build = partial(dynamic_problem, tables, regulators, targets, about, transform, **more)
    return fit_problem(build, method, method_options, seed, stability, threads, progress)


def _edges_of(fit: Callable[Arguments, Result], name: str) -> Callable[Arguments, pd.DataFrame]:
    """Make a function with the same arguments and help that returns the edge table alone."""

    @wraps(fit)
    def infer(*values: Arguments.args, **named: Arguments.kwargs) -> pd.DataFrame:
        return fit(*values, **named).edges

    infer.__name__ = infer.__qualname__ = name
    infer.__doc__ = f"Return the edge table of `{fit.__name__}`.\n\n{inspect.getdoc(fit)}"
    vars(infer)["__signature__"] = inspect.signature(fit).replace(return_annotation=pd.DataFrame)
    return infer


infer_static = _edges_of(fit_static, "infer_static")
infer_dynamic = _edges_of(fit_dynamic, "infer_dynamic")


def _run(method: str | None, seed: int, stability: int | None, threads: int | None, progress: bool) -> Run:
    if method is not None:
        method_named(method)
    if stability not in (None, 0) and not (
        isinstance(stability, Integral) and 2 <= stability <= MAX_STABILITY
    ):
        raise InputError(
            f"stability is {stability!r}. Give the number of subsamples, from 2 to {MAX_STABILITY:,}, or 0."
        )
    if not isinstance(seed, Integral):
        raise InputError(f"seed is {seed!r}. It must be a whole number.")
    if threads is None:
        threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not isinstance(threads, Integral) or threads < 1:
        raise InputError(f"threads is {threads!r}. It must be 1 or more.")
    return Run(int(seed), int(threads), progress)


def _affordable_stability(problem: Problem) -> int:
    if len(problem.regulators) * len(problem.targets) <= USUAL_UP_TO_PAIRS and len(problem.x) >= 10:
        log.info(f"Stability is over {USUAL_STABILITY} subsamples.")
        return USUAL_STABILITY
    log.warning(
        "No stability was computed, for too many pairs or too few samples. Set `stability` to ask for it."
    )
    return 0


def fit_problem(
    build: Callable[[], Problem],
    method: str | None,
    method_options: Mapping[str, Any] | None,
    seed: int,
    stability: int | None,
    threads: int | None,
    progress: bool,
    sheet: pd.DataFrame | None = None,
) -> Result:
    """Check the settings, and only then build the problem and fit it. The `sheet` explains programmes."""
    run, options = _run(method, seed, stability, threads, progress), method_options or {}
    # A threaded BLAS adds up in an order that depends on the core count. SciPy's own copy must be loaded
    # before the limit is set.
    import scipy.linalg  # noqa: F401

    with threadpool_limits(1):
        problem, method = build(), method or DEFAULT_METHOD
        log.info(
            f"Fitting {counted(len(problem.targets), 'target')} on "
            f"{counted(len(problem.regulators), 'regulator')} over "
            f"{counted(len(problem.x), 'step' if problem.lagged else 'sample')} with {method}."
        )
        fit = fit_network(problem, method, run, **options)
        for note in fit.notes:
            log.warning(note)
        count = _affordable_stability(problem) if stability is None else stability
        shares = subsample_stability(problem, method, run, count, **options) if count else None
        edges, tables = edge_table(problem, fit, shares), further_tables(problem, fit)
        if fit.factors is not None and fit.factors.size:
            programmes = Programmes.of(problem, fit.factors)
            edges["programme"] = programmes.explaining(edges)
            tables |= programmes.tables(sheet)
            log.info(programmes.summary())
    edges.attrs.update(method=method, diagnostics=fit.diagnostics)
    log.info(
        f"Selected {counted(int(edges['selected'].sum()), 'edge')} at q <= {FDR_LEVEL}, "
        f"of {len(edges):,} listed."
    )
    return Result(edges, fit.diagnostics, problem.regulators, problem.targets, tables)
