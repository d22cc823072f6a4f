"""The edge table, which is the same for every method."""

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.methods.fit import Fit
from stablegrn.prepare.problem import Problem


def edge_table(problem: Problem, fit: Fit, stability: Floats | None = None) -> pd.DataFrame:
    """List the pairs with a score or a stability above zero, best first."""
    listed = fit.score > 0 if stability is None else (fit.score > 0) | (stability > 0)
    target, regulator = np.nonzero(listed)
    order = np.argsort(-fit.score[listed], kind="stable")
    pair = target[order], regulator[order]
    return pd.DataFrame(
        {
            "regulator": np.array(problem.regulators, dtype=object)[pair[1]],
            "target": np.array(problem.targets, dtype=object)[pair[0]],
            "coefficient": fit.coefficient[pair],
            "score": fit.score[pair],
            "p_value": np.nan if fit.p_value is None else fit.p_value[pair],
            "q_value": fit.q_value[pair],
            "stability": np.nan if stability is None else stability[pair],
            "selected": fit.selected[pair],
            **{name: _as_written(values[pair]) for name, values in fit.about_pairs.items()},
        },
        copy=False,
    )


def _as_written(column: np.ndarray) -> np.ndarray:
    """Widen single precision, so that the table equals its own file."""
    return column.astype(float) if column.dtype.kind == "f" else column


def further_tables(problem: Problem, fit: Fit) -> dict[str, pd.DataFrame]:
    """Return what the fit found of each target, and what its prior was worth."""
    worth = {
        key.removeprefix("prior_"): value
        for key, value in fit.diagnostics.items()
        if key.startswith("prior_")
    }
    tables = {
        "targets": pd.DataFrame({"gene": problem.targets, **fit.about_targets})
        if fit.about_targets
        else None,
        "prior_worth": pd.DataFrame([worth]) if worth else None,
    }
    return {name: table for name, table in tables.items() if table is not None}
