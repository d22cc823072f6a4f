"""How far each column of a table is from behaving like its samples. Tables here are genes x columns."""

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats, Ints

MIN_GENES = 5  # by whose values a column can be judged
PLAIN = 2  # so many doubts leave no question
SPREADS = 7  # median absolute deviations of the samples, within which a column is like them


def is_whole(values: Floats) -> Bools:
    return np.logical_not((values > np.floor(values)).any(axis=0))


def is_share(values: Floats) -> Bools:
    """Mark the columns that lie between 0 and 1, as p-values do."""
    return ~((values < 0) | (values > 1)).any(axis=0) & ~is_whole(values)


def ranks(values: Floats) -> Floats:
    """Return each column's ranks about their mean, with zero for a gap."""
    table = pd.DataFrame(values).rank(pct=True)
    return (table - table.mean()).fillna(0).to_numpy()


def resemblance(values: Floats, samples: Bools) -> Floats:
    """Return each column's rank correlation, across genes, with the mean of the other samples."""
    own = ranks(values)
    others = own[:, samples].sum(axis=1, keepdims=True) - own * samples
    lengths = np.linalg.norm(own, axis=0) * np.linalg.norm(others, axis=0)
    return (own * others).sum(axis=0) / np.maximum(lengths, 1e-12)


def doubts(values: Floats, samples: Bools) -> Ints:
    """Count the ways in which each column differs from the samples, by more than they differ themselves."""
    table, chance = pd.DataFrame(values), len(values) ** -0.5

    def departs(feature: Floats, least: float) -> Bools:
        gap = np.abs(feature - np.median(feature[samples]))
        return gap > max(least, SPREADS * np.median(gap[samples]))

    def alone(kind: Bools) -> Bools:
        return kind & (kind[samples].sum() - (kind & samples) <= 0.1 * samples.sum())

    pool = np.sort(values[:, samples][~np.isnan(values[:, samples])])
    places = (np.searchsorted(pool, values) + np.searchsorted(pool, values, "right")) / (2 * len(pool))
    level = np.mean(places, axis=0, where=~np.isnan(values))
    spread = np.log((table - table.median()).abs().mean().to_numpy() + 1e-300)
    negative, zero = ((kind.sum() / table.count()).to_numpy() for kind in (table < 0, table == 0))
    likeness = resemblance(values, samples)
    usual = np.median(likeness[samples])
    shifted = departs(level, 0.15 + 0.6 * chance)
    unlike = departs(np.arctanh(0.999 * likeness), 3.5 * chance) & (usual > 0.4)
    runner_up = np.sort(likeness[samples])[-2]
    in_kind = np.sum(
        [
            shifted & (np.abs(level - 0.5) > 0.47),
            alone(is_share(values)),
            alone(~is_whole(values)),
            PLAIN * alone(is_whole(values)),
            (1 - likeness < 0.4 * (1 - runner_up)) & (len(values) >= 50),  # as close as only an average is
        ],
        axis=0,
    )
    in_degree = np.sum(
        [
            shifted,
            departs(spread, np.log(3) + 2 * chance),
            departs(negative, 0.2 + 0.5 * chance) | departs(zero, 0.2 + chance),
            unlike & (likeness < 0.6 * usual),
            unlike & (likeness < 0.3 * usual),
        ],
        axis=0,
    )
    resembles = (usual > 0.4) & (likeness > max(0.8 * usual, 3 * chance))  # as a shallow library does
    baseline = (table.nunique() == 1).to_numpy() & ~shifted & np.isin(table.max(), (0, 1))  # of ratios
    return np.where(baseline, 0, np.where(resembles, np.minimum(in_kind, 1), in_kind + in_degree))


def summarises(values: Floats, group: Bools) -> Bools:
    """Mark the other columns that are the group's mean, median, sum, maximum or standard deviation."""
    values = values[~np.isnan(values[:, group]).any(axis=1)]
    values = values[np.ptp(values[:, group], axis=1) > 0][:200]
    if len(values) < 5:
        return np.zeros(len(group), dtype=bool)
    members = values[:, group]
    spread = members.std(axis=1, ddof=1)
    summaries = [*(summary(members, axis=1) for summary in (np.mean, np.median, np.sum, np.max)), spread]
    unit = np.abs(members - np.median(members, axis=1, keepdims=True)).mean(axis=1)
    misses = [np.minimum(np.abs(values.T - summary) / unit, 1).mean(axis=1) for summary in summaries]
    return (np.min(misses, axis=0) < 0.07) & ((values != 0).mean(axis=0) > 0.25) & ~group
