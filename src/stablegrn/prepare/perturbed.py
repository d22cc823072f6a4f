"""Which genes were silenced or overexpressed in each sample."""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.names import match_names, tidy
from stablegrn.expression.numbers import is_missing
from stablegrn.expression.samples import match_samples

log = logging.getLogger(__name__)

BETWEEN_GENES = re.compile(r"[,;|/+\s]+")
CONTROL = re.compile(r"control|ctrl|wt|mock|none", re.IGNORECASE)  # though CTRL is a human gene


def labels_of(labels: Any, samples: pd.Index) -> pd.Series:
    """Return a value for each sample, from a Series or a mapping by sample, or from a list in order."""
    if isinstance(labels, Mapping):
        labels = pd.Series(labels, dtype=object)
    if not isinstance(labels, pd.Series):
        labels = pd.Series(labels, dtype=object)
        if len(labels) != len(samples):
            raise InputError(f"`perturbed` has {len(labels)} items for {counted(len(samples), 'sample')}.")
        return labels.set_axis(samples)
    if labels.index.equals(samples):
        return labels
    if labels.index.has_duplicates or not labels.index.isin(samples).all():
        return match_samples(labels.to_frame(), samples).iloc[:, 0]
    return labels.reindex(samples)


def perturbed_genes(labels: pd.Series, genes: Sequence[str]) -> Bools:
    """Return samples x genes from a gene or several for each sample. Any other word marks a control."""
    words = [[word for word in _words(label, genes) if not CONTROL.fullmatch(word)] for label in labels]
    distinct = {word for own in words for word in own}
    spelt = match_names(distinct, genes)
    if not spelt:
        raise InputError(
            f"The `perturbed` genes ({listed(sorted(distinct), 4) or 'none are given'}) are not among the "
            f"table's ({listed(genes, 4)}). Write each sample's gene as the table does, or nothing "
            "for a control."
        )
    if others := sorted(distinct.difference(spelt)):
        log.warning(
            f"Ignored these `perturbed` labels, which are no usable gene of the table: {listed(others, 20)}. "
            "A sample with no other label is a control."
        )
    perturbed, index = np.zeros((len(words), len(genes)), dtype=bool), pd.Index(genes)
    for row, own in zip(perturbed, words, strict=True):
        row[index.get_indexer([spelt[word] for word in own if word in spelt])] = True
    samples = counted(perturbed.any(axis=1).sum(), "sample")
    log.info(f"{counted(perturbed.any(axis=0).sum(), 'gene')} perturbed, in {samples}.")
    return perturbed


def _words(label: object, genes: Sequence[str]) -> list[str]:
    if isinstance(label, list | tuple | set | frozenset):
        return [tidy(gene) for gene in label]
    if isinstance(label, float) and label.is_integer():  # a gene's number, in a column with gaps
        label = int(label)
    text = "" if pd.isna(label) else tidy(label)
    if BETWEEN_GENES.search(text) and text in genes:
        return [text]
    return [] if is_missing(text) else [word for word in BETWEEN_GENES.split(text) if word]
