"""From a user's tables to the regressions that a method fits."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.genes import find_genes, one_column_each
from stablegrn.expression.names import counted, keyword, listed, tidy
from stablegrn.expression.samples import match_samples
from stablegrn.expression.series import regular_steps, split_series
from stablegrn.expression.times import has_time
from stablegrn.prepare import clean
from stablegrn.prepare.covariates import encode_covariates
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import explained

log = logging.getLogger(__name__)

MIN_ROWS = 8  # samples or steps in time, beyond one for each covariate column
MAX_PAIRS = 100_000_000

Genes = Iterable[str] | None


def static_problem(
    table: pd.DataFrame, regulators: Genes, targets: Genes, covariates: pd.DataFrame | None, transform: str
) -> Problem:
    """Regress each target on the regulators in the same sample."""
    table = one_column_each(_frame(table), "The table")
    roles = _Roles(list(table.columns), regulators, targets)
    _check_rows(len(table), 0, "sample")
    about = None if covariates is None else _aligned(covariates, table.index)
    measured = clean.measured_samples(table)
    table = clean.with_medians(clean.usable_genes(table.loc[measured], transform, roles.genes))
    table = clean.without_twins(table, set(roles.regulators))
    design = _design(None if about is None else about.loc[measured], len(table), "sample")
    table = clean.drop_genes(table, explained(table.to_numpy(), design), "that the covariates explain fully")
    return Problem.of(table.to_numpy(), list(table), *roles.among(table.columns), covariates=design)


def dynamic_problem(
    series: Sequence[pd.DataFrame],
    regulators: Genes,
    targets: Genes,
    covariates: Sequence[pd.DataFrame] | None,
    transform: str,
) -> Problem:
    """Regress each target on the regulators one step earlier in the same series."""
    pieces = _pieces(series, covariates)
    table = _shared_genes([piece.values for piece in pieces])
    roles = _Roles(list(table.columns), regulators, targets)
    measured = clean.measured_samples(table.droplevel(0))
    table = table.loc[measured]
    steps = regular_steps([one.index.get_level_values(1).to_numpy() for _, one in table.groupby(level=0)])
    _check_rows(len(steps), 0, "step")
    table = _interpolated(clean.usable_genes(table, transform, roles.genes))
    about = (
        None if covariates is None else pd.concat([p.samples for p in pieces]).loc[measured].iloc[steps + 1]
    )
    design = _design(about, len(steps), "step")
    for rows in (steps, steps + 1):
        values = table.to_numpy()[rows]
        flat = clean.barely_varies(values) | explained(values, design)
        table = clean.drop_genes(table, flat, "with almost no change to explain")
    table = clean.without_twins(table, set(roles.regulators))
    return Problem.of(table.to_numpy(), list(table), *roles.among(table.columns), steps, covariates=design)


class _Roles:
    """The regulators and targets. They are sorted, so that their order in any file changes nothing."""

    def __init__(self, genes: list[str], regulators: Genes, targets: Genes) -> None:
        self.regulators = sorted(find_genes(regulators, genes, "regulator"))
        self.targets = sorted(find_genes(targets, genes, "target"))
        self.genes = sorted({*self.regulators, *self.targets})

    def among(self, usable: pd.Index) -> tuple[list[str], list[str]]:
        regulators = [gene for gene in self.regulators if gene in usable]
        targets = [gene for gene in self.targets if gene in usable]
        if not regulators or not targets or len({*regulators, *targets}) < 2:
            lost = [gene for gene in self.genes if gene not in usable]
            cause = (
                f" Dropped as constant, mostly zero, identical or too often missing: {listed(lost)}."
                if lost
                else ""
            )
            raise InputError(
                f"No pair of a regulator and another gene is left to test.{cause} Give more genes."
            )
        if len(regulators) * len(targets) > MAX_PAIRS:
            raise InputError(
                f"{len(regulators):,} regulators x {len(targets):,} targets is over the limit of "
                f"{MAX_PAIRS:,} pairs. Narrow them with `regulators` (such as human or mouse) or `targets`."
            )
        return regulators, targets


def _frame(table: object) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"Expected a pandas DataFrame with a column for each gene, not {type(table).__name__}. "
            "read_expression makes one from a file."
        )
    return table


def _check_rows(rows: int, covariates: int, unit: str) -> None:
    if rows < MIN_ROWS + covariates:
        what = counted(rows, unit) + (" from one time point to the next" if unit == "step" else "")
        spent = f", and {covariates} more for these covariates" if covariates else ""
        more = "time points or series" if unit == "step" else "samples"
        raise InputError(
            f"Too few {more}: there are {what}, and a network needs at least {MIN_ROWS}{spent}. Add {more}."
        )


def _aligned(covariates: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    covariates = pd.DataFrame(covariates)
    return covariates if covariates.index.equals(samples) else match_samples(covariates, samples)


def _design(covariates: pd.DataFrame | None, rows: int, unit: str) -> Floats | None:
    encoded = (
        np.empty((rows, 0)) if covariates is None else encode_covariates(covariates).to_numpy(dtype=float)
    )
    _check_rows(rows, encoded.shape[1], unit)
    return np.ascontiguousarray(encoded) if encoded.shape[1] else None


def _pieces(series: Sequence[pd.DataFrame], covariates: Sequence[pd.DataFrame] | None) -> list[Dataset]:
    """Return each series in order of time, with its covariates. A table may itself hold several."""
    if not len(series) or (covariates is not None and len(covariates) != len(series)):
        raise InputError(
            "Give at least one time series and, if there are covariates, one table of them for each."
        )
    pieces = []
    for number, table in enumerate(map(_frame, series)):
        about = table[[]] if covariates is None else _aligned(covariates[number], table.index)
        if clock := [name for name in table.columns if keyword(name) == "time"]:
            table = table.set_index(clock[0])
        if table.index.dtype == object and not any(has_time(tidy(label)) for label in table.index):
            log.warning(f"Series {number + 1} has no times in its index: took its rows as evenly spaced.")
            table = table.reset_index(drop=True)
        table = one_column_each(table, f"Series {number + 1}")
        # Covariates say nothing about time or borders here, whatever they are called.
        numbered = pd.DataFrame({"row": np.arange(len(table))}, table.index)
        for piece in split_series(Dataset(table, numbered)):
            pieces.append(
                Dataset(piece.values, about.iloc[piece.samples["row"]].set_axis(piece.values.index))
            )
    return pieces


def _shared_genes(series: list[pd.DataFrame]) -> pd.DataFrame:
    """Stack the series under an index of series and time."""
    table = pd.concat(series, keys=range(len(series)), join="inner")
    if table.empty:
        raise InputError("The time series have no gene in common. Use the same names in all of them.")
    if partial := sorted({gene for one in series for gene in one.columns} - set(table.columns)):
        log.warning(f"Dropped {counted(len(partial), 'gene')} absent from some series: {listed(partial)}.")
    return table


def _interpolated(table: pd.DataFrame) -> pd.DataFrame:
    """Fill each gap from its neighbours in the same series."""
    if not table.isna().to_numpy().any():
        return table
    filled = [
        one.droplevel(0).interpolate("index", limit_direction="both") for _, one in table.groupby(level=0)
    ]
    whole = pd.concat(filled).set_axis(table.index)
    whole = clean.drop_genes(whole, whole.isna().any().to_numpy(), "missing from a whole series")
    clean.report_gaps(table[whole.columns], "a straight line between the neighbouring time points")
    return whole
