"""A time course given as independent samples."""

import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError, read_dataset
from stablegrn.expression.dataset import Dataset
from stablegrn.prepare.samples import refuse_time_course

RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(24, 30))
PLAIN = [f"S{number}" for number in range(24)]
HOURS = [0, 1, 2, 4, 8, 24] * 4


def dataset(names=PLAIN, values=NOISE, **sheet):
    return Dataset(pd.DataFrame(values, names), pd.DataFrame(sheet, names))


@pytest.mark.parametrize(
    "course",
    [
        dataset([f"{hour}h_rep{at // 6}" for at, hour in enumerate(HOURS)]),
        dataset(["control", *(f"ZT{hour}" for hour in range(23))]),
        dataset(time=HOURS),
        dataset([f"X{5 * step}" for step in range(24)], NOISE.cumsum(axis=0)),
    ],
)
def test_a_plain_time_course_is_refused(course):
    with pytest.raises(InputError, match=r"time course.*`stablegrn dynamic`.*`independent`"):
        refuse_time_course(course, [])


@pytest.mark.parametrize(
    ("samples", "covariates"),
    [
        (dataset(time=HOURS), ["Time"]),
        (dataset(time=RANDOM.exponential(30, 24).round()), []),
        (dataset(time=HOURS[:12] + [np.nan] * 12), []),
        (dataset(time=[0, 24] * 12), []),
        (dataset(values=NOISE.cumsum(axis=0), pseudotime=range(24)), []),
        (dataset([f"T{number}" for number in range(1, 25)], NOISE.cumsum(axis=0)), []),
        (dataset([f"dose_{5 * step}" for step in range(24)]), []),
    ],
    ids=["adjusted for", "survival", "compendium", "before and after", "cells", "tumours", "doses"],
)
def test_other_samples_pass(samples, covariates):
    assert refuse_time_course(samples, covariates) is None


def test_public_tables(public):
    sheet = public("bsubtilis/meta_data.tsv")
    refuse_time_course(read_dataset(public("bsubtilis/expression.tsv.gz"), samples=sheet), [])
    with pytest.raises(InputError, match="time course"):
        refuse_time_course(read_dataset(public("filt0.9Data.txt")), [])
