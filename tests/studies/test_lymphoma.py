from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from generated_gse60 import OLD_NAMES, REGULATORS, TARGETS, generate

from stablegrn.errors import InputError
from stablegrn.studies.fang.gse60 import by_patient, read_gse60
from stablegrn.studies.fang.lymphoma import cohort_edges
from stablegrn.studies.fang.lymphoma_tables import (
    against_reference,
    appendix_table,
    printed_edges,
    roc_curves,
)
from stablegrn.studies.fang.rosenwald import read_rosenwald
from stablegrn.studies.fang.subtypes import subtype_edges
from stablegrn.tables import read_table

FACTS = Path(__file__).parents[2] / "resources"
REFERENCE = read_table(FACTS / "germinal_center_edges.tsv")
PRINTED = read_table(FACTS / "fang2023_tables.tsv")


def test_the_real_truncated_gse60(public):
    arrays = read_gse60(public("geo/GSE60_truncated_family.soft.gz"), {"BIRC3": []}, "GENE_SYM")
    assert arrays.samples["platform"].value_counts().to_dict() == {"GPL174": 31, "GPL175": 35, "GPL176": 67}
    assert arrays.samples["normal"].value_counts().to_dict() == {True: 31, False: 102}
    assert (arrays.samples["patient"].count(), arrays.samples["patient"].nunique()) == (68, 45)
    patients = by_patient(arrays, public("DLBCL.rda"), needed=[]).samples
    assert (len(patients), patients["years"].count(), set(patients["subtype"])) == (42, 40, {"GCB", "ABC"})


def test_finding_none_of_the_genes_lists_the_columns(public):
    with pytest.raises(InputError, match=r"BACH2.*GENE_SYM.*GENE_NAME"):
        read_gse60(public("geo/GSE60_truncated_family.soft.gz"), {"BACH2": []}, "GENE_SYM")


@pytest.mark.parametrize("absent", ["ATR", "IRF8"])
def test_a_gene_absent_from_a_platform_is_fitted_on_the_others(tmp_path, caplog, absent):
    soft, planted, values = generate(REFERENCE, ("GPL174", absent))
    (tmp_path / "generated.soft.gz").write_bytes(soft)
    genes = {gene: [OLD_NAMES.get(gene, gene)] for gene in values}
    table = read_gse60(tmp_path / "generated.soft.gz", genes, "GENE_SYM").values
    assert table.isna().sum()[lambda gaps: gaps > 0].to_dict() == {absent: 31}
    assert table.loc["GSM40", "TP53"] == table["TP53"].median()
    assert np.nanquantile(np.abs(table - values), 0.99) < 0.1
    assert f"{absent} is absent from GPL174" in caplog.text
    assert "TP53: filled" in caplog.text

    edges = cohort_edges(table, REGULATORS, TARGETS, ["robust"], seed=0)
    involved = (edges["regulator"] == absent) | (edges["target"] == absent)
    assert (edges["samples"] == np.where(involved, 102, 133)).all()
    np.testing.assert_allclose(
        edges["coefficient"][involved], planted.stack().to_numpy()[involved], atol=0.15
    )


def test_genes_that_no_platform_has_are_named_and_left_out(tmp_path, caplog):
    soft, _, values = generate(REFERENCE)
    (tmp_path / "generated.soft.gz").write_bytes(soft)
    table = read_gse60(tmp_path / "generated.soft.gz", {gene: [] for gene in values}, "GENE_SYM").values
    assert set(values) - set(table) == set(OLD_NAMES)
    assert all(f"Left out {gene}." in caplog.text for gene in OLD_NAMES)
    edges = cohort_edges(table, REGULATORS, TARGETS, ["awte"], seed=0)
    assert appendix_table("fang_tableA1", edges, PRINTED)["source"].value_counts().tolist() == [5, 3]


def test_subtypes_are_fitted_apart():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 2)), columns=["A", "B"])
    subtype = pd.Series(["on"] * 70 + ["off"] * 50)
    table["B"] += 2 * table["A"] * (subtype == "on")
    off, on = subtype_edges(table, subtype, ["A", "absent"], ["B"]).itertuples()
    assert (off.samples, on.samples) == (50, 70)
    assert off.low < 0 < off.high < on.low < 2 < on.high
    assert subtype_edges(table, subtype, ["A"], ["absent"]).empty


def test_printed_coefficients_give_the_printed_cutoff():
    roc = roc_curves(against_reference(printed_edges(PRINTED), REFERENCE), "coefficient")
    assert round(roc.query("best and method == 'awte'")["cutoff"].item(), 2) == 0.26


@pytest.mark.parametrize("sign", [1, -1])
def test_agreement_with_the_printed_table(sign):
    edges = printed_edges(PRINTED)
    table = appendix_table("fang_tableA3", edges.assign(coefficient=sign * 2 * edges["coefficient"]), PRINTED)
    assert table[["correlation", "sign_agreement"]].iloc[0].tolist() == pytest.approx([sign, max(sign, 0)])
    assert table.query("source == 'ours' and regulator == 'BCL6'")["BCL2"].item() == sign * 2 * -0.586


def test_rosenwald_against_an_independent_implementation(public):
    files = map(public, ["DLBCLgenes.rda", "DLBCLpatients.rda", "patients.csv"])
    cohort = read_rosenwald(*files, read_table(FACTS / "rosenwald_spots.tsv"), REGULATORS + TARGETS)
    assert (cohort.values.shape, cohort.samples["died"].sum()) == ((240, 9), 138)
    edges = cohort_edges(cohort.values, REGULATORS, TARGETS, ["awte"], seed=0).set_index(
        ["regulator", "target"]
    )
    expected = {
        ("SPIB", "IRF4"): 0.50,
        ("BCL6", "IRF4"): -0.39,
        ("BACH2", "IRF4"): -0.37,
        ("BACH2", "AICDA"): -0.21,
    }
    assert edges["coefficient"][list(expected)].to_dict() == pytest.approx(expected, abs=0.006)
    assert set(edges["common"]) == {"IRF8"}
