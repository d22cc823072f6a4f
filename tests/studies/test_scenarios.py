import numpy as np
import pytest

from stablegrn import infer_dynamic
from stablegrn.seeds import generator
from stablegrn.studies.beyond.scenarios import draw_series, run_scenario, series_null
from stablegrn.studies.beyond.static_nulls import STATIC_NULLS


@pytest.mark.parametrize("name", STATIC_NULLS)
def test_each_static_null_misleads_a_plain_correlation(name):
    values = STATIC_NULLS[name](generator(0, name), 40, 220)
    correlations = np.corrcoef(values.T)[np.triu_indices(220, 1)]
    assert np.mean(np.abs(correlations) > 0.312) > 0.1  # for independent samples, 0.05


@pytest.mark.parametrize(
    "name",
    [
        "40 samples: unrecorded batch",
        "40 samples: one wild sample",
        "40 samples: counts up to 50",
        "series: pulse",
    ],
)
def test_shared_influences_give_almost_no_edges(name):
    assert run_scenario(name, [0])["false_edges"].item() <= 2


def test_small_regulons_are_found_under_hidden_factors():
    row = run_scenario("planted: small regulons under hidden factors", [0]).iloc[0]
    assert row["found"] >= 0.9
    assert row["false_share"] <= 0.1


def test_a_series_null_counts_what_a_user_would_get(monkeypatch):
    series = draw_series("autoregression", generator(0, "series"), genes=10)
    series[0]["G1"] += 2 * series[0]["G0"].shift().bfill()
    monkeypatch.setattr("stablegrn.studies.beyond.scenarios.draw_series", lambda *_: series)
    assert series_null("autoregression", None)["false_edges"] == infer_dynamic(series)["selected"].sum() > 0
