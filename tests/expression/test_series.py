"""The design of a time course, from the samples' names and from sheets."""

import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError, read_dataset, read_time_series
from stablegrn.expression.series import SAMPLE, split_series


@pytest.fixture
def read(tmp_path):
    """Read one gene whose value is the place of its column, as 'time:place' for each series."""

    def read(names, sheet=None, **options):
        names = names.split(",") if isinstance(names, str) else names
        table = pd.DataFrame([range(len(names))], ["A"], names)
        table.rename_axis("gene").to_csv(tmp_path / "a.csv")
        if sheet is not None:
            pd.DataFrame({"sample": names} | sheet).to_csv(tmp_path / "sheet.csv", index=False)
            options["samples"] = tmp_path / "sheet.csv"
        series = read_time_series(tmp_path / "a.csv", **options)
        return sorted(" ".join(f"{time:g}:{place:g}" for time, place in one["A"].items()) for one in series)

    return read


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("t10,t2,t1", ["1:2 2:1 10:0"]),
        ("0,30min,1 h,1.5hours", ["0:0 0.5:1 1:2 1.5:3"]),
        ("T0,6h,day1,2d", ["0:0 6:1 24:2 48:3"]),
        ("day 1,day 2", ["1:0 2:1"]),
        ("wt_12_h_1,wt_1_day_1,wt_2_days_1", ["12:0 24:1 48:2"]),
        ("00:00,00:30,01:00", ["0:0 0.5:1 1:2"]),
        ("t0,t0p5,t2", ["0:0 0.5:1 2:2"]),
        ("c0a,c5a,h0a,h5a", ["0:0 5:1", "0:2 5:3"]),
        ("-2,0,2", ["-2:0 0:1 2:2"]),
        ("E10.5,E12.5,E14.5", ["10.5:0 12.5:1 14.5:2"]),
        ("X0,X0.1,X1,X2", ["0:0 0:1 1:2 2:3"]),
        ("X0,X0.1,X0.2,X0.3", ["0:0 0.1:1 0.2:2 0.3:3"]),
        ("0h,0.1h,0.2h,1h", ["0:0 0.1:1 0.2:2 1:3"]),
        ("X0,X1,X2,X0.1,X1.1,X2.1", ["0:0 1:1 2:2", "0:3 1:4 2:5"]),
        ("CT2.1,CT2.2,CT4.1,CT4.2,CT6.2", ["2:0 2:1 4:2 4:3 6:4"]),
        ("0,0,1,1", ["0:0 0:1 1:2 1:3"]),
        ("0,2,1,0,2,1,2,0", ["0:0 0:3 0:7 1:2 1:5 2:1 2:4 2:6"]),
        ("1,2,3,0,1,2", ["0:3 1:4 2:5", "1:0 2:1 3:2"]),
        ("S1_0h,S2_0h,S3_4h,S4_4h,S5_8h", ["0:0 0:1 4:2 4:3 8:4"]),
        ("before_0h,early_1h,late_2h", ["0:0 1:1 2:2"]),
        ("none_0h,a_2h,b_2h,a_4h,b_4h", ["0:0 2:1 4:3", "0:0 2:2 4:4"]),
        ("wt_0h,wt_2h,wt_4h,ko_4h,oe_2h", ["0:0 2:1 4:2", "nan:3 nan:4"]),
    ],
)
def test_times_and_borders_from_names(read, header, expected):
    assert read(header) == expected


