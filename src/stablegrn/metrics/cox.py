"""Cox regression for the thousand refits of a permutation test, where lifelines would take minutes."""

from typing import NamedTuple

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints

RIDGE = 0.01  # on columns of unit variance; it keeps the fit finite when a column separates the deaths


class Cox(NamedTuple):
    coefficient: Floats
    value: float  # of the objective
    information: Floats
    step: Floats  # Newton's, from here


def fit_cox(x: Floats, time: Floats, event: Bools) -> Cox:
    """Maximise Breslow's partial log-likelihood less RIDGE |b|^2 / 2."""
    order = np.argsort(-time, kind="stable")
    x, time, event = x[order], time[order], event[order]
    last_at_risk = np.searchsorted(-time, -time[event], side="right") - 1  # for each death
    best = _at(np.zeros(x.shape[1]), x, event, last_at_risk)
    step = best.step
    while np.abs(step).max(initial=0) > 1e-6:
        trial = _at(best.coefficient + step, x, event, last_at_risk)
        best, step = (trial, trial.step) if trial.value > best.value else (best, step / 2)
    return best


def _at(beta: Floats, x: Floats, event: Bools, last_at_risk: Ints) -> Cox:
    log_risk = x @ beta
    log_risk -= log_risk.max()
    risk = np.exp(np.maximum(log_risk, -300))
    total = np.cumsum(risk)[last_at_risk]
    mean = np.cumsum(risk[:, None] * x, axis=0)[last_at_risk] / total[:, None]
    expected = risk * np.cumsum(np.bincount(last_at_risk, 1 / total, len(x))[::-1])[::-1]
    gradient = x.T @ (event - expected) - RIDGE * beta
    information = (x.T * expected) @ x - mean.T @ mean + RIDGE * np.eye(len(beta))
    value = log_risk[event].sum() - np.log(total).sum() - RIDGE * beta @ beta / 2
    return Cox(beta, float(value), information, np.linalg.solve(information, gradient))
