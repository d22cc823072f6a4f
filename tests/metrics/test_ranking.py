from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from stablegrn import InputError
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges


def pairs(text, **columns):
    return pd.DataFrame([tuple(pair) for pair in text.split()], columns=["regulator", "target"]).assign(
        **columns
    )


@pytest.mark.parametrize("seed", range(5))
def test_areas_match_scikit_learn_with_ties_and_unlisted_pairs(seed):
    random = np.random.default_rng(seed)
    table = pairs(" ".join(map("".join, permutations("ABCDEFGH", 2))))
    table["true"] = random.random(len(table)) < 0.3
    table["score"] = random.integers(0, 4, len(table)) + table["true"] * random.integers(0, 2, len(table))
    ranking = score_edges(table[table["score"] > 0], table.drop(columns="score"))
    assert ranking.auroc == pytest.approx(roc_auc_score(table["true"], table["score"]))
    assert ranking.aupr == pytest.approx(average_precision_score(table["true"], table["score"]))


def test_early_precision_takes_a_whole_tie_and_no_zero():
    reference = pairs("AB AC AD AE AF", true=[True, True, False, False, False])
    ranking = score_edges(pairs("AB AC AD AE", score=[2, 1, 1, 1]), reference)
    assert ranking.early_precision == 2 / 4
    assert score_edges(pairs("AB AC", score=[2, 0]), reference).early_precision == 1
    assert score_edges(pairs("AB AD AC", score=[3, 2, 1]), reference).early_precision == 1 / 2


def test_an_empty_network_scores_at_chance():
    ranking = score_edges(pairs("", score=1.0), pairs("AB BC", true=True))
    assert (ranking.auroc, ranking.aupr, ranking.early_precision) == (0.5, ranking.chance, 0)


def test_candidates_of_a_list_of_true_edges():
    reference = pairs("AB AB ac BD AA", true=True)
    edges = pairs("AA CA AZ AB AC BD BA", score=[9, 8, 7, 3, 3, 2, 1])
    ranking = score_edges(edges, reference)
    assert (ranking.candidates, ranking.true_edges, ranking.aupr) == (6, 3, 1)
    assert score_edges(edges, reference, regulators=["a"]).candidates == 3


@pytest.mark.parametrize(
    ("edges", "reference", "message"),
    [
        (pairs("AB", score=1), pairs("AB AB", true=[True, False]), "A -> B as both true and false"),
        (pairs("AB", score=1), pairs("AB", true=True), "both true and false pairs"),
        (pairs("XY", score=1), pairs("AB BC", true=True), "no name in common"),
        (pairs("AB", score=-1), pairs("AB BC", true=True), "negative"),
    ],
)
def test_what_cannot_be_scored(edges, reference, message):
    with pytest.raises(InputError, match=message):
        score_edges(edges, reference)


@pytest.mark.parametrize(
    ("name", "text", "true"),
    [
        ("a.tsv", "A\tB\t1\nNA\tC\t0\n", [True, False]),
        ("a.txt", "A B\nNA C\n", [True, True]),
        ("a.csv", "Target;TF\nB;A\nC;NA\n", [True, True]),
        ("a.csv", "one,other,linked\nA,B,1\nNA,C,0\n", [True, False]),
        ("a.csv", "regulator,target,known\nA,B,TRUE\nNA,C,FALSE\n", [True, False]),
        ("a.tsv", "A\tB\tActivation\t123\nNA\tC\tRepression\t456\n", [True, True]),
        ("a.csv", "Gene1,Gene2,Type\nA,B,+\nNA,C,-\n", [True, True]),
        ("a.sif", "A\tpd\tB\nNA\tpd\tC\n", [True, True]),
    ],
)
def test_forms_of_a_reference(tmp_path, name, text, true):
    (tmp_path / name).write_text(text)
    assert read_reference(tmp_path / name).to_dict("list") == {
        "regulator": ["A", "NA"],
        "target": ["B", "C"],
        "true": true,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A\nB\n", "one column only"),
        ("regulator,target\n", "lists no edges"),
        ("A,B\nC,\nD,E\n", "line 2: a regulator or a target is missing"),
        ("A,B,1\nA,C,0\nB,C,maybe\n", "line 3: 'maybe'"),
        (",A,B\nA,0,1\nB,0,0\n", "square matrix"),
        ("gene,A,B\nC,0,1\nD,1,x\nE,0,0\n", "line 3: the matrix has 'x' under B"),
    ],
)
def test_bad_references(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_reference(tmp_path / "a.csv")
