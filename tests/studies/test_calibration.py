import pandas as pd

from stablegrn.studies.beyond import calibration as study


def test_it_tells_a_calibrated_test_from_one_that_is_not(monkeypatch):
    monkeypatch.setattr(study, "SCENARIOS", (study.Scenario("skewed", 400, 0.6), study.PaperScenario(400)))
    table = study.calibration(seed=1, runs=200)
    value = table.set_index(["scenario", "method", "measure"])["value"]
    assert value["skewed noise, spread 0.6", "robust", "spread_null_rate"] < 0.1
    assert value["skewed noise, spread 0.6", "ols", "spread_null_rate"] > 0.15
    error = value["noise of Fang et al.", :, "relative_error"]
    assert error["robust"] < error["ols"] == 1 < error["awte"]
    assert table["standard_error"].between(0, 0.2).all()


def test_a_scenario_does_not_depend_on_the_others(monkeypatch):
    whole = study.calibration(seed=1, runs=1)
    assert not whole.duplicated(["scenario", "samples", "method", "measure"]).any()
    monkeypatch.setattr(study, "SCENARIOS", study.SCENARIOS[-1:])
    alone = study.calibration(seed=1, runs=1)
    pd.testing.assert_frame_equal(alone, whole.tail(len(alone)).reset_index(drop=True))