@pytest.mark.parametrize(
    "name",
    [
        "ZT{time}_rep{number}",
        "{word}_{time}h",
        "rep{number}_{time}",
        "Donor {number} Day {time}",
        "Subject {number} Hour {time}",
        "Donor.{number}.Day.{time}",
        "Day {time} Donor {number}",
        "mouse{number}_day_{time}",
        "{word} {time} days {number}",
        "{word}_{time}_day_{number}",
        "P{number}_W{time}",
        "D{number}_d{time}",
        "D{number}_{time}",
        "{time}h_D{number}",
        "{time}hr{number}",
        "{word}_{time}",
        "{word}{time}",
        "{time}_{word}",
        "{time}_{number}",
        "{word}_{time}_{number}",
        "ts{number}_{time}",
        "wt{number}.{time}h",
        "{word}_T{time}_R{number}",
        "1M_sorbitol_{time}_min_{word}",
        "10uM_{word}_{time}",
        "LIB{serial}_{word}_{time}hpi_S{serial}",
    ],
)
@pytest.mark.parametrize("times", [(0, 4, 8, 24), (2, 6, 12, 48)])
def test_names_are_read_as_a_set(read, name, times):
    names = [
        name.format(time=time, number=number, word=word, serial=17 * time + number)
        for time in times
        for number, word in enumerate(["wt", "ko", "oe"], start=1)
    ]
    assert read(names) == [" ".join(f"{t}:{3 * at + one}" for at, t in enumerate(times)) for one in range(3)]


def test_days_that_count_from_one_beside_donors_that_do(read):
    names = [f"Donor {donor} Day {day}" for donor in (1, 2) for day in (1, 2, 3)]
    assert read(names) == ["1:0 2:1 3:2", "1:3 2:4 3:5"]


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("S1,S2,S3", r"Cannot read times from 'S1'.*one series, in order.*`even_steps`"),
        ("GSM11815,GSM11832,GSM12069", "Cannot read times"),
        ("157,51,126,7", "Cannot read times"),
        ("P101_pre,P101_post,P205_pre,P205_post", "Cannot read times"),
        ("a_1,a_2,a_3,b_1,b_2,b_3", "count time points, and not replicates"),
        ("0,1,control,3", "times from 'control'"),
        ("day1_0h,day1_6h,day2_0h,day2_6h", "times may be 1, 2 or 0, 6"),
        ("x_0_0,x_0_5,x_10_0,x_10_5", "times may be"),
        ("a_0h,a_1h,b_1h,c_1h,d_2h,e_2h", "Too few series have two time points"),
    ],
)
def test_unclear_names_are_a_question(read, header, message):
    with pytest.raises(InputError, match=message):
        read(header)


def test_even_steps_count_the_time_points_of_each_series(read):
    assert read("S3,S1,S2", even_steps=True) == ["0:0 1:1 2:2"]
    assert read("a_1,b_1,a_2,b_2", even_steps=True) == ["0:0 1:2", "0:1 1:3"]
    assert read("0h,1h,1h,24h", even_steps=True) == ["0:0 1:1 1:2 2:3"]


NAMES = [f"m{number}" for number in range(12)]
DAYS = [0, 0, 0, 0, 1, 1, 1, 1, 3, 3, 3, 3]
FOUR = [f"0:{one} 1:{one + 4} 3:{one + 8}" for one in range(4)]
POOLED = [" ".join(f"{day}:{place}" for place, day in enumerate(DAYS))]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ({"Time (h)": DAYS, "genotype": list("abcd") * 3}, FOUR),
        ({"day": DAYS, "Tier": list("abcd") * 3, "lane": list("112212122211")}, FOUR),
        ({"days_post_infection": DAYS, "who": list("aabb") * 3, "virus": list("xy") * 6}, FOUR),
        ({"stage": [f"{day} h" for day in DAYS], "Replicates": [1, 2, 3, 4] * 3}, FOUR),
        ({"title": [f"liver {day} h, {'abcd'[at % 4]}" for at, day in enumerate(DAYS)]}, FOUR),
        (
            {"time": DAYS, "published_time": DAYS[::-1], "series": list("abcd") * 3, "rep": [1] * 11 + [2]},
            FOUR,
        ),
        ({"timepoint": [1] * 4 + [2] * 4 + [3] * 4, "days_in_culture": DAYS, "rep": list("abcd") * 3}, FOUR),
        ({"time": DAYS, "lane": list("111223334412")}, POOLED),
        ({"time": DAYS, "subject": NAMES, "RIN": [7.5, 8.1, 9.2] * 4}, POOLED),
        (
            {"time": DAYS, "arm": ["start"] * 4 + list("xxyy") * 2, "who": list("ab") * 6},
            [f"0:{one % 2} 0:{one % 2 + 2} 1:{one + 4} 3:{one + 8}" for one in (0, 2, 1, 3)],
        ),
        ({"time": [0, 5, 9] + [None] * 9}, ["0:0 5:1 9:2", " ".join(f"nan:{at}" for at in range(3, 12))]),
        (
            {
                "PseudoTime1": [0.3, 0.1, 0.2, 0.4] + [None] * 8,
                "PseudoTime2": [None] * 4 + [*range(8, 0, -1)],
            },
            ["0.1:1 0.2:2 0.3:0 0.4:3", " ".join(f"{12 - at}:{at}" for at in range(11, 3, -1))],
        ),
        (
            {"time": [f"2024-03-0{day + 1}" for day in DAYS]},
            [" ".join(f"{24 * d}:{p}" for p, d in enumerate(DAYS))],
        ),
    ],
)
def test_the_design_in_a_sheet(read, sheet, expected):
    assert read(NAMES, sheet) == sorted(expected)


