"""A regulator's activity in each sample, read from its known targets."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.names import match_names

log = logging.getLogger(__name__)

LEAST_TARGETS = 5  # with fewer, one gene decides the activity


def regulon_matrix(prior: pd.DataFrame, genes: Sequence[str]) -> pd.DataFrame:
    """Return genes x regulators of signed weights, with a column for every regulator of the prior.

    Names take the spelling of `genes`. An unknown sign counts as positive, and a self edge not at all.
    """
    spelt = match_names([*prior["regulator"].unique(), *prior["target"].unique()], genes)
    regulator, target = prior["regulator"].map(spelt).fillna(prior["regulator"]), prior["target"].map(spelt)
    if target.isna().all():
        raise InputError(
            f"None of the prior's targets ({listed(prior['target'].unique(), 4)}) is among the table's genes "
            f"({listed(genes, 4)}). Use the same kind of name in both; `symbols` maps probes to genes."
        )
    kept = (target.notna() & (regulator != target)).to_numpy()
    log.info(f"{kept.sum():,} of the prior's {counted(len(prior), 'edge')} lead to another, measured gene.")
    column, regulators = pd.factorize(regulator, sort=True)
    weights = np.zeros((len(genes), len(regulators)))
    signed = np.where(prior["sign"] < 0, -1, 1) * prior["weight"].to_numpy()
    weights[pd.Index(genes).get_indexer(target[kept]), column[kept]] = signed[kept]
    return pd.DataFrame(weights, genes, regulators)


def unmeasured_regulators(regulons: pd.DataFrame, asked: Sequence[str] | None) -> list[str]:
    """Return the regulators that are not among the genes, but whose targets show their activity."""
    names = regulons.columns[np.count_nonzero(regulons, axis=0) >= LEAST_TARGETS].difference(regulons.index)
    found = list(names) if asked is None else sorted(set(match_names(asked, names).values()))
    if found:
        log.info(f"Known by their targets alone, for want of usable values of their own: {listed(found)}.")
    return found


def comparable(values: Floats) -> Floats:
    """Centre each gene and divide it by its spread, half of which is taken from the typical gene.

    So no loud gene decides an activity, and no gene that is quiet by chance.
    """
    variance = values.var(axis=0)
    return (values - values.mean(axis=0)) / np.sqrt((variance + np.median(variance[variance > 0])) / 2)


def projection(regulons: Floats) -> Floats:
    """Return genes x regulators that turn a sample into its slope on each regulon's weights, across genes.

    With weights of 1, the slope is the mean of the targets less the mean of the other genes.
    """
    size = np.abs(regulons).sum(axis=0) / np.maximum(np.count_nonzero(regulons, axis=0), 1)
    centred = (regulons - regulons.mean(axis=0)) / np.where(size > 0, size, 1)
    squares = np.einsum("gr,gr->r", centred, centred)
    return centred / np.where(squares > 1e-9, squares, np.inf)


def activities(values: Floats, regulons: Floats) -> Floats:
    """Return samples x regulators from samples x genes on a log scale. An empty regulon gives zeros."""
    return comparable(values) @ projection(regulons)
