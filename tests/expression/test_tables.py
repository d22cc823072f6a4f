"""Text tables and workbooks as people save them."""

import datetime
import gzip

import numpy as np
import openpyxl
import pandas as pd
import pytest

from stablegrn import InputError, read_expression
from stablegrn.expression import cells, files

CLEAN = "gene,S1,S2,S3\nTP53,1.5,2.25,1003.1\nNA,-0.5,NA,2\nMüller,1,2.5,3\n"
VALUES = pd.DataFrame(
    {"TP53": [1.5, 2.25, 1003.1], "NA": [-0.5, np.nan, 2], "Müller": [1, 2.5, 3]}, ["S1", "S2", "S3"]
)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_expression(path, **options)

    return read


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "blanks between cells": CLEAN.replace(",", "   "),
    "decimal commas": SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1003", "1.003"),
    "thousands commas": CLEAN.replace("1003.1", '"1,003.1"'),
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308"),
    "gzip": gzip.compress(CLEAN.encode()),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "My experiment, May 2024\n,,,\n" + CLEAN,
    "comments": "# made by a pipeline\nsep=,\n" + CLEAN,
    "groups above the header": "group,a,a,b\n" + CLEAN,
    "groups below the header": CLEAN.replace("S3\n", "S3\ngroup,a,a,b\n"),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "stray spaces": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "totals and a footnote": CLEAN + "Total,2,4.75,1008.1\nMeasured in May\n",
    "counting tool's summary": CLEAN + "__no_feature,9,9,9\n",
    "description": 'gene,about,S1,S2,S3\nTP53,"a, b; c",1.5,2.25,1003.1\nNA,,-0.5,NA,2\nMüller,d,1,2.5,3\n',
    "gene length": "Geneid,Length,S1,S2,S3\nTP53,900,1.5,2.25,1003.1\nNA,80,-0.5,NA,2\nMüller,7,1,2.5,3\n",
    "row numbers": ",gene,S1,S2,S3\n1,TP53,1.5,2.25,1003.1\n2,NA,-0.5,NA,2\n3,Müller,1,2.5,3\n",
    "genes in columns": VALUES.rename_axis("Sample ID").to_csv(),
    **{
        f"gap as {gap!r}": CLEAN.replace(",NA,", f",{gap},")
        for gap in ("", "n/a", "#N/A", "NaN", "null", "-")
    },
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_each_form_gives_the_clean_table(read, content):
    pd.testing.assert_frame_equal(read(content), VALUES)


@pytest.mark.parametrize("header", ['"S1","S2","S3"', '"","S1","S2","S3"', "S1,S2,S3,"])
def test_headers_from_r(read, header):
    pd.testing.assert_frame_equal(read(CLEAN.replace("gene,S1,S2,S3", header), genes=["tp53"]), VALUES)


def test_utf8_is_never_taken_for_another_encoding(read):
    assert list(read("gene,a,b\nIL1β,1,2\n")) == ["IL1β"]


def test_another_encoding_is_reported_with_the_names_at_risk(read, caplog):
    read(CLEAN.encode("cp1252"))
    assert "windows-1252" in caplog.text and "Müller" in caplog.text


def test_three_decimals_after_a_comma_are_not_thousands_among_small_values(read):
    assert read("gene;a;b\nA;8,673;9\nB;7,125;6,500\n")["A"].tolist() == [8.673, 9]


@pytest.mark.parametrize("written", ["({})", "{}-", "\uff0d{}"])
def test_negatives_as_spreadsheets_may_write_them(read, written):
    one, two, three = map(written.format, ["1.5", "2", "0.25"])
    table = read(f"gene,a,b\nA,{one},1\nB,{two},{three}\n")
    assert table.to_dict("list") == {"A": [-1.5, 1], "B": [-2, -0.25]}


def test_numeric_gene_ids_stay_as_written(read):
    assert list(read("entrez,a,b\n007,10,20\n7157,30,40\n")) == ["007", "7157"]


def test_a_table_without_row_names_has_genes_in_columns(read):
    table = read("geneA,geneB\n0.5,0.25\n0.1,0.2\n")
    assert table.to_dict("list") == {"geneA": [0.5, 0.1], "geneB": [0.25, 0.2]}


def test_the_column_that_matches_the_listed_genes_names_them(read):
    content = "gene_id,gene_name,a,b\nENSG00000141510,TP53,1,2\nENSG00000136997,MYC,3,4\n"
    assert (
        list(read(content, genes=["MYC"]))
        == list(read(content, symbol_column="Gene_Name"))
        == ["TP53", "MYC"]
    )
    assert list(read(content)) == ["ENSG00000141510", "ENSG00000136997"]


def test_listed_genes_outweigh_the_corner_cell(read):
    assert list(read("gene,TP53,MYC\nS1,1,2\nS2,3,4\n", genes=["TP53"])) == ["TP53", "MYC"]


def test_a_sample_named_like_a_factor_does_not_turn_the_table(read):
    factors = ["WT1", *(f"ZNF{number}" for number in range(50))]
    assert list(read("gene,WT1,KO1\nabc,1,2\ndef,3,4\n", genes=factors)) == ["abc", "def"]


