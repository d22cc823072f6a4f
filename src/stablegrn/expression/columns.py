"""Which columns of numbers are samples, and which are positions, ids, statistics or bounds.

Values here are genes x columns; in a table with its genes in columns, the rows are judged.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.errors import InputError, listed
from stablegrn.expression.clues import Clues, among, matching
from stablegrn.expression.headings import ABOUT_GENES, SUMMARY
from stablegrn.expression.likeness import MIN_GENES, PLAIN, doubts, is_share, is_whole, summarises
from stablegrn.expression.measures import beside_samples
from stablegrn.expression.names import form, keyword, words

MAX_GENES = 1000  # by whose values a column is judged
AT_EACH_END = 60  # of a wider table, the columns between these are samples


def not_samples(values: Floats, names: Sequence[str], clues: Clues, where: object) -> Bools:
    """Mark what is plainly no sample, and ask about what is doubtful. What the user has said comes first."""
    ignored = matching(names, clues.ignore)
    if clues.sample_columns:
        return ignored | ~matching(names, clues.sample_columns)
    in_sheet = among(names, clues.samples)
    headed = [SUMMARY.fullmatch(name) or ABOUT_GENES.fullmatch(keyword(name)) or not name for name in names]
    aside = ignored | (np.array(headed, dtype=bool) & ~in_sheet)
    if len(values) < MIN_GENES or (aside | in_sheet).all():
        return aside
    values = values[:: -(-len(values) // MAX_GENES)].clip(-1e100, 1e100)
    labels = np.array(names, dtype=object)
    filled = (~np.isnan(values)).sum(axis=0) >= MIN_GENES

    rest = np.flatnonzero(~aside & filled)
    extra, unsure = beside_samples(values[:, rest], labels[rest].tolist())
    aside[rest[extra]] = True
    if unsure and not in_sheet.any():
        raise InputError(
            f"{where} seems to hold several measures of each sample, such as {listed(unsure)}. "
            "Name those to use with `sample_columns`, where * stands for any text, or in a sample sheet."
        )
    if unsure:
        return ignored | ~in_sheet

    rest = np.flatnonzero(~aside & filled)
    rest = np.union1d(rest[:AT_EACH_END], rest[-AT_EACH_END:])
    if len(rest) > 2:
        parted = np.diff(np.cumsum(aside & ~ignored)[rest], prepend=0) > 0
        plain, doubtful = _verdicts(values[:, rest], labels[rest].tolist(), parted)
        aside[rest[plain | doubtful]] = True
        if doubtful.any() and not in_sheet.any():
            raise InputError(
                f"{where}: cannot tell whether {listed(labels[rest[doubtful]])} "
                "may count among the samples, as the values are unlike the others'. "
                "Leave out what is no sample with `ignore`, or name the samples with `sample_columns`, "
                "where * stands for any text."
            )
    return ignored | (aside & ~in_sheet)


def _verdicts(values: Floats, names: list[str], parted: Bools) -> tuple[Bools, Bools]:
    """Judge columns with like names together. `parted` marks those that follow a column set aside."""
    family = _families(names)
    size = np.bincount(family)[family]
    samples = _likely_samples(values, size > 1)
    if samples.sum() < 2:
        return np.zeros((2, len(names)), dtype=bool)  # type: ignore[return-value]
    own = doubts(values, samples)
    if 2 < (sound := samples & (own == 0)).sum() < samples.sum():
        samples, own = sound, doubts(values, sound)
    own += _speaks_of_summary(names)
    own[_summaries(values, family, (own == 0) | samples)] = 2 * PLAIN
    shared = pd.Series(own).groupby(family).transform("min").to_numpy()

    # Samples stand together, so a column that is cut off from them by others is suspect too.
    runs = np.cumsum(parted | (shared >= PLAIN) | np.roll(shared >= PLAIN, 1))
    main = runs == np.bincount(runs, samples & (shared == 0)).argmax()
    stray = ~main & (np.bincount(runs)[runs] <= 2) & (main.sum() > 2 * size)
    shared = shared + PLAIN * (np.bincount(family, stray)[family] > 0)

    sound = shared == 0
    inside = (np.cumsum(sound) > 0) & (np.cumsum(sound[::-1])[::-1] > 0)
    sheltered = (size > 1) | (inside & ((size > 1)[sound].sum() <= 0.75 * sound.sum()))
    plain, doubtful = shared >= PLAIN + sheltered, shared >= 1 + sheltered
    largest = np.nanmax(np.abs(values), axis=0)
    doubtful |= (own >= PLAIN) & (largest > 1000 * np.median(largest[samples]))
    return plain, doubtful & ~plain


def _families(names: list[str]) -> Ints:
    """Number the sets of names that differ in their digits alone, or are long codes of one pattern."""
    patterns = pd.Series([re.sub("[A-Z0-9]", "x", name) for name in names])
    codes = (patterns.str.count("x") >= 8) & ~patterns.str.contains("[a-wyz]") & patterns.duplicated(False)
    return pd.factorize(patterns.where(codes, [form(name) for name in names]))[0]


def _likely_samples(values: Floats, numbered: Bools) -> Bools:
    """Return the commonest kind of column, and of those the numbered ones if there are enough."""
    kind = 4 * is_share(values) + 2 * ((values < 0).mean(axis=0) > 0.1) + is_whole(values)
    votes = np.bincount(kind, 1.0 + numbered, minlength=5) * [1, 1, 0.9, 0.9, 0.5]
    common = kind == votes.argmax()
    return common & numbered if (common & numbered).sum() >= max(2, common.sum() / 3) else common


def _speaks_of_summary(names: list[str]) -> Bools:
    speaks = [any(SUMMARY.fullmatch(word) or ABOUT_GENES.fullmatch(word) for word in words(n)) for n in names]
    return np.array(speaks) & (np.mean(speaks) < 0.5)


def _summaries(values: Floats, family: Ints, samples: Bools) -> Bools:
    """Mark the columns that sum up one family of samples, or all of them."""
    sizes, ends = np.bincount(family), np.flatnonzero(samples)
    groups = [family == one for one in np.argsort(-sizes)[:30] if sizes[one] > 1]
    for trimmed in (ends[:0], *(ends[:count] for count in (1, 2)), *(ends[-count:] for count in (1, 2))):
        groups.append(samples & ~np.isin(np.arange(len(samples)), trimmed))
    return np.any([summarises(values, group) for group in groups if group.sum() > 1], axis=0)
