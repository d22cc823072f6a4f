import networkx
import numpy as np
import openpyxl
import pandas as pd
import pytest

from stablegrn import InputError
from stablegrn.expression.edge_lists import read_edges
from stablegrn.report import export as files

EDGES = pd.DataFrame(
    {
        "regulator": ["NA", "=1+1", "007"],
        "target": ['<b>"x", y', "SEPT2", "'=a"],
        "coefficient": [-0.1, 1 / 3, 2.0],
        "score": [3.0, 2.0, 1e-30],
        "p_value": np.nan,
        "q_value": [0.01, 0.02, 0.9],
        "stability": np.nan,
        "selected": [True, True, False],
    }
)


@pytest.mark.parametrize("name", ["edges.tsv", "edges.csv", "edges.tsv.gz", "edges.CSV.GZ"])
@pytest.mark.parametrize("rows", [3, 0])
def test_a_table_comes_back_exactly(tmp_path, monkeypatch, name, rows):
    monkeypatch.setattr(files, "CHUNK", 2)
    files.write_edges(EDGES.head(rows), tmp_path / name)
    pd.testing.assert_frame_equal(read_edges(tmp_path / name), EDGES.head(rows), check_exact=True)


def test_pandas_reads_back_numbers_of_any_size_and_any_text(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"number": rng.normal(size=6) * 10.0 ** rng.integers(-300, 300, 6), "count": range(6)}
    )
    table = table.assign(text=['a"b', "c,d", "e\nf", np.nan, "g", "g"], gaps=[np.inf, np.nan, 1, 2, 3, 4])
    files.write_edges(table, tmp_path / "a.csv")
    found = pd.read_csv(tmp_path / "a.csv", float_precision="round_trip")
    pd.testing.assert_frame_equal(found, table, check_exact=True)


def test_a_table_saved_again_by_a_european_spreadsheet(tmp_path):
    table = EDGES.head(1)
    (tmp_path / "a.csv").write_text("My edges\n" + table.to_csv(sep=";", decimal=",", index=False))
    pd.testing.assert_frame_equal(read_edges(tmp_path / "a.csv"), table)


@pytest.mark.parametrize("header", ["", "TF\ttarget\timportance\n", "Gene1\tGene2\tEdgeWeight\n"])
def test_other_tools_tables(tmp_path, header):
    (tmp_path / "a.tsv").write_text(header + "A\tB\t0.5\n")
    assert read_edges(tmp_path / "a.tsv")[["regulator", "target", "score"]].to_numpy().tolist() == [
        ["A", "B", 0.5]
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\nA,B\n", "needs the columns"),
        ("A,B,1\nB,C,high\n", "line 2"),
        ("A,B,1\n1-Mar,C,2\n", "into dates"),
    ],
)
def test_bad_tables(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_edges(tmp_path / "a.csv")


def test_no_name_becomes_a_formula_or_a_date(tmp_path):
    files.write_edges(EDGES, tmp_path / "a.tsv")
    assert "\n'=1+1\t" in (tmp_path / "a.tsv").read_text()
    files.write_workbook(EDGES, tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[3][:2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("SEPT2", "s")]


def test_graphml_holds_the_selected_edges(tmp_path):
    files.write_graphml(EDGES, tmp_path / "a.graphml")
    graph = networkx.read_graphml(tmp_path / "a.graphml")
    assert list(graph.edges) == [("NA", '<b>"x", y'), ("=1+1", "SEPT2")]
    assert graph.edges["NA", '<b>"x", y'] == {"sign": -1, "coefficient": -0.1, "score": 3, "q_value": 0.01}


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def run_out_of_room(edges, file, separator):
        file.write("regulator")
        raise OSError("No space left on device")

    monkeypatch.setattr(files, "print_edges", run_out_of_room)
    (tmp_path / "a.tsv").write_text("old")
    with pytest.raises(OSError, match="No space"):
        files.write_edges(EDGES, tmp_path / "a.tsv")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.tsv", "old")]


def test_further_columns_are_carried_everywhere(tmp_path):
    edges = EDGES.assign(
        probability=[1, 0.5, np.nan], programme=["=P", None, "1"], in_prior=[True, False, True]
    )
    files.write_edges(edges, tmp_path / "a.tsv")
    (tmp_path / "b.csv").write_text((tmp_path / "a.tsv").read_text().replace("\t", ";"))
    for name in ("a.tsv", "b.csv"):
        pd.testing.assert_frame_equal(read_edges(tmp_path / name).fillna(-1), edges.fillna(-1))
    files.write_workbook(edges, tmp_path / "a.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "a.xlsx").active[2][-3:]] == [
        1,
        "=P",
        True,
    ]
    files.write_graphml(edges, tmp_path / "a.graphml")
    edge = networkx.read_graphml(tmp_path / "a.graphml").edges["NA", '<b>"x", y']
    assert (edge["probability"], edge["programme"], edge["in_prior"]) == (1, "=P", True)
