import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from stablegrn import LooElasticNet

FROZEN = json.loads((Path(__file__).parent / "glmnet" / "fits.json").read_text())


@parametrize_with_checks([LooElasticNet(), LooElasticNet(l1_ratio=[0.5, 1.0], fit_intercept=False)])
def test_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


@pytest.mark.parametrize("glmnet", FROZEN["fits"], ids=lambda fit: f"n={len(fit['y'])}, a={fit['mix']}")
def test_matches_frozen_glmnet(glmnet):
    model = LooElasticNet(glmnet["mix"]).fit(glmnet["x"], glmnet["y"])
    assert model.alpha_ == pytest.approx(glmnet["lambda"], rel=1e-10)
    assert model.loo_error_ == pytest.approx(glmnet["error"], abs=1e-6)
    assert model.intercept_ == pytest.approx(glmnet["intercept"], abs=1e-6)
    np.testing.assert_allclose(model.coef_, glmnet["coefficient"], atol=1e-6)
    np.testing.assert_array_equal(model.coef_ != 0, np.array(glmnet["coefficient"]) != 0)


def test_chooses_the_best_of_its_ratios():
    x, y = FROZEN["fits"][2]["x"], FROZEN["fits"][2]["y"]
    best = min(
        (LooElasticNet(ratio).fit(x, y) for ratio in (0.1, 0.6, 1)), key=lambda model: model.loo_error_
    )
    model = LooElasticNet([0.6, 1, 0.1]).fit(x, y)
    assert model.l1_ratio_ == best.l1_ratio_
    np.testing.assert_allclose(model.predict(x), best.predict(x))


def test_constant_response_is_predicted():
    x = np.random.default_rng(0).normal(size=(10, 3))
    np.testing.assert_allclose(LooElasticNet().fit(x, np.full(10, 0.3)).predict(x), 0.3)
