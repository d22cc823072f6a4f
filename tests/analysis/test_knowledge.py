"""Known edges and perturbed genes."""

import numpy as np
import pandas as pd
import pytest
from planted import assert_recovered, named, regulators_of, regulons, selected

from stablegrn import InputError, fit_static, infer_static
from stablegrn.prepare.perturbed import labels_of, perturbed_genes


def prior_of(pairs):
    return pd.DataFrame(sorted(pairs), columns=["regulator", "target"])


@pytest.fixture(scope="module")
def network():
    """A table, its edges, and the two thirds of them that are known."""
    table, truth, _ = regulons(np.random.default_rng(0), regulators=8, size=12, others=60)
    return table, truth, {pair for pair in truth if int(pair[1][1:]) % 3}


@pytest.mark.parametrize("level", ["unmeasured", "flat", "noise"])
def test_a_regulators_new_targets_are_ranked_first_through_its_known_targets(network, level):
    table, _, known = network
    regulators = regulators_of(table)
    table = table.assign(R0=5.0 if level == "flat" else np.random.default_rng(1).normal(size=len(table)))
    table = table.drop(columns="R0") if level == "unmeasured" else table
    result = fit_static(table, regulators, prior=prior_of(known))
    new = result.edges.query("regulator == 'R0' and not in_prior").head(4)
    assert set(new["target"]) == {"T0", "T3", "T6", "T9"}
    assert result.tables["prior_worth"]["verdict"][0] == "useful"


def test_an_unmeasured_regulators_edges_are_selected_with_their_sign(network):
    table, truth, known = network
    edges = infer_static(table.drop(columns="R0"), regulators_of(table), prior=prior_of(known))
    own = edges[edges["selected"] & (edges["regulator"] == "R0")]
    assert len(selected(own) & truth) >= 8 and len(selected(own) & truth - known) >= 2
    assert selected(own) & truth == selected(own[own["coefficient"] > 0.5])


def test_the_listed_regulators_may_all_be_unmeasured(network, caplog):
    table, _, known = network
    prior = prior_of(known | {("RARE", "T1")})
    assert fit_static(table.drop(columns="R0"), ["r0", "RARE"], prior=prior).regulators == ["R0"]
    assert caplog.text.count("absent from the table") == 1 and "too few known targets: RARE." in caplog.text


def test_an_edge_is_never_selected_on_the_priors_word_alone(network):
    table, truth, known = network
    false = {(f"R{one % 8}", f"T{100 + one}") for one in range(16)}
    edges = infer_static(table, regulators_of(table), prior=prior_of(known | false))
    assert_recovered(edges, truth)
    edges = edges.set_index(["regulator", "target"])
    assert set(edges.index[edges["in_prior"]]) == known | false
    assert edges.loc[sorted(known), "supported"].mean() > 0.9
    assert edges.loc[sorted(false), "supported"].sum() <= 3
    assert edges.loc[sorted(false), "selected"].sum() <= 1
    assert not edges.loc[~edges["in_prior"], "supported"].any()


def test_a_shuffled_prior_is_called_worthless_and_does_no_harm(network, caplog):
    table, truth, known = network
    prior = prior_of(known)
    prior["target"] = np.random.default_rng(2).permutation(table.columns[8:])[: len(prior)]
    result = fit_static(table, regulators_of(table), prior=prior)
    assert result.tables["prior_worth"]["verdict"][0] == "worthless" and "worthless" in caplog.text
    plain = selected(infer_static(table, regulators_of(table)))
    assert len(plain & truth) > 30
    assert len(selected(result.edges) ^ plain) <= 0.1 * len(plain)


def test_knock_outs_give_edges_their_direction():
    rng = np.random.default_rng(3)
    labels = np.array([f"{role}{one}" for role in "RT" for one in range(6)] * 3 + ["WT"] * 24)
    values = rng.normal(size=(len(labels), 12))
    for gene, name in enumerate(labels[:12]):
        values[:, gene] += values[:, gene - 6] * (gene >= 6)
        values[labels == name, gene] = rng.normal(-6, 0.2, 3)
    table = named(values, 6)
    edges = infer_static(table, perturbed=pd.Series(labels, table.index)[::-1])
    truth = {(f"R{one}", f"T{one}") for one in range(6)}
    assert set(edges[["regulator", "target"]].head(6).itertuples(index=False, name=None)) == truth
    assert selected(edges) >= truth


def test_labels_name_several_genes_or_a_control(caplog):
    genes = ["TP53", "MYC", "CTRL", "7157", "lin 4"]
    labels = ["tp53, MYC", "MYC+TP53", ["MYC"], 7157.0, "lin 4", "ctrl", "WT", "", np.nan, None, "TP53;MYX"]
    found = perturbed_genes(pd.Series(labels), genes)
    assert [list(np.flatnonzero(row)) for row in found] == [[0, 1], [0, 1], [1], [3], [4], *[[]] * 5, [0]]
    assert "no usable gene of the table: MYX." in caplog.text


def test_labels_come_by_sample_or_in_order():
    samples = pd.Index(["a", "b", "c"])
    for labels in [{"b": "MYC"}, [None, "MYC", None], pd.Series(["", "MYC", "", "X"], list("cbad"))]:
        assert perturbed_genes(labels_of(labels, samples), ["MYC", "X"]).tolist() == [[0, 0], [1, 0], [0, 0]]
    with pytest.raises(InputError, match="2 items for 3 samples"):
        labels_of(["MYC", ""], samples)
    with pytest.raises(InputError, match=r"\(siMYC\) are not among"):
        perturbed_genes(pd.Series(["siMYC", "control"]), ["MYC"])
