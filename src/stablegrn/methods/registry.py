"""Every method, by name. A new method is one file and one line here."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from stablegrn.errors import InputError

if TYPE_CHECKING:
    from stablegrn.methods.fit import Fit
    from stablegrn.methods.run import Run
    from stablegrn.prepare.problem import Problem

# Each is a function (problem, run, **options) -> Fit, imported when it is first used.
METHODS = {
    "awte": "stablegrn.methods.awte:fit_awte",
    "wte": "stablegrn.methods.awte:fit_wte",
    "ols": "stablegrn.methods.ols:fit_ols",
    "ridge": "stablegrn.methods.ridge:fit_ridge",
    "lasso": "stablegrn.methods.sparse:fit_lasso",
    "elastic-net": "stablegrn.methods.sparse:fit_elastic_net",
    "robust": "stablegrn.methods.robust:fit_robust",
    "bayes": "stablegrn.methods.bayes:fit_bayes",
}


def fit_network(problem: "Problem", method: str, run: "Run", **options: Any) -> "Fit":
    """Fit `problem` with the method of that name."""
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    return resolve_name(METHODS[method])(problem, run, **options)
