"""Signed, tested, stability-scored gene networks.

The public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stablegrn.edges.estimators.awte import AWTE
    from stablegrn.edges.estimators.elastic_net import LooElasticNet
    from stablegrn.edges.infer import infer_dynamic, infer_static
    from stablegrn.errors import InputError
    from stablegrn.expression.read import read_expression

__all__ = ["AWTE", "InputError", "LooElasticNet", "infer_dynamic", "infer_static", "read_expression"]

_HOMES = {
    "AWTE": ".edges.estimators.awte",
    "InputError": ".errors",
    "LooElasticNet": ".edges.estimators.elastic_net",
    "infer_dynamic": ".edges.infer",
    "infer_static": ".edges.infer",
    "read_expression": ".expression.read",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
