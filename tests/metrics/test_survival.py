import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter

from stablegrn.metrics.cox import RIDGE, fit_cox
from stablegrn.metrics.survival import Patients, high_risk, permutation_p, survival_table


def cohort(seed, size=120, effect=0.0, confounding=0.0):
    rng = np.random.default_rng(seed)
    batch = rng.integers(0, 2, (size, 1)).astype(float)
    genes = rng.normal(size=(size, 3)) + confounding * batch
    death = rng.exponential(np.exp(-effect * genes[:, 0] - confounding * batch[:, 0]))
    seen = rng.exponential(2, size)
    return genes, batch, np.minimum(death, seen), death <= seen


@pytest.mark.parametrize("seed", range(3))
def test_cox_matches_lifelines(seed):
    genes, _, time, event = cohort(seed, effect=0.7)
    genes = genes / genes.std(axis=0, ddof=1)
    table = pd.DataFrame(genes).assign(time=time, event=event)
    expected = CoxPHFitter(penalizer=RIDGE / len(time)).fit(table, "time", "event")
    beta, value, information, _ = fit_cox(genes, time, event)
    np.testing.assert_allclose(np.linalg.inv(information), expected.variance_matrix_, atol=1e-4)
    np.testing.assert_allclose(beta, expected.params_, atol=1e-3)
    assert value == pytest.approx(expected.log_likelihood_, abs=1e-3)


def test_tied_times_share_a_risk_set():
    genes, _, time, event = cohort(0, effect=0.7)
    time = np.round(time, 1)
    beta, value, *_ = fit_cox(genes, time, event)
    score = genes @ beta
    breslow = sum(score[i] - np.log(np.exp(score[time >= time[i]]).sum()) for i in np.flatnonzero(event))
    assert value == pytest.approx(breslow - RIDGE * beta @ beta / 2)


def test_a_gene_that_orders_the_deaths_stays_finite():
    time = np.arange(30.0)
    assert 3 < fit_cox(-time[:, None] / time.std(), time, np.ones(30, dtype=bool))[0][0] < 100


def test_a_patients_outcome_never_enters_their_own_score():
    genes, batch, time, event = cohort(1)
    fold = np.arange(len(time)) % 5
    other_time = np.where(fold == 0, np.exp(-5 * genes[:, 1]), time)
    one, other = (high_risk(Patients.of(genes, batch, own, event), fold) for own in (time, other_time))
    assert (one == other)[fold == 0].all()
    assert (one != other)[fold != 0].any()


def analysed(seed, size=60, effect=0.0):
    genes, batch, time, event = cohort(seed, size, effect)
    return survival_table(Patients.of(genes, batch[:, :0], time, event), list("ABC"), batch, seed, 5, 19)


def test_a_planted_effect_is_found():
    table = analysed(2, size=120, effect=1)
    assert (table["permutation_p"] == 1 / 20).all()
    ratios = table.dropna(subset="gene")
    for name in ("hazard_ratio", "adjusted_ratio"):
        assert (ratios[f"{name}_low"] < np.exp([1, 0, 0])).all()
        assert (ratios[f"{name}_high"] > np.exp([1, 0, 0])).all()
        assert ratios[f"{name}_low"].iloc[0] > 1
    at_risk = table.groupby("risk")["at_risk"].max()
    assert at_risk["high"] + at_risk["low"] == at_risk["all"] == 120
    survival = table[table["time"] < 0.5].groupby("risk")["survival"].min()
    assert survival["high"] + 0.3 < survival["low"]


def test_cohorts_with_no_signal_show_none():
    tables = [analysed(seed) for seed in range(200)]
    passed = [table["permutation_p"][0] <= 0.05 for table in tables]
    assert 0.01 <= np.mean(passed) <= 0.08
    assert ["high" in set(table["risk"]) for table in tables] == passed
    for name in ("hazard_ratio", "adjusted_ratio"):
        excluded = [((table[f"{name}_low"] > 1) | (table[f"{name}_high"] < 1)).any() for table in tables]
        assert np.mean(excluded) <= 0.08


def test_a_covariate_that_explains_the_signature_removes_it():
    def p_value(seed, adjusted):
        genes, batch, time, event = cohort(seed, confounding=2)
        return permutation_p(Patients.of(genes, batch if adjusted else batch[:, :0], time, event), seed, 19)

    assert all(p_value(seed, adjusted=False) <= 0.05 for seed in range(3))
    assert np.mean([p_value(seed, adjusted=True) for seed in range(8)]) > 0.25
