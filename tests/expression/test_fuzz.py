"""Whatever a file holds, a reader returns a result or raises InputError."""

import os
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stablegrn import InputError, infer_dynamic, infer_static, read_expression
from stablegrn.expression.edge_lists import read_edges
from stablegrn.expression.genes import read_gene_list
from stablegrn.expression.read import read_time_series
from stablegrn.expression.reference import read_reference
from stablegrn.expression.samples import match_samples, read_sample_sheet
from stablegrn.metrics.ranking import score_edges
from stablegrn.prepare.covariates import encode_covariates

bounded = settings(
    max_examples=int(os.environ.get("STABLEGRN_FUZZ", 60)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

BODY = "".join(
    f"{gene}\t" + "\t".join(f"{(k * k * t + t * t) % 11}.5" for t in range(10)) + "\n"
    for k, gene in enumerate("ABC", 1)
)
TIMES = "\t".join(f"{time}h" for time in range(10))
TABLE = f"gene\t{TIMES}\n{BODY}"
EDGES = pd.DataFrame({"regulator": ["A", "B"], "target": ["B", "C"], "score": [2.0, 1.0]})
REFERENCE = pd.DataFrame({"regulator": ["A", "B"], "target": ["B", "C"], "true": True})
SOFT = (
    "^DATASET = GDS1\n!dataset_sample_count = 2\n#ID_REF = a\n#IDENTIFIER = b\n#GSM1 = c\n#GSM2 = d\n"
    "!dataset_table_begin\nID_REF\tIDENTIFIER\tGSM1\tGSM2\n1\tA\t1\t2\n2\tB\t3\t4\n!dataset_table_end\n"
)
READERS = {
    "static": (TABLE, lambda path: infer_static(read_expression(path), method="ols", independent=True)),
    "dynamic": (TABLE, lambda path: infer_dynamic(read_time_series(path), method="ols")),
    "genes in columns": ("time,series,A,B\n0,a,1,2\n1,a,3,4\n0,b,5,6\n1,b,7,8\n", read_time_series),
    "GCT": (f"#1.3\n3\t10\t0\t0\nid\t{TIMES}\n{BODY}", read_expression),
    "SOFT": (SOFT, read_expression),
    "series matrix": (
        f"!Sample_title\t{TIMES}\n!series_matrix_table_begin\n{TABLE}!series_matrix_table_end\n",
        read_expression,
    ),
    "gene list": ("gene,kind\nA,x\nB,y\n", read_gene_list),
    "sample sheet": (
        "sample,batch,age\na,x,1.5\nb,x,2\nc,y,3\n",
        lambda path: encode_covariates(match_samples(read_sample_sheet(path), ["a", "b", "c"]).iloc[:, 1:]),
    ),
    "reference": ("A\tB\t1\nB\tC\t0\nA\tC\t1\n", lambda path: score_edges(EDGES, read_reference(path))),
    "edges": (
        "regulator\ttarget\tcoefficient\tscore\tp_value\tq_value\tstability\tselected\nA\tB\t1\t2\t\t0\t\tTrue\n",
        lambda path: score_edges(read_edges(path), REFERENCE),
    ),
}
PIECES = [
    *'\t\n\r,;"# .-0\0²é',
    "",
    "NA",
    "inf",
    "1e999",
    "1e300",
    "1,234",
    "time",
    "gene",
    "A",
    "\n\n",
    "\t\t",
]
edits = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from([0, 0, 1, 2, 5, 40, 999]), st.sampled_from(PIECES)),
    max_size=5,
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "file.txt"


@pytest.mark.parametrize("kind", READERS)
def test_the_undamaged_file_is_read(path, kind):
    text, read = READERS[kind]
    path.write_text(text)
    assert read(path) is not None


@pytest.mark.parametrize("kind", READERS)
@bounded
@given(edits)
def test_damaged_files(path, kind, changes):
    text, read = READERS[kind]
    for place, length, piece in changes:
        start = place % (len(text) + 1)
        text = text[:start] + piece + text[start + length :]
    path.write_bytes(text.encode())
    with suppress(InputError):
        read(path)


@bounded
@given(
    st.binary(max_size=40)
    | st.lists(st.sampled_from(PIECES), max_size=25).map(lambda parts: "".join(parts).encode())
)
def test_arbitrary_content(path, content):
    path.write_bytes(content)
    for read in (read_time_series, read_gene_list, read_sample_sheet, read_reference, read_edges):
        with suppress(InputError):
            read(path)


@bounded
@given(
    st.lists(st.floats(-1e9, 1e9), min_size=6, max_size=6),
    st.sampled_from([(",", "."), ("\t", "."), (";", ","), ("\t", ",")]),
    st.booleans(),
)
def test_numbers_survive_any_notation_and_orientation(path, numbers, marks, turned):
    table = pd.DataFrame(np.reshape([*numbers, 0.5, 0.25], (4, 2)), list("abcd"), ["NA", "007"])
    saved = table.T.rename_axis("gene") if turned else table.rename_axis("sample")
    saved.to_csv(path, sep=marks[0], decimal=marks[1])
    pd.testing.assert_frame_equal(read_expression(path), table, check_exact=True)
