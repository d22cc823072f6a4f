import numpy as np
import pandas as pd
import pytest
from regulons import experiment
from scipy import stats

from stablegrn import InputError, rank_regulators
from stablegrn.prepare.activity import activities, comparable


def test_an_activity_is_the_slope_across_genes():
    rng = np.random.default_rng(0)
    values, weights = rng.normal(size=(5, 40)), rng.choice([0, 0, 1, -1], (40, 1))
    slopes = [stats.linregress(weights[:, 0], sample).slope for sample in comparable(values)]
    np.testing.assert_allclose(activities(values, 7 * weights)[:, 0], slopes)


def test_three_against_three_is_calibrated_though_targets_move_together():
    found = pd.concat(rank_regulators(*experiment(seed), "kind:a:b").regulators for seed in range(15))
    assert 0.02 < (found["p_value"] < 0.05).mean() < 0.08
    assert (found["q_value"] <= 0.05).sum() <= 2
    assert ((found["low"] > 0) | (found["high"] < 0)).equals(found["p_value"] < 0.05)


def test_changed_regulators_are_found_and_drag_no_others_along():
    found = rank_regulators(*experiment(1, changed=4), "KIND:A:b")
    changed = found.regulators.query("q_value <= 0.05").set_index("regulator")["change"]
    assert set(changed.index) == {"TF0", "TF1", "TF2", "TF3"}
    means = found.activities.iloc[:3].mean() - found.activities.iloc[3:].mean()
    np.testing.assert_allclose(changed, means[changed.index])
    assert (changed > 0).all()


def test_one_regulator_alone_gets_about_students_t():
    table, prior, sheet = experiment(2, each=4)
    found = rank_regulators(table, prior, sheet, "kind:a:b", regulators=["tf5"])
    student = stats.ttest_ind(*np.split(found.activities["TF5"].to_numpy(), 2)).pvalue
    assert found.regulators["p_value"].item() == pytest.approx(student, rel=0.1)


def test_a_covariate_takes_away_what_it_explains():
    table, prior, sheet = experiment(3, each=30)
    sheet["batch"] = ["x"] * 24 + ["y"] * 30 + ["x"] * 6
    table.iloc[:, :12] += 4 * np.outer(sheet["batch"] == "x", prior["sign"][:12])
    plain, adjusted = (
        rank_regulators(table, prior, sheet[::-1], "kind:a:b", names).regulators.set_index("regulator")
        for names in ([], ["batch"])
    )
    assert plain.loc["TF0", "q_value"] < 0.01 < adjusted.loc["TF0", "q_value"]


def test_a_regulator_with_few_targets_is_not_judged():
    table, prior, sheet = experiment(0)
    found = rank_regulators(table, prior[8:], sheet, "kind:a:b")
    last = found.regulators.iloc[-1]
    assert (last["regulator"], last["targets"]) == ("TF0", 4)
    assert "could not be judged" in last["note"] and np.isnan(last["q_value"])
    assert "TF0" not in found.activities
    assert rank_regulators(table, prior[:2], sheet, "kind:a:b").regulators["q_value"].isna().all()


@pytest.mark.parametrize(
    ("contrast", "covariates", "message"),
    [
        ("kind", [], "COLUMN:A:B"),
        ("kind:a:A", [], "COLUMN:A:B"),
        ("sort:a:b", [], "no column 'sort'"),
        ("kind:a:c", [], r"0 samples of 'c'.*a \(3\), b \(3\)"),
        ("kind:a:b", ["kind"], "follow the groups"),
    ],
)
def test_unusable_contrasts(contrast, covariates, message):
    with pytest.raises(InputError, match=message):
        rank_regulators(*experiment(0), contrast, covariates)


def test_a_prior_in_other_names_is_refused():
    table, prior, _ = experiment(0)
    with pytest.raises(InputError, match="None of the prior's targets"):
        rank_regulators(table.add_prefix("ENS"), prior)


def test_samples_that_share_a_name_are_told_apart():
    table, prior, _ = experiment(0)
    found = rank_regulators(table.set_axis(list("aabcde")), prior, regulators=["absent"])
    assert list(found.activities.index[:3]) == ["a #1", "a #2", "b"]
    assert found.regulators.empty
