"""Regress covariates out, and say when they leave nothing."""

import numpy as np

from stablegrn.arrays import Bools, Floats

NOTHING_LEFT = 1e-7  # of a column's standard deviation; less is rounding error


def covariate_basis(covariates: Floats) -> Floats:
    """Return orthonormal columns that span the centred covariates."""
    return np.linalg.qr(covariates - covariates.mean(axis=0)).Q


def without(values: Floats, basis: Floats) -> Floats:
    """Take out of each column its part in the span of the orthonormal `basis`."""
    return values - basis @ (basis.T @ values)


def residuals(values: Floats, covariates: Floats | None) -> Floats:
    """Regress the covariates out of each column, which keeps its mean."""
    return values if covariates is None else without(values, covariate_basis(covariates))


def explained(values: Floats, covariates: Floats | None) -> Bools:
    """Which columns are constant, or follow entirely from the covariates."""
    centred = values - values.mean(axis=0)
    left = residuals(centred, covariates).std(axis=0)
    return (np.ptp(values, axis=0) == 0) | (left <= NOTHING_LEFT * centred.std(axis=0))


def independent_columns(values: Floats) -> list[int]:
    """Return the columns that an intercept and the earlier columns do not explain."""
    basis, kept = np.empty((len(values), 0)), []
    for index, column in enumerate(values.T):
        centred = column - column.mean()
        rest = without(centred, basis)
        if np.ptp(column) > 0 and rest.std() > NOTHING_LEFT * centred.std():
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
            kept.append(index)
    return kept
