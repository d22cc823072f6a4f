from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from stablegrn.methods.fit import benjamini_hochberg
from stablegrn.metrics.accuracy import Counts, counts_at_best_cutoff, iner
from stablegrn.metrics.ranking import score_edges
from stablegrn.metrics.roc import roc_table
from stablegrn.metrics.stability import network_stability
from stablegrn.metrics.uncertainty import Estimate, greatest, least, mean_of, median_of

seeds = pytest.mark.parametrize("rng", [np.random.default_rng(seed) for seed in range(8)])


@seeds
def test_rates_match_scikit_learn(rng):
    found, true = rng.random((2, 40)) < 0.4
    counts = Counts.of(found, true)
    expected = metrics.precision_recall_fscore_support(true, found, average="binary")[:3]
    assert (counts.precision, counts.recall, counts.f_measure) == pytest.approx(expected)
    assert counts.fdr == pytest.approx(1 - expected[0])


def test_nothing_found_has_no_false_discoveries():
    counts = counts_at_best_cutoff(np.zeros(4), np.array([True, False, False, True]))
    assert (counts.fdr, counts.recall, counts.distance) == (0, 0, 1)
    assert iner(np.array([1.0, -1]), np.array([0.5, 1])) == 2.5


@seeds
def test_best_cutoff_matches_trying_every_one(rng):
    true = rng.random((5, 10)) < 0.4
    estimate = np.round(true + rng.normal(0, 0.6, true.shape), 1)
    every = [Counts.of(np.abs(estimate) > cut, true).distance for cut in [0, *np.abs(estimate).ravel()]]
    assert counts_at_best_cutoff(estimate, true).distance == pytest.approx(min(every))


@seeds
def test_stability_matches_its_definition_and_the_jackknife(rng):
    networks = rng.random((7, 4, 4)) < 0.3
    networks[:2] = False

    def by_pairs(some):
        return np.mean([1 - (a ^ b).sum() / max(a.sum() + b.sum(), 1) for a, b in combinations(some, 2)])

    left_out = [by_pairs(np.delete(networks, index, axis=0)) for index in range(7)]
    assert network_stability(networks) == pytest.approx((by_pairs(networks), np.sqrt(6 * np.var(left_out))))


@seeds
def test_q_values_match_scipy(rng):
    p = np.where(rng.random(60) < 0.5, 1, rng.random(60) ** 3)
    q = benjamini_hochberg(np.append(p, np.nan))
    np.testing.assert_allclose(q, np.append(stats.false_discovery_control(p), np.nan))


@seeds
def test_intervals_match_scipy(rng):
    values = rng.exponential(size=rng.integers(8, 200))
    assert mean_of(values)[1:] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert median_of(values)[1:] == pytest.approx(stats.quantile_test(values).confidence_interval())


def test_extremes_bound_every_member():
    estimates = [Estimate(1, 0.9, 1.1), Estimate(2, -1, 5)]
    assert (least(estimates), greatest(estimates)) == ((1, -1, 1.1), (2, 0.9, 5))


@seeds
def test_roc_interval_matches_delong_by_brute_force(rng):
    true = np.arange(60) < 25
    score = np.round(np.abs(rng.normal(true * 0.8)), 1)
    pairs = pd.DataFrame(
        {"regulator": "R", "target": [f"T{i}" for i in range(60)], "true": true, "score": score}
    )
    row = roc_table(score_edges(pairs, pairs)).iloc[0]
    wins = (score[true][:, None] > score[~true]) + 0.5 * (score[true][:, None] == score[~true])
    error = np.sqrt(wins.mean(axis=1).var(ddof=1) / 25 + wins.mean(axis=0).var(ddof=1) / 35)
    assert row["auc"] == pytest.approx(metrics.roc_auc_score(true, score))
    assert row["auc"] - row["low"] == pytest.approx(1.959964 * error)
