"""scikit-learn's path solver on each fold, without its checks and with a Gram matrix where that is faster."""

import warnings

import numpy as np
from fold_loop import serve
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path


def path(x, y, mix, penalties):
    gram = (
        {"precompute": np.ascontiguousarray(x.T @ x), "Xy": y @ x}
        if len(x) > x.shape[1]
        else {"precompute": False}
    )
    return enet_path(x, y, l1_ratio=mix, alphas=penalties, check_input=False, **gram)[1]


warnings.simplefilter("ignore", ConvergenceWarning)
serve(path, patience=2)
