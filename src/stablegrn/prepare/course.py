"""The design of a time course: which samples follow which."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats, Ints, first_copies
from stablegrn.errors import counted

STEADY = "steady state"


@dataclass(frozen=True)
class Course:
    """The points of all series, each after the one before it. Replicates of one time share a point.

    Series that start from the same samples share those points. A steady state is a point in no series.
    """

    levels: Floats  # points x genes: the mean of the replicates
    previous: Ints  # -1 at the start of a series
    elapsed: Floats  # since that start
    series: Bools  # points x series

    @classmethod
    def of(cls, values: Floats, series: Ints, times: Floats) -> tuple["Course", Ints, Ints]:
        """Take samples x genes, in order of series and time; a steady state's time is NaN.

        Return the course, the distinct samples, and the point of each of those.
        """
        same = first_copies(values)
        timed = ~np.isnan(times)
        new = np.append(True, (np.diff(series) != 0) | (np.diff(times) != 0))
        starts = np.append(True, np.diff(series) != 0) | ~timed
        numbers = np.unique(series[timed])
        point, elapsed, members = np.empty(len(values), np.int64), [], []
        previous: list[int] = []
        seen: dict[tuple[int, frozenset[int]], int] = {}
        for rows in np.split(np.arange(len(values)), np.flatnonzero(new)[1:]):
            first = rows[0]
            if starts[first]:
                origin = times[first]
            before = -1 if starts[first] else point[first - 1]
            own = seen.setdefault((before, frozenset(same[rows])), len(previous))
            if own == len(previous):
                previous.append(before)
                elapsed.append(times[first] - origin if timed[first] else 0.0)
                members.append(np.zeros(len(numbers), dtype=bool))
            members[own] |= (numbers == series[first]) & timed[first]
            point[rows] = own
        distinct = np.sort(np.unique(point * len(values) + same, return_index=True)[1])
        course = cls(values, np.array(previous), np.array(elapsed), np.array(members))
        return course.with_levels(values[distinct], point[distinct]), distinct, point[distinct]

    def with_levels(self, values: Floats, point: Ints) -> "Course":
        return replace(self, levels=pd.DataFrame(values).groupby(point).mean().to_numpy())

    def summary(self, samples: int) -> str:
        steps, steady = self.steps[self.previous >= 0], int(self.steady.sum())
        lengths = " to ".join(dict.fromkeys(f"{step:g}" for step in (steps.min(), steps.max())))
        return (
            f"{self.series.shape[1]} time series with {counted(len(steps), 'step')} of length {lengths}"
            f"{f' and {counted(steady, STEADY)}' * bool(steady)}, in {samples:,} distinct samples."
        )

    @cached_property
    def steady(self) -> Bools:
        return np.asarray(~self.series.any(axis=1))

    @cached_property
    def steps(self) -> Floats:
        """The time since the point before, or 0."""
        return np.where(self.previous < 0, 0, self.elapsed - self.elapsed[self.previous])

    @cached_property
    def generations(self) -> list[Ints]:
        """The points that are one step from a start, those that are two steps from one, and so on."""
        depth = np.zeros(len(self.previous), np.int64)
        for point in np.flatnonzero(self.previous >= 0):
            depth[point] = depth[self.previous[point]] + 1
        return [np.flatnonzero(depth == steps) for steps in range(1, depth.max() + 1)]

    @cached_property
    def subject(self) -> Ints:
        """The point from which each point's series started."""
        start = np.arange(len(self.previous))
        for points in self.generations:
            start[points] = start[self.previous[points]]
        return start