def test_a_repeated_gene_is_averaged_and_a_gap_in_one_probe_does_not_shift_it(read, caplog):
    table = read("gene,a,b,c,d\nA,1,2,3,\nA,11,,13,\nB,1,1,2,2\n")
    np.testing.assert_array_equal(table["A"], [6, 7, 8, np.nan])
    assert "averaged the entries of 1 gene" in caplog.text


def test_many_rows_called_na_are_unnamed_and_not_one_gene(read, caplog):
    assert list(read("gene,a,b\nNA,1,2\nA,1,3\nNA,5,6\n---,1,1\n")) == ["A"]
    assert "dropped 3 probes" in caplog.text


def test_probes_are_named_from_a_table_of_symbols(read, tmp_path):
    (tmp_path / "symbols.tsv").write_text("gene\tspot\nMYC\t11\nMYC\t12\nTP53\t13\n")
    table = read(",11,12,13,14\na,1,3,5,7\nb,2,4,6,8\n", symbols=tmp_path / "symbols.tsv")
    assert table.to_dict("list") == {"MYC": [2, 3], "TP53": [5, 6]}


BAD = {
    "empty": ("", "is empty"),
    "header only": ("gene,a,b\n", "no rows below"),
    "one column": ("gene\nA\nB\n", "one column only"),
    "no numbers": ("gene,a,b\nA,x,y\nB,x,x\n", "no column of numbers"),
    "no header": ("TP53,2.5,1.5,3.5\nMYC,1,2,3\n", "no header"),
    "no names at all": ("0.5,0.1\n0.3,0.2\n", "no names"),
    "no evidence": (",a,b\nc,1,2\nd,3,4\n", "`genes_in='rows'` or `genes_in='columns'`"),
    "text in a cell": (CLEAN.replace("2.25", "about 2"), r"line 2: 'about 2' \(TP53, S2\) is text"),
    "spreadsheet error": (CLEAN.replace("2.25", "#DIV/0!"), "'#DIV/0!'"),
    "underscore": (CLEAN.replace("2.25", "2_25"), "'2_25'"),
    "infinity": (CLEAN.replace("2.25", "-Inf"), "infinite value, first for TP53 in S2"),
    "date": (CLEAN.replace("TP53", "2-Sep"), "into dates: 2-Sep"),
    "date as a day number": (CLEAN + "A,1,2,3\nB,1,2,3\n44256,1,2,3\n", "into dates: 44256"),
    "thousands or decimals": ("gene;a;b\nA;1,234;512\nB;2,500;17\n", "decimal mark or a thousands"),
    "thousands points or decimals": ("gene;a;b\nA;1.234;512\nB;2.500;17\n", "decimal mark or a thousands"),
    "one number in another notation": ("gene;a;b\nA;0,5;1.234\nB;2,5;1,7\nC;1,1;1,2\n", "'1.234'"),
    "short row": (CLEAN + "B,1,2", "line 5: fewer cells"),
    "long row": (CLEAN + "B,1,2,3,4\n", "line 5: more cells"),
    "open quotation mark": (CLEAN.replace("TP53", '"TP53'), "line 2: a quotation mark"),
    "cut gzip": (gzip.compress(CLEAN.encode())[:-9], "damaged or cut short"),
    "web page": ("<!DOCTYPE html><html>Not found</html>", "web page"),
    "binary": (bytes(range(8)) * 50, "not a text table"),
    "broken workbook": (b"PK\x03\x04 and no more", "not a readable workbook"),
}


@pytest.mark.parametrize(("content", "message"), BAD.values(), ids=BAD)
def test_each_bad_table_is_named_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=f"table.txt.*{message}"):
        read(content)


def test_an_absent_file_and_a_folder(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            read_expression(path)


def test_size_limits(read, monkeypatch):
    monkeypatch.setattr(cells, "MAX_CELLS", 10)
    with pytest.raises(InputError, match="limit of 10 cells"):
        read(CLEAN)
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        read(gzip.compress(CLEAN.encode() * 100))


ROWS = [
    ["gene", "S1", "S2", "S3"],
    ["TP53", 1.5, "2.25", 1003.1],
    ["NA", -0.5, None, 2],
    ["Müller", 1, 2.5, 3],
]


def test_a_workbook_with_one_table_needs_no_option(tmp_path):
    path = workbook(tmp_path / "a.xlsx", notes=[["Measured in May"]], data=[["Title"], [], *ROWS])
    pd.testing.assert_frame_equal(read_expression(path), VALUES)


def test_a_workbook_of_several_tables_asks_which(tmp_path):
    path = workbook(tmp_path / "a.xlsx", raw=ROWS[:2], logs=ROWS)
    with pytest.raises(InputError, match=r"several sheets: raw, logs.*`sheet`"):
        read_expression(path)
    with pytest.raises(InputError, match="no sheet 'log'"):
        read_expression(path, sheet="log")
    pd.testing.assert_frame_equal(read_expression(path, sheet="Logs"), VALUES)


def test_a_date_in_a_workbook(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[*ROWS, [datetime.date(2024, 3, 1), 1, 2, 3]])
    with pytest.raises(InputError, match="into dates: 2024-03-01"):
        read_expression(path)
