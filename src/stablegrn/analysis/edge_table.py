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
        },
        copy=False,
    )
