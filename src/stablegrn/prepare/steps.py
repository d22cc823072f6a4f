"""Even steps from one time point to the next, which a model of one lag needs."""

import logging
from collections.abc import Sequence

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.dataset import Dataset

log = logging.getLogger(__name__)

STEP_TOLERANCE = 0.05  # steps within this share of each other are equal
MIN_REGULAR = 0.75  # the share of steps that must be equal


def one_row_a_time(pieces: Sequence[Dataset]) -> list[Dataset]:
    """Average the replicates within each series, and leave out the samples that have no time."""
    series = [piece for piece in pieces if piece.values.index.notna().all()]
    if steady := sum(len(piece.values) for piece in pieces) - sum(len(one.values) for one in series):
        log.warning(f"Left out {counted(steady, 'sample')} in no series: the model has one lag.")
    if not series:
        raise InputError("No series has two time points. Give each sample a time, and its series several.")
    shared = [time for one in series for time in one.values.index[one.values.index.duplicated()]]
    if not shared:
        return series
    log.warning(
        f"Averaged the samples that share a time point: {listed(f'{t:g}' for t in sorted({*shared}))}."
    )
    return [
        Dataset(one.values.groupby(level=0).mean(), one.samples[~one.samples.index.duplicated()])
        for one in series
    ]


def regular_steps(times: Sequence[Floats]) -> Ints:
    """Return the rows of the stacked series whose next row is one regular step later in the same series."""
    steps = np.concatenate([np.append(np.diff(one), np.nan) for one in times])
    real = np.sort(steps[~np.isnan(steps)])
    if not len(real):
        return np.array([], dtype=np.int64)
    alike = np.searchsorted(real, real * (1 + STEP_TOLERANCE), "right") - np.searchsorted(
        real, real * (1 - STEP_TOLERANCE)
    )
    usual = real[np.argmax(alike)]
    regular = np.abs(steps - usual) <= STEP_TOLERANCE * usual
    if regular.sum() < MIN_REGULAR * len(real):
        raise InputError(
            "The time points are unevenly spaced, "
            f"with steps of {listed(dict.fromkeys(f'{step:g}' for step in real))}, "
            "but the model has one lag. Keep evenly spaced time points, "
            "or use `even_steps` to treat all steps as equal."
        )
    if irregular := len(real) - int(regular.sum()):
        starts = np.concatenate(times)[~regular & ~np.isnan(steps)]
        log.warning(
            f"Uneven spacing: left out {counted(irregular, 'step')} of another length than {usual:g}, "
            f"after time {listed(f'{start:g}' for start in starts)}."
        )
    log.info(f"{len(times)} time series with {counted(int(regular.sum()), 'step')} of length {usual:g}.")
    return np.flatnonzero(regular)
