"""The leave-one-out elastic net as a scikit-learn estimator."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from stablegrn.arrays import Floats
from stablegrn.methods.loo.solver import Solver, checked_mixes
from stablegrn.methods.loo.state import lay_out
from stablegrn.prepare.scaling import standardise


class LooElasticNet(RegressorMixin, BaseEstimator):
    """Elastic net whose penalty is chosen by exact leave-one-out cross-validation.

    X and y are scaled to unit variance, as in glmnet. On that scale it minimises::

        |y - b0 - X b|^2 / (2 n) + alpha * (l1_ratio * |b|_1 + (1 - l1_ratio) * |b|^2 / 2)

    For each `l1_ratio` it tries 100 log-spaced values of alpha, from the smallest that gives b = 0 down to
    0.0001 of that (0.01 with fewer samples than features). All folds share the scaling and the grid, and
    each refits its intercept. A tie goes to the sparser model.

    Parameters
    ----------
    l1_ratio : float or sequence of floats in (0, 1], default=0.5
        The lasso's share of the penalty, or the values to choose from.
    fit_intercept : bool, default=True
        If False, nothing is centred and the scaling is by root mean square.

    Attributes
    ----------
    coef_ : ndarray of shape (n_features,)
        In the data's units.
    intercept_ : float
    alpha_ : float
        The chosen penalty, which applies to the scaled data.
    l1_ratio_ : float
    loo_error_ : float
        The mean squared leave-one-out residual of the choice, in the units of y squared.
    """

    def __init__(self, l1_ratio: float | Sequence[float] = 0.5, *, fit_intercept: bool = True) -> None:
        self.l1_ratio = l1_ratio
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: Any) -> Self:
        mixes, intercept = checked_mixes(self.l1_ratio), bool(self.fit_intercept)
        values, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=2)
        x, target = standardise(values, intercept), standardise(y[:, None], intercept)
        tuned = Solver(lay_out(x.values, mixes), mixes, intercept).tune(target.values[:, 0])
        self.coef_ = tuned.coefficient * target.scale[0] / x.scale
        self.intercept_ = float(target.centre[0] - x.centre @ self.coef_)
        self.alpha_, self.l1_ratio_ = tuned.penalty, tuned.mix
        self.loo_error_ = float(tuned.error * target.scale[0] ** 2)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=np.float64) @ self.coef_ + self.intercept_
