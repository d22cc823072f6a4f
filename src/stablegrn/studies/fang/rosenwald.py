"""The 240 lymphoma patients of Rosenwald et al. (2002), from the R package ROC632."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import rdata

from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset

log = logging.getLogger(__name__)


def read_rosenwald(
    genes_path: str | Path,
    survival_path: str | Path,
    patients_path: str | Path,
    spots: pd.DataFrame,
    genes: Sequence[str],
) -> Dataset:
    """Return patients x genes, each gene the mean of its `spots`, with subtype and survival."""
    values = rdata.read_rda(genes_path)["DLBCLgenes"].to_pandas()
    survival = rdata.read_rda(survival_path)["DLBCLpatients"]
    patients = pd.read_csv(patients_path, index_col="DLBCL sample (LYM number)").sort_index()
    # The R tables name no patient. They are in order of LYM number, which the follow-up times confirm.
    if not np.allclose(survival["t"], patients["Follow-up (years)"], atol=0.051):
        raise InputError(f"{patients_path} and {survival_path} do not list the same patients.")
    names = pd.Index([f"LYM{number:03d}" for number in patients.index], name="sample")
    own = {gene: ids.astype(str) for gene, ids in spots.groupby("gene")["spot"]}
    means = {gene: values[own[gene]].mean(axis=1) for gene in genes if gene in own}
    log.info(f"Read {len(names)} patients, of whom {survival['f'].sum():.0f} died.")
    log.warning(
        f"No spot of the public copy is known for {', '.join(gene for gene in genes if gene not in own)}."
    )
    sheet = {"subtype": patients["Subgroup"], "years": survival["t"], "died": survival["f"]}
    about = pd.DataFrame({column: cells.to_numpy() for column, cells in sheet.items()}, names)
    return Dataset(pd.DataFrame(means).set_axis(names), about)
