"""What a reader sees first of a network: its regulators in order, and the expression behind its edges."""

import logging

import numpy as np
import pandas as pd

from stablegrn.analysis.request import Reading, RegulatorsRequest
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.names import tidy
from stablegrn.expression.samples import sheet_columns
from stablegrn.expression.series import SAMPLE, SERIES
from stablegrn.prepare.samples import measured_samples
from stablegrn.prepare.transform import on_log_scale

LEADING_TARGETS = 5
PROFILED_REGULATORS, PROFILED_TARGETS = 5, 4


def regulator_table(edges: pd.DataFrame) -> pd.DataFrame:
    """Rank the regulators by their selected targets, and then by their best edge."""
    edges = between_genes(edges)
    selected = edges[edges["selected"]]
    regulator, positive = selected["regulator"], selected["coefficient"] > 0
    table = edges.groupby("regulator")["score"].max().to_frame("best_score")
    counts = {
        "selected_targets": regulator,
        "positive": regulator[positive],
        "negative": regulator[~positive],
    }
    if "programme" in edges:
        counts["in_programmes"] = edges.loc[edges["programme"].fillna("") != "", "regulator"]
    for place, (name, members) in enumerate(counts.items()):
        table.insert(place, name, members.value_counts().reindex(table.index, fill_value=0))
    leading = selected.groupby("regulator").head(LEADING_TARGETS).groupby("regulator")["target"]
    table["leading_targets"] = leading.agg(", ".join)
    return table.sort_values(["selected_targets", "best_score"], ascending=False).reset_index()


def between_genes(edges: pd.DataFrame) -> pd.DataFrame:
    """Return the edges from one gene to another: those selected first, each kind by its score."""
    edges = edges[edges["regulator"] != edges["target"]]
    return edges.sort_values(["selected", "score"], ascending=False, kind="stable")


def distinct_names(samples: pd.Index) -> pd.Index:
    """Number the samples that share a name, as the time points of several series may."""
    if not samples.has_duplicates:
        return samples
    names = pd.Series(samples.astype(str))
    numbers = names.groupby(names).cumcount() + 1
    return pd.Index(names.mask(names.duplicated(keep=False), names + " #" + numbers.astype(str)))


def expression_of(request: Reading) -> Dataset:
    """Return the values on the log scale, with their gaps, and a sheet: sample, group or series, time."""
    log = logging.getLogger("stablegrn")
    level = log.level
    log.setLevel(logging.ERROR)  # the analysis has reported all this
    try:
        samples = distinct_names(request.stacked.values.index)
        if request.time_series:
            pieces, start = [], 0
            for dataset in request.datasets:
                own = dataset.samples.assign(**{SAMPLE: samples[start : start + len(dataset.values)]})
                pieces += request.series_of(Dataset(dataset.values, own))
                start += len(own)
            names = [one.samples[SERIES].iloc[0] for one in pieces]
            named = len(set(names)) == len(names) and all(names[:-1]) and len(request.datasets) == 1
            sheets = [
                pd.DataFrame({"sample": one.samples[SAMPLE], "series": name if named else str(number)})
                for number, (one, name) in enumerate(zip(pieces, names, strict=True), start=1)
            ]
            sheet = pd.concat(sheets).reset_index()
        else:
            pieces = [request.stacked]
            sheet = pd.DataFrame({"sample": samples})
            if isinstance(request, RegulatorsRequest) and request.contrast:
                column = request.contrast.rsplit(":", 2)[0].strip()
                cells = sheet_columns(pieces[0].samples, [column])[column].map(tidy)
                sheet["group"] = cells.groupby(cells.str.casefold().to_numpy()).transform("first").to_numpy()
        values = pd.concat([one.values for one in pieces], join="inner", ignore_index=True)
        measured = measured_samples(values)
        return Dataset(on_log_scale(values[measured], request.transform), sheet[measured])
    finally:
        log.setLevel(level)


def profile_table(edges: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """Return the time courses of the leading regulators and of their best targets, one row a value."""
    edges = between_genes(edges)
    edges = edges[edges["selected"]] if edges["selected"].any() else edges
    timed = data.samples["time"].notna()
    parts = [
        pd.DataFrame(columns=["regulator", "gene", "coefficient", "selected", "series", "time", "value"])
    ]
    for regulator in regulator_table(edges)["regulator"].head(PROFILED_REGULATORS):
        best = edges[edges["regulator"] == regulator].head(PROFILED_TARGETS)
        genes = [(regulator, np.nan), *zip(best["target"], best["coefficient"], strict=True)]
        parts += [
            data.samples[timed].assign(
                regulator=regulator,
                gene=gene,
                coefficient=coefficient,
                selected=best["selected"].all(),
                value=data.values.get(gene, np.nan),
            )[parts[0].columns]
            for gene, coefficient in genes
        ]
    return pd.concat(parts[1:] or parts, ignore_index=True)
