"""Which genes were silenced or overexpressed in each sample."""

import logging
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools
from stablegrn.errors import InputError, listed
from stablegrn.expression.names import counted, match_names, tidy
from stablegrn.expression.numbers import is_missing

log = logging.getLogger(__name__)

BETWEEN_GENES = re.compile(r"[,;|/+\s]+")


def perturbed_genes(labels: pd.Series, genes: Sequence[str]) -> Bools:
    """Return samples x genes from a gene or several for each sample. Any other word marks a control."""
    words = [_words(label) for label in labels]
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
            f"These labels are no usable gene of the table, so they mark controls: {listed(others, 20)}."
        )
    perturbed, index = np.zeros((len(words), len(genes)), dtype=bool), pd.Index(genes)
    for row, own in zip(perturbed, words, strict=True):
        row[index.get_indexer([spelt[word] for word in own if word in spelt])] = True
    samples = counted(perturbed.any(axis=1).sum(), "sample")
    log.info(f"{counted(perturbed.any(axis=0).sum(), 'gene')} perturbed, in {samples}.")
    return perturbed


def _words(label: object) -> list[str]:
    if isinstance(label, list | tuple | set | frozenset):
        return [tidy(gene) for gene in label]
    text = "" if pd.isna(label) else tidy(label)
    return [] if is_missing(text) else [word for word in BETWEEN_GENES.split(text) if word]
