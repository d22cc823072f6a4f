"""What a fit would use of a table and its sheet. Nothing is fitted."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stablegrn.analysis.request import Reading
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.series import SAMPLE, SERIES, find_schedule
from stablegrn.prepare.covariates import encode_covariates
from stablegrn.prepare.samples import refuse_time_course
from stablegrn.prepare.table import Cleaned, clean_samples

MOST_SHOWN = 60  # names on one line, or series
SCALES = {
    "counts": "counts; each sample divided by its depth, then log2",
    "log": "log2 taken",
    "none": "as given",
}


@dataclass(frozen=True)
class Inspection:
    """Printing it gives the summary."""

    summary: str
    samples: pd.DataFrame  # sample, used, odd, series, time; a shared baseline has a row in each series
    regulators: list[str]
    targets: list[str]
    set_aside: list[str]  # columns and rows of the file
    dropped: dict[str, str]  # genes, each with its reason
    transform: str

    def __str__(self) -> str:
        return self.summary


def inspect(table: str | Path, **options: Any) -> Inspection:
    """Read a file as a fit would. The options are those of `stablegrn inspect`, such as `samples`."""
    (inspection,) = inspect_tables(Reading(tables=[table], time_series=True, **options))
    return inspection


def inspect_tables(request: Reading) -> list[Inspection]:
    return [_inspect(request, *pair) for pair in zip(request.tables, request.datasets, strict=True)]


def _inspect(request: Reading, path: str | Path, dataset: Dataset) -> Inspection:
    cleaned = clean_samples(dataset.values, *request.roles, request.transform, request.top)
    roles, names = cleaned.roles, dataset.values.index
    regulators, targets = (
        [g for g in genes if g in cleaned.values] for genes in (roles.regulators, roles.targets)
    )
    covariates = request.covariates_of(dataset)
    places, design = _series(request, dataset)
    facts = {
        "Table": str(path),
        "Samples": f"{len(cleaned.values):,}: {listed(cleaned.values.index, MOST_SHOWN)}",
        "Left out": listed(names[~cleaned.kept], MOST_SHOWN),
        "Odd samples": listed(cleaned.odd, MOST_SHOWN) or "none",
        "Set aside": listed(dataset.aside, MOST_SHOWN) or "nothing",
        "Genes": f"{dataset.values.shape[1]:,} read; {counted(len(regulators), 'regulator')} and "
        f"{counted(len(targets), 'target')} to fit: {listed(targets, 5)}",
        "Dropped": _dropped(cleaned),
        "Scale": SCALES[cleaned.transform] + _range(cleaned.values),
        "Sheet": listed(filter(None, dataset.samples), MOST_SHOWN),
        "Covariates": "" if covariates is None else listed(encode_covariates(covariates[cleaned.kept])),
        "Series": design,
    }
    summary = "\n".join(
        f"{name:<13}{text}".replace("\n", "\n" + " " * 13) for name, text in facts.items() if text
    )
    samples = pd.DataFrame(
        {"sample": names.map(str), "used": cleaned.kept, "odd": names.map(str).isin(cleaned.odd)}
    )
    samples = (
        samples.merge(places, how="left")
        if names.is_unique
        else samples.reindex(columns=[*samples, "series", "time"])
    )
    return Inspection(
        summary, samples, regulators, targets, list(dataset.aside), roles.dropped, cleaned.transform
    )


def _range(values: pd.DataFrame) -> str:
    return f"; from {values.to_numpy().min():.3g} to {values.to_numpy().max():.3g}" if values.size else ""


def _dropped(cleaned: Cleaned) -> str:
    reasons: dict[str, list[str]] = {}
    for gene in sorted(cleaned.roles.dropped, key=lambda gene: gene not in cleaned.roles.listed):
        reasons.setdefault(cleaned.roles.dropped[gene].partition(" to ")[0], []).append(gene)
    return "\n".join(
        f"{counted(len(genes), 'gene')} {why}: {listed(genes)}" for why, genes in reasons.items()
    )


def _series(request: Reading, dataset: Dataset) -> tuple[pd.DataFrame, str]:
    """Return each sample's series and time, and those in words, or why there are none."""
    places = pd.DataFrame({"sample": [], "series": [], "time": []}).astype({"sample": str, "series": str})
    asked = request.even_steps or request.time_column or request.series_columns
    try:
        if not asked and find_schedule(dataset) is None:
            return places, "none: the samples have no times"
        pieces = request.series_of(dataset)
    except InputError as error:
        if asked:
            raise
        return places, f"unclear, which matters only for a time course. {error}"
    sheets = pd.concat(piece.samples[[SAMPLE, SERIES]] for piece in pieces)
    places = sheets.set_axis(["sample", "series"], axis=1).reset_index()[list(places)]
    series = [piece for piece in pieces if piece.values.index.notna().all()]
    steps = sum(piece.values.index.nunique() - 1 for piece in series)
    lines = [
        f"{len(series):,}, with {counted(steps, 'step')}; {places['time'].isna().sum():,} at steady state"
    ]
    for piece in series[:MOST_SHOWN]:
        times = zip(*np.unique(piece.values.index, return_counts=True), strict=True)
        shown = listed((f"{time:g}{f' (x{count})' * int(count > 1)}" for time, count in times), MOST_SHOWN)
        lines.append(f"{piece.samples[SERIES].iloc[0]}: {shown}")
    try:
        refuse_time_course(dataset, request.covariates)
    except InputError:
        lines.append("A static fit would refuse these samples, as a time course.")
    return places, "\n".join(lines)
