"""The columns and the covariances of a time course. The unit of time is the lower quartile of the steps."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.methods.bayes.precision import Precision
from stablegrn.prepare.course import Course
from stablegrn.prepare.scaling import standardise

DECAYS = 6  # besides none at all
NOISE_SHARES = (0.03, 0.3, 0.7)
FAR_START = 30.0  # the variance of a start far from the steady state, beside that of the noise
ANY_START = 1e4  # and that of a start which the gene forgets at once
SMOOTHER = 3.0  # how much longer than its decay time a gene's slow changes last
MOST_ENDS, MOST_STIMULI = 20, 400  # of a stimulus in one arm, and in all
FEW_STEPS = 6
ALIKE = 0.5  # series whose genes' courses are so correlated had one treatment
PILOTS, PLAIN = 2, 3  # of the covariances for each decay
BASELINE = 10.0  # the variance among subjects of a gene that tells them apart
SOMEWHAT_ALIKE = 0.1  # and with this on average, all have something in common
BLOCK_ROWS = 320  # rows that are further apart than this in the table may count as independent


class Kinetics:
    """What follows from a course, for the samples at these `points`."""

    def __init__(self, course: Course, points: Ints) -> None:
        self._course, self._points = course, points
        self._timed = ~course.steady
        steps = course.steps[course.previous >= 0]
        self.unit = float(np.quantile(steps, 0.25))
        self._time, self._steps = (np.round(time / self.unit, 9) for time in (course.elapsed, course.steps))
        self.decays = np.array([0, *np.geomspace(0.7, max(self._time.max() / 3, 4), DECAYS)])
        self._followed = len(np.unique(course.subject[self._timed])) > 1
        self._groupings = self._find_groupings()
        self._stimuli = self._list_stimuli()

    def columns(self, inputs: Floats, delay: float) -> Floats:
        """Turn points x regulators into decays x columns x rows. The stimuli come last.

        A target relaxes towards the level that its inputs had at the point before, never at its own: the
        target's siblings and its own targets would then predict it.
        """
        course, stimuli = self._course, self._stimuli
        active, keep = inputs.copy(), _fading(self._steps[:, None], delay)
        for points in course.generations:
            active[points] += keep[points] * (active[course.previous[points]] - inputs[points])
        drive = np.hstack(
            [active[np.where(course.previous < 0, np.arange(len(active)), course.previous)], stimuli]
        )
        level = np.repeat(drive[None], len(self.decays), axis=0)
        keep = np.array([_fading(self._steps[:, None], decay) for decay in self.decays])
        for points in course.generations:
            level[:, points] += keep[:, points] * (level[:, course.previous[points]] - drive[points])
        return level[:, self._points].mT

    @property
    def stimuli(self) -> int:
        return self._stimuli.shape[1]

    def precisions(self, fixed: Floats, shared: Floats) -> tuple[list[Precision], Ints, Ints]:
        """Return the dictionary's precision matrices, the decay of each, and a few that stand for all."""
        blocks = np.array_split(self._points, -(-len(self._points) // BLOCK_ROWS))
        precisions: list[Precision] = []
        decays, pilots = [], []
        for index, decay in enumerate(self.decays):
            choices = zip(*(self._covariances(rows, decay) for rows in blocks), strict=True)
            for number, parts in enumerate(choices):
                for factors in [None, shared][: 1 + (number < PLAIN + self._followed and shared.size > 0)]:
                    precisions.append(Precision(fixed, factors, parts))
                    decays.append(index)
                if number < PILOTS:
                    pilots.append(len(precisions) - 1)
        return precisions, np.array(decays), np.array(pilots)

    def common(self, scores: Floats) -> Bools:
        """Mark the orthonormal columns that are mostly a smooth course of all series, or of an arm."""
        series, time = self._course.series[self._points], self._time[self._points]

        def share(groups: Bools) -> Floats:
            rows, group = np.nonzero(series @ groups)
            means = pd.DataFrame(scores[rows]).groupby([group, time[rows]]).transform("mean")
            return (means.to_numpy() ** 2).sum(axis=0)

        arms = [groups[:, groups.sum(axis=0) > 1] for groups in self._groupings]
        common = (
            np.max([share(groups) for groups in [*arms, np.ones((series.shape[1], 1), bool)]], axis=0) > 0.5
        )
        levels = pd.DataFrame(scores).groupby(self._points).mean().reindex(range(len(self._time)))
        later = np.flatnonzero(self._course.previous >= 0)
        before, after = (
            levels.iloc[points].reset_index(drop=True) for points in (self._course.previous[later], later)
        )
        return common & ((after - before).var() < levels.var()).to_numpy()

    def _covariances(self, points: Ints, decay: float) -> Iterator[Floats]:
        """Yield each covariance that a gene's residuals may have. Shared factors may join the first few."""
        series, time, white = self._course.series[points], self._time[points], np.eye(len(points))
        lag, within = np.abs(time[:, None] - time), _together(series)
        first = _fading(time, decay) * self._timed[points]
        start, memory = (
            (FAR_START if decay else ANY_START) * np.outer(first, first) * within,
            _fading(lag, decay),
        )
        yield white + start
        yield (memory * within + white) / 2
        yield white
        subject = self._course.subject[points]
        if self._followed:
            yield white + BASELINE * (subject[:, None] == subject)

        slow = [_fading(lag, SMOOTHER * decay), _fading(lag**2, 2 * (SMOOTHER * decay) ** 2)] if decay else []
        parts = [
            part * within for part in slow or [np.minimum.outer(time, time) / time.max(initial=1) * 2 + 0.5]
        ]
        for groups in self._groupings:
            parts += [part * _together(series @ groups) for part in [memory, *slow[1:]]]
        if self._followed:
            parts.append((subject[:, None] == subject) * (1 + memory * within) / 2)
        for noise in NOISE_SHARES:
            if decay or len(np.unique(self._points)) < len(self._points):
                yield (own := (1 - noise) * memory * within + noise * white)
                yield own + start
            yield from ((1 - noise) * part + noise * white for part in parts)

    def _list_stimuli(self) -> Floats:
        """Return points x stimuli. Each acts on one arm or series, from the start until one of its times."""
        series = self._course.series
        arms = [series @ groups[:, groups.sum(axis=0) > 1] for groups in self._groupings]
        members = np.hstack([*arms, series])[:, :MOST_STIMULI]
        members &= (self._course.previous >= 0)[:, None]
        most, columns = int(np.clip(MOST_STIMULI // members.shape[1], 1, MOST_ENDS)), []
        for arm in members.T:
            ends = np.unique(self._time[arm])[::-1]
            ends = ends[:-1] if len(ends) > FEW_STEPS else ends  # so brief a push looks like a far start
            columns += [arm & (self._time <= end) for end in ends[:: max(-(-len(ends) // most), 1)]]
        return np.array(columns, dtype=float).T

    def _find_groupings(self) -> list[Bools]:
        """Return each way, as series x groups, in which the genes' courses show series to be repeats."""
        course = self._course
        levels = standardise(course.levels[self._timed][:, :: course.levels.shape[1] // 500 + 1], True).values
        time, grid = self._time[self._timed], np.quantile(self._time[self._timed], np.linspace(0.05, 1, 20))
        profiles = np.array(
            [
                np.array([np.interp(grid, time[own], share) for share in np.eye(own.sum())]).T @ levels[own]
                for own in course.series[self._timed].T
            ]
        ).reshape(course.series.shape[1], -1)
        profiles /= np.maximum(np.linalg.norm(profiles, axis=1, keepdims=True), 1e-300)
        alike = profiles @ profiles.T
        count, arm = connected_components(alike > ALIKE)
        arms = arm[:, None] == np.arange(count)
        groupings = [arms] if count < len(arm) else []
        if count > 1 and (alike.sum() - alike.trace()) / (alike.size - len(alike)) > SOMEWHAT_ALIKE:
            groupings.append(np.ones((len(arm), 1), dtype=bool))
        return groupings


def _fading(time: Floats, decay: float) -> Floats:
    return np.exp(-time / decay) if decay else (time == 0).astype(float)


def _together(members: np.ndarray) -> Floats:
    """Turn rows x groups into the correlation of rows that share a group. A row in none stands alone."""
    weights = members / np.sqrt(np.maximum(members.sum(axis=1, keepdims=True), 1))
    return weights @ weights.T + np.diag(~members.any(axis=1))