def test_arms_in_the_names_count_though_the_sheet_has_the_times(read):
    assert read("wt_1,ko_2,wt_3,ko_4", {"time": [0, 0, 5, 5]}) == ["0:0 5:2", "0:1 5:3"]


@pytest.mark.parametrize(
    ("sheet", "message", "answer"),
    [
        ({"day": DAYS, "hour": [1, 2, 3] * 4, "rep": list("abcd") * 3}, "day, hour", {"time_column": "day"}),
        ({"when": DAYS, "rep": list("abcd") * 3}, "columns when has them", {"time_column": "when"}),
        (
            {"day": DAYS, "who": list("abcd") * 3, "well": list("abcdbcdacdab")},
            "by who or by well",
            {"series_columns": ["who"]},
        ),
    ],
)
def test_two_readings_of_a_sheet_are_a_question_that_an_option_answers(read, sheet, message, answer):
    with pytest.raises(InputError, match=f"{message}.*`{next(iter(answer))}`"):
        read(NAMES, sheet)
    assert read(NAMES, sheet, **answer) == FOUR


def test_even_steps_do_not_run_from_one_subject_to_the_next(read):
    with pytest.raises(InputError, match="indiv may tell series apart"):
        read(NAMES[:6], {"indiv": list("aaabbb")}, even_steps=True)


def test_inferelators_links(read):
    sheet = {"prevCol": [None, "a", "a", "b", None], "del.t": [None, 10, 20, 5, None]}
    assert read("a,b,c,d,e", sheet) == ["0:0 10:1 15:3", "0:0 20:2", "nan:4"]
    with pytest.raises(InputError, match="in a circle"):
        read("a,b", {"prevCol": ["b", "a"], "del.t": [1, 1]})


def test_times_and_series_from_columns(tmp_path):
    (tmp_path / "a.csv").write_text("replicate,time,A\n1,0,1.5\n2,0,2.5\n1,1,3.5\n2,1,4.5\n")
    assert [one.to_dict() for one in read_time_series(tmp_path / "a.csv")] == [
        {"A": {0: 1.5, 1: 3.5}},
        {"A": {0: 2.5, 1: 4.5}},
    ]


def test_a_column_of_series_parts_rows_without_times(tmp_path):
    (tmp_path / "a.csv").write_text("series,A\nwt,1.5\nwt,2.5\nko,3.5\nko,4.5\n")
    assert [one["A"].tolist() for one in read_time_series(tmp_path / "a.csv")] == [[3.5, 4.5], [1.5, 2.5]]


def test_public_arms_share_each_donors_baseline(public):
    series = split_series(
        read_dataset(public("tcell/Count.Matrix.rda"), samples=public("tcell/metadata.rda"))
    )
    np.testing.assert_array_equal([one.values.index for one in series], [[0, 6, 12, 24, 48, 72]] * 8)
    assert all(
        one.samples["Replicates"].nunique() == one.samples["Condition"].iloc[1:].nunique() == 1
        for one in series
    )
    assert len({name for one in series for name in one.samples[SAMPLE]}) == 44
