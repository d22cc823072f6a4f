import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError
from stablegrn.expression.genes import find_genes, read_gene_list
from stablegrn.expression.samples import column_numbers, match_samples, read_sample_sheet, sheet_columns
from stablegrn.prepare.covariates import encode_covariates


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file.txt").write_text(text, encoding="utf-8")
        return tmp_path / "file.txt"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nNA\nMYC",
        "\ufeffTP53 \r\n\r\nNA\r\nMYC\r\nTP53\r\n",
        "# my factors\nGene\nTP53\nNA\nMYC\n",
        "TP53, NA, MYC\n",
        "TP53 NA MYC\n",
        '"","x"\n"1","TP53"\n"2","NA"\n"3","MYC"\n',
        "family;Symbol\np53;TP53\n;NA\nbHLH;MYC\n",
        "TP53\ttumour protein\nNA\tnarrow abdomen\nMYC\tan oncogene\n",
    ],
)
def test_forms_of_a_gene_list(saved, text):
    assert read_gene_list(saved(text)) == ["TP53", "NA", "MYC"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "empty"),
        ("gene\n", "lists no genes"),
        ("A\n1-Mar\n", "into dates"),
        ("A,B\nC,D\n", "several columns"),
    ],
)
def test_bad_gene_lists(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_gene_list(saved(text))


def test_genes_match_in_any_case_unless_that_is_ambiguous(caplog):
    assert find_genes(["tp53", "Dl", "DL", "SPIB"], ["TP53", "Dl", "dl"], "regulator") == ["TP53", "Dl"]
    assert "Left out 2 of the 4 regulators as absent from the table: DL, SPIB" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "sample,batch\nb,2\n1-a,1\nother,3\n",
        "My samples\n\nbatch;name\n1;1-A\n2;B\n",
        '"batch"\t"age"\n"1-a"\t1\t50\n"b"\t2\t60\n',
        "sample,batch\n1-a,1\nb,2\nb,2\n",
    ],
)
def test_a_sheet_is_matched_by_name(saved, text):
    matched = match_samples(read_sample_sheet(saved(text)), ["1-a", "b"])
    assert sheet_columns(matched, ["Batch"]).to_dict() == {"Batch": {"1-a": "1", "b": "2"}}


def test_names_that_r_has_rewritten(saved):
    assert match_samples(read_sample_sheet(saved("id,batch\n1-a,x\n")), ["X1.a"])["batch"].tolist() == ["x"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,batch\na,1\nc,2\n", "no row for 1 of the table's 2 samples: b. It has c"),
        ("sample,batch\na,1\nb,2\nb,3\n", "different rows for one sample: b"),
        ("sample,batch,batch\na,1,1\nb,2,2\n", "two columns called batch"),
        ("sample,plate\na,1\nb,2\n", "no column 'batch'.*sample, plate"),
        ("sample,batch\na,1\nb,two\n", "has 'two' for b"),
    ],
)
def test_bad_sheets(saved, text, message):
    with pytest.raises(InputError, match=message):
        matched = match_samples(read_sample_sheet(saved(text)), ["a", "b"])
        column_numbers(sheet_columns(matched, ["batch"])["batch"])


def test_codes_are_categories_and_measurements_are_numbers():
    sheet = pd.DataFrame(
        {
            "wave": [1, 2, 3] * 3,
            "dose": ["0,5", "1,5", "2", "4", "1", "3", "7", "8", "9,5"],
            "drug": ["None", "Taxol", "taxol", "none", "none", "Taxol", "none", "none", "Taxol"],
            "copy": list("xyz") * 3,
        }
    )
    encoded = encode_covariates(sheet)
    assert list(encoded) == ["wave=2", "wave=3", "dose", "drug=taxol"]
    assert encoded["dose"].tolist() == [0.5, 1.5, 2, 4, 1, 3, 7, 8, 9.5]


def test_a_heading_makes_categories_only_as_a_whole_word():
    numbers = [*range(10)] * 2
    assert encode_covariates(pd.DataFrame({"parasite": numbers})).shape[1] == 1
    assert encode_covariates(pd.DataFrame({"tumourSite_id": numbers})).shape[1] == 9


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["a", np.nan, "b"], "missing for 1"),
        (["a", "b", "c"], "differs for every sample"),
        ([*map(str, range(50, 60)), ">89"], "'>89'"),
        ([1.5, np.inf, 2.5], "not a number for 1"),
    ],
)
def test_bad_covariates(cells, message):
    with pytest.raises(InputError, match=message):
        encode_covariates(pd.DataFrame({"age": cells}))
