"""GSE60, the lymphoma arrays of Alizadeh et al. (2000), with the clinical table of the R package maxstat."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import rdata

from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.geo import read_soft

log = logging.getLogger(__name__)

SUBTYPES = {"GC B-Like": "GCB", "Activated B-like": "ABC"}


def read_gse60(path: str | Path, genes: Mapping[str, Sequence[str]], symbol_column: str) -> Dataset:
    """Return arrays x genes, given each gene's aliases.

    A gene is the mean of its spots, and a gap is filled with its median. On a platform that lacks the
    gene, it stays NaN. A gene that no platform has is named and left out.
    """
    geo = read_soft(path)
    if "Subcategory" not in geo.samples:
        raise InputError(f"{path} does not describe its samples by 'Subcategory:', as GSE60 does.")
    values, absent = {}, {}
    for gene, aliases in genes.items():
        try:
            probes = geo.probes([gene, *aliases], symbol_column)
        except InputError as error:
            absent[gene] = str(error)
            continue
        means = {name: spots.mean() for name, spots in probes.items()}
        measured = {name: mean for name, mean in means.items() if mean.notna().any()}
        if not measured:
            absent[gene] = f"{path}: every spot of {gene} is flagged."
            continue
        if lacking := [name for name in geo.platforms if name not in measured]:
            log.warning(f"{gene} is absent from {', '.join(lacking)}: its edges use the other arrays only.")
        column = pd.concat(measured.values())
        if gaps := column.isna().sum():
            log.warning(f"{gene}: filled {gaps} of {len(column)} values with its median.")
        values[gene] = column.fillna(column.median())
    if not values:
        raise InputError(next(iter(absent.values())))
    for gene, reason in absent.items():
        log.warning(f"Left out {gene}. {reason}")
    samples = pd.DataFrame(
        {
            "platform": geo.samples["platform"],
            "normal": geo.samples["Subcategory"].str.startswith("Normal"),
            "patient": geo.samples["title"].str.extract(r"^(DLCL-\d+)", expand=False),
        }
    ).rename_axis("sample")
    normal = samples["normal"].sum()
    log.info(
        f"Read {normal} normal and {len(samples) - normal} tumour arrays on {len(geo.platforms)} platforms."
    )
    return Dataset(pd.DataFrame(values).reindex(samples.index), samples)


def by_patient(arrays: Dataset, clinical_path: str | Path, needed: Sequence[str]) -> Dataset:
    """Average each patient's arrays, and keep the patients who have a clinical row and the `needed` genes.

    A gene that no array has is needed of nobody.
    """
    needed = [gene for gene in needed if gene in arrays.values]
    clinical = rdata.read_rda(clinical_path)["DLBCL"]
    sheet = pd.DataFrame(
        {
            "sample": clinical["DLCLid"].astype(str),
            "subtype": clinical["GEG"].astype(str).map(SUBTYPES),
            "years": clinical["time"].astype(float) / 12,
            "died": clinical["cens"].astype(float),
        }
    ).set_index("sample")
    values = arrays.values.groupby(arrays.samples["patient"].rename("sample")).mean()
    joined = values.index.intersection(sheet.index)
    log.info(f"Joined {len(joined)} of {len(values)} patients to their clinical rows.")
    complete = values.loc[joined, needed].dropna()
    if len(complete) < len(joined):
        log.warning(f"Left out {len(joined) - len(complete)} patients who lack one of {', '.join(needed)}.")
    return Dataset(complete, sheet.loc[complete.index])
