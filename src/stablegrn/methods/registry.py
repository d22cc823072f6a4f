"""Every method, by name. A new method is one file and one line here."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol

from stablegrn.errors import InputError

if TYPE_CHECKING:
    from stablegrn.methods.fit import Fit
    from stablegrn.methods.run import Run
    from stablegrn.prepare.problem import Problem

DEFAULT_METHOD = "bayes"
USUAL = ("past", "covariates")


@dataclass(frozen=True)
class Method:
    home: str  # under `methods`: a function (problem, run, **options) -> Fit or Started, imported when used
    label: str
    colour: str  # from Okabe and Ito's palette, which colour-blind readers can tell apart
    accepts: tuple[str, ...] = USUAL  # the optional fields of `Problem` that it can use

    @property
    def address(self) -> str:
        return f"{__package__}.{self.home}"


METHODS = {
    "awte": Method("awte:fit_awte", "AWTE", "#D55E00"),
    "wte": Method("awte:fit_wte", "WTE", "#B8A900"),
    "ols": Method("ols:fit_ols", "Least squares", "#7F7F7F", (*USUAL, "intercept")),
    "ridge": Method("ridge:fit_ridge", "Ridge", "#E69F00", (*USUAL, "intercept")),
    "lasso": Method("sparse:fit_lasso", "Lasso", "#0072B2", (*USUAL, "intercept")),
    "elastic-net": Method("sparse:fit_elastic_net", "Elastic net", "#009E73", (*USUAL, "intercept")),
    "robust": Method("robust:fit_robust", "Robust", "#CC79A7"),
    "bayes": Method("bayes:start_bayes", "Bayes", "#000000", ("covariates", "course", "prior", "perturbed")),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}. Choose from {', '.join(METHODS)}.")
    return METHODS[name]


def takes_courses(name: str | None) -> bool:
    """Whether the method models a whole time course, and not just even steps of one lag."""
    return "course" in method_named(name or DEFAULT_METHOD).accepts


class Started(Protocol):
    """A fit whose remaining work can be done in any number of parts, each from its own copy."""

    def part(self, run: "Run", number: int, count: int) -> Any: ...

    def finish(self, run: "Run", parts: Sequence[Any]) -> "Fit": ...


@dataclass(frozen=True)
class _Finished:
    fit: "Fit"

    def part(self, run: "Run", number: int, count: int) -> None:
        return None

    def finish(self, run: "Run", parts: Sequence[None]) -> "Fit":
        return self.fit


def fit_network(problem: "Problem", method: str, run: "Run", **options: Any) -> "Fit":
    """Fit `problem` with the method of that name, which refuses whatever it cannot use."""
    started = start_fit(problem, method, run, **options)
    return started.finish(run, [started.part(run, 0, 1)])


def start_fit(problem: "Problem", method: str, run: "Run", **options: Any) -> Started:
    record = method_named(method)
    if name := min(problem.inputs.difference(record.accepts), default=None):
        able = ", ".join(other for other in METHODS if name in METHODS[other].accepts)
        raise InputError(f"The method {method!r} cannot use `{name}`. Leave it out, or choose from {able}.")
    fit = resolve_name(record.address)
    known = list(inspect.signature(fit).parameters)[2:]
    if name := min(options.keys() - known, default=None):
        raise InputError(
            f"The method {method!r} has no option {name!r}. It has {', '.join(known) or 'none'}."
        )
    found = fit(problem, run, **options)
    return found if hasattr(found, "part") else _Finished(found)
