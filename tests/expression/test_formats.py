"""GEO's formats, GCT, AnnData and R data: small made-up files, then the public ones."""

import gzip
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import rdata

from stablegrn import InputError, read_expression
from stablegrn.expression.geo import read_soft
from stablegrn.expression.read import read_dataset, read_time_series

VALUES = pd.DataFrame({"TP53": [1.0, 2.0], "MYC": [3.0, 4.0]}, ["GSM1", "GSM2"])


def platform(name, *symbols):
    rows = "".join(f"{spot}\t{symbol}\n" for spot, symbol in enumerate(symbols, start=1))
    table = f"!platform_table_begin\nID\tGene Symbol\n{rows}!platform_table_end\n"
    return f"^PLATFORM = {name}\n#ID = spot\n#Gene Symbol = gene\n{table}"


def sample(name, platform, *values):
    rows = "".join(f"{spot}\t{value}\n" for spot, value in enumerate(values, start=1))
    header = f"^SAMPLE = {name}\n!Sample_platform_id = {platform}\n!Sample_characteristics_ch1 = sex: F\n"
    return f"{header}#ID_REF = \n#VALUE = \n!sample_table_begin\nID_REF\tVALUE\n{rows}!sample_table_end\n"


LAST = sample("GSM3", "GPL2", 7, 8)
SERIES = "".join(
    [
        "^SERIES = GSE1\n",
        *(f"!Series_sample_id = GSM{number}\n" for number in (1, 2, 3)),
        platform("GPL1", "TP53", "MYC /// MYC", "A /// B", "1-Mar"),
        platform("GPL2", "MYC", "BCL6"),
        sample("GSM1", "GPL1", 1, 3, 9, 9),
        sample("GSM2", "GPL1", 2, 4, 9, 9),
        LAST,
    ]
).encode()
MATRIX = (
    b'!Series_title\t"A"\n!Sample_title\t"a"\t"b"\n!Sample_characteristics_ch1\t"sex: F"\t"sex: M"\n'
    b'!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\n"TP53"\t1\t2\n"MYC"\t3\t4\n!series_matrix_table_end\n'
)
GCT = b"#1.2\n2\t2\nName\tDescription\tGSM1\tGSM2\nTP53\ttumour protein\t1\t2\nMYC\tna\t3\t4\n"
GCT3 = b"#1.3\n2\t2\t1\t1\nid\tsize\tGSM1\tGSM2\ndose\tna\t5\t10\nTP53\t90\t1\t2\nMYC\t80\t3\t4\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "file").write_bytes(content)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    ("content", "options", "about"),
    [
        (gzip.compress(SERIES), {"platform": "gpl1"}, {"sex": ["F", "F"]}),
        (MATRIX, {}, {"sex": ["F", "M"], "title": ["a", "b"]}),
        (MATRIX.replace(b'"A"', b'"A 5" dish' + b"\nand 2 more!" * 7 + b'"'), {}, {"title": ["a", "b"]}),
        (GCT, {}, {}),
        (GCT3.replace(b"90", b"1e-05"), {}, {}),
        (GCT3, {}, {"dose": ["5", "10"]}),
    ],
    ids=["SOFT", "series matrix", "long summary", "GCT 1.2", "GCT with p-values", "GCT 1.3"],
)
def test_formats_are_known_by_their_content(saved, content, options, about):
    dataset = read_dataset(saved(content), **options)
    pd.testing.assert_frame_equal(dataset.values, VALUES)
    assert {name: dataset.samples[name].tolist() for name in about} == about


def test_a_spot_id_means_another_gene_on_each_platform(saved):
    probes = read_soft(saved(SERIES)).probes(["c-Myc", "myc"])
    assert {name: table.to_numpy().tolist() for name, table in probes.items()} == {
        "GPL1": [[3, 4]],
        "GPL2": [[7]],
    }


def test_probe_ids_match_in_any_case(saved):
    parts = [platform("GPL1", "TP53", "MYC"), sample("GSM1", "GPL1", 1, 3), sample("GSM2", "GPL1", 2, 4)]
    text = "".join(
        re.sub(r"(?m)^(\d)\t", rf"\1{end}\t", part)
        for part, end in zip(parts, ["_at", "_AT", "_At"], strict=True)
    )
    header = "^SERIES = GSE1\n!Series_sample_id = GSM1\n!Series_sample_id = GSM2\n"
    pd.testing.assert_frame_equal(read_expression(saved((header + text).encode())), VALUES)


def test_both_channels_are_described(saved):
    channels = b'ch1\t"sex: pool"\t"sex: pool"\n!Sample_characteristics_ch2'
    sheet = read_dataset(saved(MATRIX.replace(b"ch1", channels))).samples
    assert sheet.filter(like="sex").to_dict("list") == {
        "sex": ["F", "M"],
        "sex_ch1": ["pool", "pool"],
        "sex_ch2": ["F", "M"],
    }


def test_a_gene_that_is_not_found_lists_the_columns(saved):
    with pytest.raises(InputError, match=r"no probe for SPIB.*columns of GPL1 are Gene Symbol"):
        read_soft(saved(SERIES)).probes(["SPIB"])


