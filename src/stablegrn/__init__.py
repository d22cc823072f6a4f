"""Signed, tested, stability-scored gene networks.

The public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stablegrn.analysis.infer import infer_dynamic, infer_static
    from stablegrn.errors import InputError
    from stablegrn.expression.read import read_expression
    from stablegrn.methods.estimators.awte import AWTE
    from stablegrn.methods.estimators.elastic_net import LooElasticNet

__all__ = ["AWTE", "InputError", "LooElasticNet", "infer_dynamic", "infer_static", "read_expression"]

_HOMES = {
    "AWTE": ".methods.estimators.awte",
    "InputError": ".errors",
    "LooElasticNet": ".methods.estimators.elastic_net",
    "infer_dynamic": ".analysis.infer",
    "infer_static": ".analysis.infer",
    "read_expression": ".expression.read",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
