"""Tables with several columns for each sample: a value and its p-value, its bounds or another measure."""

import re
from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.expression.likeness import PLAIN, doubts, is_whole, ranks
from stablegrn.expression.names import form

MAX_MEASURES = 8
COMPARED = 10  # samples, in each measure


def beside_samples(values: Floats, names: list[str]) -> tuple[Bools, list[str]]:
    """Mark the p-values, flags and bounds in genes x columns. Name any measures that rival each other."""
    extra = np.zeros(len(names), dtype=bool)
    for measures in _layouts(names):
        blocks = [values[:, columns[:COMPARED]] for columns in measures]
        kept = list(range(len(blocks)))
        if any(np.nanmin(block) < 0 or np.nanmedian(np.nanmax(block, axis=0)) > 2 for block in blocks):
            kept = [at for at in kept if ((blocks[at] < 0) | (blocks[at] > 1)).any()]  # not p-values or flags
        for low, middle, high in permutations(kept, 3):
            if (
                _below(blocks[low], blocks[middle])
                and _below(blocks[middle], blocks[high])
                and len(kept) == 3
            ):
                kept = [middle]
        if any(_differ_in_kind(blocks[one], blocks[other]) for one, other in combinations(kept, 2)):
            return extra, [names[measures[at][0]] for at in kept]
        if len(kept) < len(blocks):
            extra[np.concatenate([columns for at, columns in enumerate(measures) if at not in kept])] = True
            break
    return extra, []


def _layouts(names: list[str]) -> Iterator[list[Ints]]:
    """Yield each way in which most columns fall into a few sets, with one column of each for a sample."""
    stems: dict[tuple[str, str], dict[str, int]] = {("", ""): {name: at for at, name in enumerate(names)}}
    for at, name in enumerate(names):
        for cut in re.finditer(r"[\W_]+", name[:200]):
            stems.setdefault(("", name[cut.start() :]), {})[name[: cut.start()]] = at
            stems.setdefault((name[: cut.end()], ""), {})[name[cut.end() :]] = at
    for shared in dict.fromkeys(frozenset(some) for some in list(stems.values())[1:]):
        if max(2, 0.6 * len(names) / MAX_MEASURES) <= len(shared) <= len(names) / 2:
            sets = [some for some in stems.values() if some.keys() >= shared]
            found = {tuple(some[stem] for stem in sorted(shared, key=sets[0].__getitem__)) for some in sets}
            if 1 < len(found) <= MAX_MEASURES and len(found) * len(shared) >= 0.6 * len(names):
                yield [np.array(columns) for columns in sorted(found)]
    forms = np.array([form(name).removesuffix(".#") for name in names])  # as R numbers repeated headings
    for heading, count in zip(*np.unique(forms, return_counts=True), strict=True):
        if count > 1 and 0.6 * len(names) <= 2 * count <= len(names):
            columns = np.flatnonzero(forms == heading)
            if (np.diff(columns) == 2).all() and columns[0] > 0:
                yield [columns - 1, columns]


def _below(low: Floats, high: Floats) -> bool:
    """Tell whether one measure is all but never above another, which no two samples manage."""
    return bool((low > high).mean() < 0.002 and (low < high).sum() >= 50)


def _differ_in_kind(one: Floats, other: Floats) -> bool:
    """Tell whether two sets of columns are anything but different samples measured alike."""
    first, second = ranks(one), ranks(other)
    same_order = len(one) >= 50 and ((first - second) ** 2).sum() < 1e-3 * (first**2).sum()
    unlike = (one.size >= 100) * doubts(np.hstack([one, other]), np.arange(2 * one.shape[1]) < one.shape[1])[
        one.shape[1] :
    ]
    counts = is_whole(one).all() != is_whole(other).all()
    return bool(same_order or counts or unlike.min() >= PLAIN or _below(one, other) or _below(other, one))
