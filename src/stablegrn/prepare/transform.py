"""Putting counts and intensities on a logarithmic scale, where effects add up."""

import logging

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.errors import InputError, listed

log = logging.getLogger(__name__)

TRANSFORMS = ("auto", "counts", "log", "none")
BEYOND_LOGS = 50  # no logarithm of expression, nor a qPCR cycle, is this large
MIN_GENES_FOR_DEPTH = 100
MAX_CODE, MIN_ZEROS = 2, 0.01  # small whole numbers are counts if some pass 2, and this share are zero


def needed_transform(table: pd.DataFrame, transform: str = "auto") -> str:
    """Return the transform that was asked for, with "auto" decided from the values."""
    if transform not in TRANSFORMS:
        raise InputError(f"There is no transform {transform!r}. Choose from {', '.join(TRANSFORMS)}.")
    if transform != "auto":
        return transform
    chosen = _needed(table.to_numpy())
    if chosen != "none":
        log.warning(
            f"The values reach {np.nanmax(table.to_numpy()):,.0f} and look unlogged. To keep them so, "
            "use `transform='none'`."
        )
    return chosen


def on_log_scale(table: pd.DataFrame, transform: str = "auto") -> pd.DataFrame:
    """Transform samples x genes: "counts" evens out the samples' depths before the "log"."""
    values, chosen = table.to_numpy(), needed_transform(table, transform)
    if chosen == "none":
        return table
    if chosen == "counts":
        depth = _depths(table)
        values = values / depth[:, None]
        log.warning(
            f"Divided each sample by its relative depth, from {depth.min():.2g} to {depth.max():.2g}."
        )
    values, formula = _logarithm(values)
    log.warning(f"Transformed the values by {formula}.")
    return pd.DataFrame(values, table.index, table.columns)


def _needed(values: Floats) -> str:
    values = values[:, ~np.isnan(values).all(axis=0)]
    if not values.size:
        return "none"
    genes, lowest, highest = values.shape[1], np.nanmin(values), np.nanmax(values, axis=0)
    whole = highest.max() > 0 and np.mean(values == np.round(values), where=values > 0) > 0.9
    shallow = whole and lowest == 0 and highest.max() > MAX_CODE and (values == 0).mean() > MIN_ZEROS
    if highest.max() <= BEYOND_LOGS and not shallow:
        return "none"
    low, high = np.nanpercentile(values, [1, 99])
    if lowest < 0:  # intensities after background subtraction, as opposed to centred values
        return "log" if high > max(1000, -5 * low) and np.median(highest) > BEYOND_LOGS else "none"
    if highest.max() < 10 * low:  # over so narrow a range the logarithm is nearly a straight line
        return "none"
    large = (np.nanmean(values, axis=0) > BEYOND_LOGS) | (highest > 4 * BEYOND_LOGS)
    if not whole and large.sum() < max(2, genes / 100):
        return "none"
    if whole and genes < MIN_GENES_FOR_DEPTH:
        raise InputError(
            "The values look like raw counts, "
            f"but {genes} genes are too few to tell each sample's sequencing depth. "
            "Give the whole table and choose genes with `regulators` and `targets`. "
            "Or use `transform='log'` if "
            "the depths are equal, `transform='counts'` to estimate them anyway, or `transform='none'`."
        )
    if genes >= MIN_GENES_FOR_DEPTH:
        return "counts"
    return "none" if _bell_shaped(values) else "log"


def _bell_shaped(values: Floats) -> bool:
    """Tell whether the typical gene lies evenly and closely about its mean: only its unit is large."""
    table = pd.DataFrame(values)
    return bool(abs(table.skew().mean()) < 0.2 and (table.std() / table.mean()).median() < 0.3)


def _depths(table: pd.DataFrame) -> Floats:
    """Return each sample's median ratio to the typical sample, or its total if few genes are never zero."""
    values = table.to_numpy()
    if (values < 0).any():
        raise InputError(
            "Counts cannot be negative, but some values are. Use `transform='log'` or `transform='none'`."
        )
    totals = np.nansum(values, axis=1)
    if not totals.all():
        raise InputError(f"Nothing was counted in {listed(table.index[totals == 0])}. Remove those samples.")
    detected = ~(values == 0).any(axis=0) & ~np.isnan(values).all(axis=0)
    depth = np.log(totals)
    if detected.sum() >= min(MIN_GENES_FOR_DEPTH, values.shape[1]) / 2:
        logs = pd.DataFrame(np.log(values[:, detected]))
        depth = (logs - logs.mean()).median(axis=1).fillna(0).to_numpy()
    return np.exp(depth - depth.mean())


def _logarithm(values: Floats) -> tuple[Floats, str]:
    if (values < 0).any():
        noise = -np.median(values[values < 0])
        return np.log2(noise) + np.arcsinh(values / (2 * noise)) / np.log(2), (
            f"a generalised log2, which is a straight line within the background of {noise:.3g}"
        )
    if (values == 0).any():
        return np.log2(values + 1), "log2(x + 1)"
    return np.log2(values), "log2"
