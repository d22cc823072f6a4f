"""From expression tables to an edge table, in one call.

What was decided is logged under "stablegrn" at INFO, and every change to the data at WARNING.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from typing import Any, ParamSpec

import pandas as pd

from stablegrn.analysis.plan import Plan, Result
from stablegrn.methods.registry import takes_courses
from stablegrn.prepare.covariates import aligned
from stablegrn.prepare.regressions import dynamic_problem, static_problem
from stablegrn.prepare.table import Genes

Arguments = ParamSpec("Arguments")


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
        progress: show how far long work has come, on standard error.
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
    return Plan.of(build, method, method_options, seed, stability, threads, progress, sheet).result()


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
    return Plan.of(build, method, method_options, seed, stability, threads, progress).result()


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
