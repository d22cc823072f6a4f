"""Leave-one-out around a peer's `path(x, y, mix, penalties)`, which returns regulators x penalties."""

import json
import sys
import time

import numpy as np


def tune(path, patience, x, y, mixes, penalties):
    """After `patience` seconds, make no choice and estimate the time from the folds done so far."""
    start, errors = time.process_time(), np.zeros(penalties.shape)
    for done, fold in enumerate(reversed(range(len(x)))):  # a simulation's first rows are not typical
        if (spent := time.process_time() - start) > patience:
            return {"seconds": spent * len(x) / done}
        xs, ys = np.delete(x, fold, axis=0), np.delete(y, fold)
        x0, y0 = xs.mean(axis=0), ys.mean()
        xs, ys = np.asfortranarray(xs - x0), ys - y0
        for row, mix, grid in zip(errors, mixes, penalties, strict=True):
            row += (y[fold] - y0 - (x[fold] - x0) @ path(xs, ys, mix, grid)) ** 2
    k, m = np.argwhere(errors.min() * (1 + 1e-10) >= errors.T)[0].tolist()  # a tie goes to the sparser
    coefficient = path(np.asfortranarray(x), y, mixes[m], penalties[m])[:, k]
    return {
        "seconds": time.process_time() - start,
        "mix": m,
        "penalty": k,
        "coefficient": coefficient.tolist(),
    }


def serve(path, patience):
    tasks = [{name: np.array(value) for name, value in task.items()} for task in json.load(sys.stdin)]
    first = tasks[0]
    path(np.asfortranarray(first["x"]), first["y"], first["mixes"][0], first["penalties"][0])  # warms up
    json.dump([tune(path, patience, **task) for task in tasks], sys.stdout)
