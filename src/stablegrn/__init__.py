"""Signed, tested, stability-scored gene networks.

The public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# ruff: noqa: F401
if TYPE_CHECKING:
    from stablegrn.analysis.compare import compare_groups
    from stablegrn.analysis.infer import fit_dynamic, fit_static, infer_dynamic, infer_static
    from stablegrn.analysis.inspection import inspect
    from stablegrn.analysis.regulators import rank_regulators
    from stablegrn.errors import InputError
    from stablegrn.expression.genes import read_gene_list
    from stablegrn.expression.prior import read_prior
    from stablegrn.expression.read import read_dataset, read_expression, read_time_series
    from stablegrn.methods.estimators.awte import AWTE
    from stablegrn.methods.estimators.elastic_net import LooElasticNet

__version__ = "0.2.0"

_HOMES = {
    "AWTE": ".methods.estimators.awte",
    "InputError": ".errors",
    "LooElasticNet": ".methods.estimators.elastic_net",
    "compare_groups": ".analysis.compare",
    "fit_dynamic": ".analysis.infer",
    "fit_static": ".analysis.infer",
    "infer_dynamic": ".analysis.infer",
    "infer_static": ".analysis.infer",
    "inspect": ".analysis.inspection",
    "rank_regulators": ".analysis.regulators",
    "read_dataset": ".expression.read",
    "read_expression": ".expression.read",
    "read_gene_list": ".expression.genes",
    "read_prior": ".expression.prior",
    "read_time_series": ".expression.read",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
