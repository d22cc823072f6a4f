"""A fit from start to finish, in steps that one process or many can carry out."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, NamedTuple

import pandas as pd
from threadpoolctl import threadpool_limits

from stablegrn.analysis.edge_table import edge_table, further_tables
from stablegrn.analysis.programmes import Programmes
from stablegrn.analysis.request import MAX_STABILITY
from stablegrn.analysis.resample import selected_shares, subsample_edges
from stablegrn.arrays import Ints
from stablegrn.errors import InputError, counted
from stablegrn.methods.fit import FDR_LEVEL
from stablegrn.methods.registry import DEFAULT_METHOD, Started, method_named, start_fit
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

log = logging.getLogger(__name__)

USUAL_STABILITY, USUAL_UP_TO_PAIRS = 20, 100_000


@dataclass(frozen=True)
class Result:
    """All that a fit found."""

    edges: pd.DataFrame
    diagnostics: dict[str, float | str]
    regulators: Sequence[str]  # those that were fitted; `edges` need not list every pair
    targets: Sequence[str]
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)  # further tables, by name


class Part(NamedTuple):
    of_fit: Any
    refits: list[Ints]  # the edges that each selects


@dataclass(frozen=True)
class Plan:
    """A fit that has been started. Each part needs its own copy, and the result is the same for any count."""

    problem: Problem
    method: str
    options: Mapping[str, Any]
    run: Run
    started: Started
    refits: int
    sheet: pd.DataFrame | None  # its columns may explain programmes

    @classmethod
    def of(
        cls,
        build: Callable[[], Problem],
        method: str | None = None,
        method_options: Mapping[str, Any] | None = None,
        seed: int = 0,
        stability: int | None = 0,
        threads: int | None = None,
        progress: bool = False,
        sheet: pd.DataFrame | None = None,
    ) -> "Plan":
        """Check the settings, and only then build the problem and start to fit it."""
        run, options = _run(method, seed, stability, threads, progress), method_options or {}
        with _one_blas_thread():
            problem, method = build(), method or DEFAULT_METHOD
            log.info(
                f"Fitting {counted(len(problem.targets), 'target')} on "
                f"{counted(len(problem.regulators), 'regulator')} over "
                f"{counted(len(problem.x), 'step' if problem.lagged else 'sample')} with {method}."
            )
            started = start_fit(problem, method, run, **options)
        refits = _affordable_stability(problem) if stability is None else stability
        return cls(problem, method, options, run, started, refits, sheet)

    def on(self, threads: int) -> "Plan":
        return replace(self, run=replace(self.run, threads=threads))

    def part(self, number: int, count: int) -> Part:
        refits = range(number, self.refits, count)
        with _one_blas_thread():
            return Part(
                self.started.part(self.run, number, count),
                subsample_edges(self.problem, self.method, self.run, refits, **self.options),
            )

    def result(self, parts: Sequence[Part] = ()) -> Result:
        """Join the parts in their order. With none, do all the work here."""
        problem, parts = self.problem, parts or [self.part(0, 1)]
        with _one_blas_thread():
            fit = self.started.finish(self.run, [part.of_fit for part in parts])
            for note in fit.notes:
                log.warning(note)
            refits = [edges for part in parts for edges in part.refits]
            edges = edge_table(problem, fit, selected_shares(problem, refits) if refits else None)
            tables = further_tables(problem, fit)
            if fit.factors is not None and fit.factors.size:
                programmes = Programmes.of(problem, fit.factors)
                edges["programme"] = programmes.explaining(edges)
                tables |= programmes.tables(self.sheet)
                log.info(programmes.summary())
        edges.attrs.update(method=self.method, diagnostics=fit.diagnostics)
        log.info(
            f"Selected {counted(int(edges['selected'].sum()), 'edge')} at q <= {FDR_LEVEL}, "
            f"of {len(edges):,} listed."
        )
        return Result(edges, fit.diagnostics, problem.regulators, problem.targets, tables)


def _one_blas_thread() -> threadpool_limits:
    """A threaded BLAS adds up in an order that depends on the core count."""
    import scipy.linalg  # noqa: F401  # SciPy's own copy must be loaded before the limit is set

    return threadpool_limits(1)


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
