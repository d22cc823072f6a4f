"""Small imitations of real files that are easily misread. Their genes are independent, but for case 26."""

from pathlib import Path

import pytest

from stablegrn import InputError, inspect
from stablegrn.analysis.network import plan_network
from stablegrn.analysis.request import NetworkRequest
from stablegrn.cli.main import main
from stablegrn.expression.reference import read_reference
from stablegrn.expression.samples import read_sample_sheet

LISTED = {"regulators": "regulators.txt"}


@pytest.fixture(autouse=True)
def among_the_cases(monkeypatch):
    monkeypatch.chdir(Path(__file__).with_name("cases"))


@pytest.mark.parametrize(
    ("table", "options", "samples", "aside", "transform"),
    [
        ("01_low_counts.tsv", LISTED, 200, "", "counts"),
        ("02_position_columns.csv", LISTED, 40, "LocusLinkID,StartPosition,EndPosition", "none"),
        ("03_deseq2_with_values.csv", LISTED, 12, "baseMean,log2FoldChange,lfcSE,stat,pvalue,padj", "none"),
        ("05_unheaded_last_column.csv", LISTED, 10, "(no name)", "none"),
        ("07_xena_corner.tsv", LISTED, 10, "", "none"),
        ("13_without_it.tsv", LISTED, 17, "", "none"),
        ("14_mixed_annotation.csv", LISTED, 10, "cytoband", "none"),
        ("15_call_columns.csv", {"genes_in": "rows"}, 10, "Gene Description,call", "log"),
        ("16_no_header.txt", LISTED | {"genes_in": "rows"}, 10, "", "none"),
        ("17_table.tsv", {"samples": "17_clinical.txt", "covariates": ["AGE"]}, 10, "", "none"),
        ("17_table.tsv", {"samples": "18_sheet_in_columns.csv", "covariates": ["batch"]}, 10, "", "none"),
        ("23_long.csv", LISTED, 10, "", "none"),
    ],
)
def test_static_tables(table, options, samples, aside, transform):
    found = inspect(table, **options)
    assert (found.samples["used"].sum(), ",".join(found.set_aside), found.transform) == (
        samples,
        aside,
        transform,
    )
    assert not found.samples["odd"].any()
    assert (
        not plan_network(NetworkRequest(tables=[table], stability=0, **options))
        .result()
        .edges["selected"]
        .any()
    )


@pytest.mark.parametrize(
    ("table", "sheet", "times", "steady"),
    [
        ("08_ct_dot_3_replicates.csv", None, [sorted([*range(2, 25, 2)] * 3)], 0),
        ("08_ct_dot_4_replicates.csv", None, [sorted([*range(2, 25, 2)] * 4)], 0),
        ("09_table.tsv", "09_sheet.tsv", [range(3), range(3, 7), range(5), range(5)], 0),
        ("10_table.tsv", "10_meta_data.tsv", [range(0, 151, 30)] * 2, 2),
        ("10_table.tsv", "11_pseudotime.csv", [[step / 10 for step in range(14)]], 0),
        ("26_donor_day.tsv", None, [range(0, 39, 2)] * 3, 0),
    ],
)
def test_time_courses(table, sheet, times, steady):
    samples = inspect(table, samples=sheet).samples
    assert samples["time"].isna().sum() == steady
    assert [sorted(one) for _, one in samples.dropna().groupby("series")["time"]] == list(map(list, times))


def test_a_wild_sample_makes_no_edge_is_named_and_can_be_left_out(caplog):
    request = NetworkRequest(tables=["13_one_bad_sample.tsv"], stability=0, **LISTED)
    assert not plan_network(request).result().edges["selected"].any()
    assert "1 odd sample, far further from the rest than is usual: m01" in caplog.text
    assert inspect("13_one_bad_sample.tsv").samples.query("odd")["sample"].tolist() == ["m01"]
    assert "Odd samples  none" in str(inspect("13_one_bad_sample.tsv", ignore=["m01"]))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("07_xena_corner.tsv", "cannot tell whether the genes are the rows"),
        ("22_matrix.mtx", "Matrix Market.*Convert it to .h5ad"),
        ("22_cells.loom", "loom file.*Convert it to .h5ad"),
    ],
)
def test_questions_and_other_formats(table, message):
    with pytest.raises(InputError, match=message):
        inspect(table)


def test_the_command_shows_the_design_and_refuses_it_as_static(capsys, tmp_path):
    assert main(["inspect", "09_table.tsv", "--samples", "09_sheet.tsv"]) == 0
    assert "4, with 13 steps" in capsys.readouterr().out
    static = [
        "static",
        "26_donor_day.tsv",
        "--method",
        "ols",
        "--top",
        "4",
        "-o",
        str(tmp_path / "edges.tsv"),
    ]
    assert main(static) == 2
    assert "stablegrn dynamic" in capsys.readouterr().err
    assert main([*static, "--independent"]) == 0
    assert len((tmp_path / "edges.tsv").read_text().splitlines()) == 1 + 4 * 3


def test_a_title_above_comments_and_a_total_below_a_matrix_change_nothing(tmp_path):
    (tmp_path / "sheet").write_text("My cohort\n" + Path("17_clinical.txt").read_text())
    assert list(read_sample_sheet(tmp_path / "sheet")) == ["SAMPLE_ID", "AGE"]
    (tmp_path / "matrix").write_text(Path("21_matrix_reference.tsv").read_text() + "Total\t1\t1\nA remark\n")
    assert read_reference(tmp_path / "matrix").equals(read_reference("21_matrix_reference.tsv"))
