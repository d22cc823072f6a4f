"""Cox regression for the ten thousand refits of a permutation test, where lifelines would take minutes."""

import numpy as np

from stablegrn.arrays import Bools, Floats, Ints

RIDGE = 0.01  # on columns of unit variance; it keeps the fit finite when a column separates the deaths


def fit_cox(x: Floats, time: Floats, event: Bools) -> tuple[Floats, float]:
    """Maximise Breslow's partial log-likelihood less RIDGE |b|^2 / 2. Return b and that maximum."""
    order = np.argsort(-time, kind="stable")
    x, time, event = x[order], time[order], event[order]
    last_at_risk = np.searchsorted(-time, -time[event], side="right") - 1  # for each death
    beta = np.zeros(x.shape[1])
    best, step = _value_and_step(beta, x, event, last_at_risk)
    while np.abs(step).max(initial=0) > 1e-6:
        value, next_step = _value_and_step(beta + step, x, event, last_at_risk)
        if value > best:
            beta, best, step = beta + step, value, next_step
        else:
            step = step / 2
    return beta, best


def _value_and_step(beta: Floats, x: Floats, event: Bools, last_at_risk: Ints) -> tuple[float, Floats]:
    """Return the objective at `beta`, and Newton's step from there."""
    log_risk = x @ beta
    log_risk -= log_risk.max()
    risk = np.exp(np.maximum(log_risk, -300))
    total = np.cumsum(risk)[last_at_risk]
    mean = np.cumsum(risk[:, None] * x, axis=0)[last_at_risk] / total[:, None]
    expected = risk * np.cumsum(np.bincount(last_at_risk, 1 / total, len(x))[::-1])[::-1]
    gradient = x.T @ (event - expected) - RIDGE * beta
    information = (x.T * expected) @ x - mean.T @ mean + RIDGE * np.eye(len(beta))
    value = log_risk[event].sum() - np.log(total).sum() - RIDGE * beta @ beta / 2
    return float(value), np.linalg.solve(information, gradient)