BAD = {
    "several platforms": (SERIES, {}, r"`platform`: GPL1 \(2 samples\), GPL2"),
    "unknown platform": (SERIES, {"platform": "GPL9"}, "no platform 'GPL9'"),
    "unknown column": (SERIES, {"platform": "GPL1", "symbol_column": "ORF"}, "no column 'ORF'"),
    "cut in a table": (SERIES[:-22], {}, "cut short"),
    "cut between samples": (SERIES.removesuffix(LAST.encode()), {}, "lists 3 samples, and it holds 2"),
    "bad checksum": (gzip.compress(SERIES)[:-8] + bytes(8), {}, "damaged"),
    "text as a value": (SERIES.replace(b"1\t7", b"1\tlow"), {}, "text among its values"),
    "platform only": (platform("GPL1", "A").encode(), {}, "not the SOFT file of a GEO series"),
    "matrix without a table": (
        MATRIX.replace(b'"TP53"\t1\t2\n"MYC"\t3\t4\n', b""),
        {},
        "no expression table",
    ),
    "cut matrix": (MATRIX[:-30], {}, "cut short"),
    "cut GCT": (
        GCT.removesuffix(b"MYC\tna\t3\t4\n"),
        {},
        "promises 2 genes and 2 samples, but there are 1 and 2",
    ),
    "GCT turned": (GCT, {"genes_in": "columns"}, "always has its genes in rows"),
    "platform of a GCT": (GCT, {"platform": "GPL1"}, "Leave out `platform`"),
    "broken AnnData": (b"\x89HDF and no more", {}, "not an AnnData file"),
}


@pytest.mark.parametrize(("content", "options", "message"), BAD.values(), ids=BAD)
def test_each_bad_file(saved, content, options, message):
    with pytest.raises(InputError, match=message):
        read_expression(saved(content), **options)


def test_sparse_anndata(tmp_path):
    anndata = pytest.importorskip("anndata")
    from scipy.sparse import csr_matrix

    cells = pd.DataFrame({"batch": pd.Categorical(["a", "b"])}, VALUES.index)
    genes = pd.DataFrame({"symbol": VALUES.columns}, ["id1", "id2"])
    anndata.AnnData(csr_matrix(VALUES.to_numpy()), cells, genes).write_h5ad(tmp_path / "cells.h5ad")
    dataset = read_dataset(tmp_path / "cells.h5ad", symbol_column="symbol")
    pd.testing.assert_frame_equal(dataset.values, VALUES)
    assert dataset.samples["batch"].tolist() == ["a", "b"]


def test_r_workspace_with_other_objects_and_repeated_names():
    """The files were saved by r/save.R."""
    folder = Path(__file__).parent / "r"
    expected = pd.DataFrame({"TP53": [1.0, 2.0, 5.0], "MYC": [3.0, 4.0, 6.0]}, ["ctrl", "ctrl", "drug"])
    for name in ("workspace.RData", "matrix.rds.gz"):
        pd.testing.assert_frame_equal(read_expression(folder / name, "rows"), expected)


def test_r_data_frames(tmp_path):
    path = tmp_path / "two.rda"
    rdata.write_rda(path, {"logs": VALUES.T, "doubled": 2 * VALUES.T})
    with pytest.raises(InputError, match="`sheet`: logs, doubled"):
        read_expression(path)
    pd.testing.assert_frame_equal(read_expression(path, sheet="logs"), VALUES)
    path.write_text("not R")
    with pytest.raises(InputError, match="not readable R data"):
        read_expression(path)


@pytest.mark.parametrize(
    ("name", "options", "shape"),
    [
        ("geo/GDS73_truncated.soft.gz", {}, (31, 25)),
        ("geo/GSE285754_series_matrix.txt.gz", {}, (18, 757)),
        ("readers/all_aml_train.gct", {"genes": ["TP53"]}, (38, 7129)),
        ("dream4/insilico_size100_1_multifactorial.tsv", {}, (100, 100)),
        ("DLBCLgenes.rda", {"genes_in": "columns"}, (240, 7399)),
    ],
)
def test_public_tables(public, name, options, shape):
    assert read_expression(public(name), **options).shape == shape


def test_public_data_set_has_symbols_and_annotations(public):
    dataset = read_dataset(public("geo/GDS507.soft.gz"))
    assert dataset.values.loc["GSM11815", "PRPF8"] == 4254
    assert dataset.values.shape[1] == 17_952 - 9_187
    assert dataset.samples["disease state"].value_counts().to_dict() == {"RCC": 9, "normal": 8}


def test_public_series_without_a_table_names_its_counts(public):
    with pytest.raises(InputError, match="GSE99709_Stat3RNA-Seq-counts"):
        read_expression(public("geo/GSE99709_series_matrix.txt.gz"))


@pytest.mark.parametrize(
    ("name", "count", "times"),
    [
        ("filt0.9Data.txt", 1, [0, *range(47)]),
        ("dream4/insilico_size10_1_timeseries.tsv", 5, range(0, 1001, 50)),
        ("readers/Example2_data.txt", 2, range(0, 49, 4)),
        ("readers/Spellman.csv", 1, range(40, 261, 10)),
        ("readers/cyano.txt", 1, [0, 0.25, 1, 6, 15]),
    ],
)
def test_public_time_series(public, name, count, times):
    series = read_time_series(public(name))
    np.testing.assert_allclose([one.index for one in series], [list(times)] * count)
