import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.prepare.steps import one_row_a_time, regular_steps


def test_replicates_are_averaged_and_steady_states_left_out(caplog):
    tables = [pd.DataFrame({"A": [1.0, 3, 5]}, [0, 0, 1]), pd.DataFrame({"A": [9.0]}, [np.nan])]
    (series,) = one_row_a_time([Dataset(table, table[[]]) for table in tables])
    assert series.values["A"].to_dict() == {0: 2, 1: 5}
    assert "Left out 1 sample in no series" in caplog.text


def test_no_step_crosses_a_border_or_a_gap(caplog):
    steps = regular_steps([np.array([0, 1, 2, 4, 5.0]), np.array([6, 7, 8.0])])
    assert steps.tolist() == [0, 1, 3, 5, 6]
    assert "left out 1 step of another length than 1, after time 2" in caplog.text


def test_rounded_times_are_even():
    assert len(regular_steps([np.array([0, 0.33, 0.67, 1, 1.33])])) == 4


def test_uneven_spacing_stops():
    with pytest.raises(InputError, match="unevenly spaced, with steps of 1, 2, 4"):
        regular_steps([np.array([0, 1, 2, 4, 8.0])])
