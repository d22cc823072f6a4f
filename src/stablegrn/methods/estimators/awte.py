"""AWTE as a scikit-learn estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from stablegrn.arrays import Floats
from stablegrn.errors import InputError
from stablegrn.methods.awte import fit_awte
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem


class AWTE(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """The adjusted Wald-type estimator of Fang, Wu and Hwang (2023), with p-values.

    With z(v) the centred split of v at its median, and c the common regulator::

        r_k = z(x_c)'x_k / z(x_c)'x_c      u_k = x_k - r_k x_c
        b_k = z(u_k)'y / z(u_k)'u_k        b_c = z(x_c)'y / z(x_c)'x_c - sum of r_k b_k

    It is consistent only if the common regulator explains all the correlation among the regulators.

    Parameters
    ----------
    common : int, str or None, default=None
        The common regulator's column, by position or by name. None chooses it from the correlations.

    Attributes
    ----------
    coef_ : ndarray of shape (n_targets, n_features), or (n_features,) for a one-dimensional y
    intercept_ : ndarray of shape (n_targets,), or float
    p_values_ : ndarray shaped like `coef_`
        Two-sided, from sandwich standard errors.
    q_values_ : ndarray shaped like `coef_`
        Benjamini-Hochberg, over all the coefficients.
    common_ : int
        The position of the common regulator.
    residual_correlation_ : float
        The largest correlation left among the u_k. Distrust the fit if it is far from 0.
    """

    def __init__(self, common: int | str | None = None) -> None:
        self.common = common

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit targets `y` (samples, or samples x targets) on regulators `X` (samples x regulators)."""
        x, values = validate_data(
            self, X, y, multi_output=True, y_numeric=True, dtype=np.float64, ensure_min_samples=3
        )
        response = np.asarray(values, dtype=np.float64).reshape(len(x), -1)
        names = list(getattr(self, "feature_names_in_", [f"x{column}" for column in range(x.shape[1])]))
        constant = np.flatnonzero(np.ptp(x, axis=0) == 0)
        if len(constant):
            raise InputError(f"Regulator {names[constant[0]]} is constant. Leave it out.")

        targets = [f"column {column} of y" for column in range(response.shape[1])]
        fit = fit_awte(Problem(x, response, names, targets), Run(), self._common_name(names))
        assert fit.p_value is not None
        shown = 0 if values.ndim == 1 else slice(None)
        self.coef_ = fit.coefficient[shown]
        self.intercept_ = (response.mean(axis=0) - fit.coefficient @ x.mean(axis=0))[shown]
        self.p_values_ = fit.p_value[shown]
        self.q_values_ = fit.q_value[shown]
        self.common_ = names.index(fit.diagnostics["common"])
        self.residual_correlation_ = fit.diagnostics["residual_correlation"]
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the targets' fitted values at `X`."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_.T + self.intercept_

    def _common_name(self, names: list[str]) -> str | None:
        if self.common is None or isinstance(self.common, str):
            return self.common
        if not isinstance(self.common, int | np.integer) or not -len(names) <= self.common < len(names):
            raise InputError(f"common={self.common!r} is not one of the {len(names)} columns of X.")
        return names[self.common]
