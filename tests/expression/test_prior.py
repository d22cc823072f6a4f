import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError, read_prior
from stablegrn.expression.edge_lists import read_edges
from stablegrn.expression.prior import as_prior
from stablegrn.expression.reference import read_reference

PAIRS = [["A", "NA"], ["B", "Y"]]
EDGE_TABLE = """regulator,target,coefficient,score,p_value,q_value,stability,selected
A,NA,0.3,9,,0.01,,True
B,Y,-2,8,,0.01,,True
B,Z,1,1,,0.9,,False
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="prior.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("text", "signs", "weights"),
    [
        ("B,Y\nA,NA\nA,NA\n", [0, 0], [1, 1]),
        ("A,NA,1\nA,Y,0\nB,Y,1\n", [0, 0], [1, 1]),
        ("source,target,weight\nA,NA,0.5\nB,Y,-2\n", [1, -1], [0.5, 2]),
        ("target;TF;sign;weight\nNA;A;;0,5\nY;B;-;2,5\n", [0, -1], [0.5, 2.5]),
        ("A,NA,Unknown,123\nB,Y,Repression,456\n", [0, -1], [1, 1]),
        ("regulator,target,sign\nA,NA,1\nA,NA,-1\nB,Y,1\nB,Y,0\n", [0, 1], [1, 1]),
        ("tf,confidence,target,mor\nA,A,NA,1\nB,C,Y,-1\nB,E,Z,1\n", [1, -1], [1, 1]),
        ("A,B\nNA,1,0\nY,0,-3\nZ,0,0\n", [1, -1], [1, 3]),
        (",NA,Y,Z\nA,1,,\nB,,1,\n", [0, 0], [1, 1]),
        ("regulator,NA,Y\nA,TRUE,FALSE\nB,FALSE,TRUE\n", [0, 0], [1, 1]),
        ("target,A,B\nNA,1,0\nY,0,1\n", [0, 0], [1, 1]),
        (EDGE_TABLE, [1, -1], [1, 1]),
        (EDGE_TABLE.replace(",", ";").replace(".", ",").replace("True", "TRUE"), [1, -1], [1, 1]),
    ],
)
def test_forms_of_a_prior(saved, text, signs, weights):
    prior = read_prior(saved(text))
    assert prior.to_numpy().tolist() == [
        [*pair, *rest] for pair, *rest in zip(PAIRS, signs, weights, strict=True)
    ]
    pd.testing.assert_frame_equal(as_prior(prior), prior)


def test_numbered_genes_are_no_matrix(saved):
    assert read_prior(saved("7157,1,1\n7157,1026,1\n4609,595,1\n"))["target"].tolist() == ["595", "1", "1026"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EDGE_TABLE.replace("True", "False"), "no edge that is selected"),
        ("A,B,0\n", "has no edge"),
        ("A,B,inf\n", "infinite"),
    ],
)
def test_unusable_priors(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_prior(saved(text))


def test_a_matrix_is_a_reference_whose_zeros_are_candidates(saved):
    reference = read_reference(saved("A,B\nNA,1,0\nY,0,1\nZ,0,0\n"))
    assert len(reference) == 6
    assert reference.loc[reference["true"], ["regulator", "target"]].to_numpy().tolist() == PAIRS


def test_an_edge_of_unknown_sign_is_true(saved):
    assert read_reference(saved("regulator,target,sign\nA,B,1\nA,C,-1\nA,D,\n"))["true"].all()


def test_the_only_measure_of_another_tool_is_its_score(saved):
    edges = read_edges(saved("Regulator,Target,MI,pvalue\nA,B,0.4,0.001\nA,C,0.1,0.04\n"))
    assert np.array_equal(edges["score"], [0.4, 0.1])


@pytest.mark.parametrize(
    ("name", "counts"), [("dorothea_hs.rda", (13223, 271, 2050)), ("dorothea_mm.rda", (12895, 273, 1857))]
)
def test_dorothea_as_general_readers_of_r_data_give_it(public, name, counts):
    prior = read_prior(public(name))
    assert (len(prior), prior["regulator"].nunique(), (prior["sign"] < 0).sum()) == counts
