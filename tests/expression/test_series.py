import numpy as np
import pytest

from stablegrn import InputError
from stablegrn.expression.read import read_time_series
from stablegrn.expression.series import regular_steps


@pytest.fixture
def read(tmp_path):
    """Read one gene whose value is the place of its column, as {time: value} for each series."""

    def read(header, **options):
        names = header.split(",")
        (tmp_path / "a.csv").write_text(f"gene,{header}\nA,{','.join(map(str, range(len(names))))}\n")
        return [one["A"].to_dict() for one in read_time_series(tmp_path / "a.csv", **options)]

    return read


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("t10,t2,t1", [{1: 2, 2: 1, 10: 0}]),
        ("0,30min,1 h,1.5hours", [{0: 0, 0.5: 1, 1: 2, 1.5: 3}]),
        ("day 1,day 2", [{1: 0, 2: 1}]),
        ("-2,0,2", [{-2: 0, 0: 1, 2: 2}]),
        ("X0,X0.1,X1,X2", [{0: 0.5, 1: 2, 2: 3}]),
        ("X0,X0.1,X0.2,X0.3", [{0: 0, 0.1: 1, 0.2: 2, 0.3: 3}]),
        ("X0,X1,X2,X0.1,X1.1,X2.1", [{0: 0, 1: 1, 2: 2}, {0: 3, 1: 4, 2: 5}]),
        ("0,0,1,1", [{0: 0.5, 1: 2.5}]),
        ("1,2,3,0,1,2", [{1: 0, 2: 1, 3: 2}, {0: 3, 1: 4, 2: 5}]),
        ("ZT0_rep1,ZT0_rep2,ZT4_rep1,ZT4_rep2", [{0: 0, 4: 2}, {0: 1, 4: 3}]),
        ("wt_0h,ko_0h,wt_2h,ko_2h", [{0: 1, 2: 3}, {0: 0, 2: 2}]),
        ("rep1_0,rep2_0,rep1_5,rep2_5", [{0: 0, 5: 2}, {0: 1, 5: 3}]),
    ],
)
def test_times_and_borders_from_names(read, header, expected):
    assert read(header) == expected


def test_times_and_series_from_a_sample_sheet(read, tmp_path):
    (tmp_path / "sheet.csv").write_text("sample,Time (h),genotype\nd,0,ko\nc,2,ko\nb,0,wt\na,2,wt\n")
    assert read("a,b,c,d", samples=tmp_path / "sheet.csv") == [{0: 3, 2: 2}, {0: 1, 2: 0}]


def test_times_and_series_from_columns(tmp_path):
    (tmp_path / "a.csv").write_text("replicate,time,A\n1,0,1.5\n2,0,2.5\n1,1,3.5\n2,1,4.5\n")
    assert [one.to_dict() for one in read_time_series(tmp_path / "a.csv")] == [
        {"A": {0: 1.5, 1: 3.5}},
        {"A": {0: 2.5, 1: 4.5}},
    ]


def test_a_column_of_series_parts_rows_without_times(tmp_path):
    (tmp_path / "a.csv").write_text("series,A\nwt,1.5\nwt,2.5\nko,3.5\nko,4.5\n")
    assert [one["A"].tolist() for one in read_time_series(tmp_path / "a.csv")] == [[3.5, 4.5], [1.5, 2.5]]


def test_times_from_the_titles_of_samples(read, tmp_path):
    (tmp_path / "sheet.csv").write_text("sample,title\nGSM1,liver 4 h\nGSM2,liver 0 h\n")
    assert read("GSM1,GSM2", samples=tmp_path / "sheet.csv") == [{0: 1, 4: 0}]


def test_samples_without_times_are_taken_in_order_only_if_asked(read):
    with pytest.raises(InputError, match=r"Cannot read times from 'S1'.*`even_steps`"):
        read("S1,S2,S3")
    assert read("S1,S2,S3", even_steps=True) == [{0: 0, 1: 1, 2: 2}]


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("0,1,control,3", "times from 'control'"),
        ("0,2,1,0,2,1,2,0", "no clear order"),
        ("a_0h,b_1h,c_2h", "No series has two time points"),
    ],
)
def test_unclear_times(read, header, message):
    with pytest.raises(InputError, match=message):
        read(header)


def test_no_step_crosses_a_border_or_a_gap(caplog):
    steps = regular_steps([np.array([0, 1, 2, 4, 5.0]), np.array([6, 7, 8.0])])
    assert steps.tolist() == [0, 1, 3, 5, 6]
    assert "left out 1 step of another length than 1, after time 2" in caplog.text


def test_rounded_times_are_even():
    assert len(regular_steps([np.array([0, 0.33, 0.67, 1, 1.33])])) == 4


def test_uneven_spacing_stops():
    with pytest.raises(InputError, match="unevenly spaced, with steps of 1, 2, 4"):
        regular_steps([np.array([0, 1, 2, 4, 8.0])])
