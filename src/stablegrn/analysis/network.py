"""From a user's files to a network: the one path that the command and the workflow share."""

import pandas as pd

from stablegrn.analysis.plan import Plan
from stablegrn.analysis.request import NetworkRequest
from stablegrn.expression.series import SAMPLE
from stablegrn.methods.registry import takes_courses
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.regressions import dynamic_problem, static_problem
from stablegrn.prepare.samples import refuse_time_course


def plan_network(request: NetworkRequest, threads: int | None = None, progress: bool = False) -> Plan:
    """Start the fit that `fit_static` or `fit_dynamic` would make of a user's files."""

    def static() -> Problem:
        (dataset,) = request.datasets
        if not request.independent:
            refuse_time_course(dataset, request.covariates)
        covariates = request.covariates_of(dataset)
        return static_problem(
            dataset.values,
            *request.roles,
            covariates,
            request.transform,
            top=request.top,
            independent=True,
            prior=request.prior_edges,
            perturbed=request.perturbed_of(dataset),
        )

    def dynamic() -> Problem:
        series = [one for dataset in request.datasets for one in request.series_of(dataset)]
        covariates = [request.covariates_of(one) for one in series] if request.covariates else None
        return dynamic_problem(
            [one.values for one in series],
            *request.roles,
            covariates,
            request.transform,
            top=request.top,
            prior=request.prior_edges,
            perturbed=[request.perturbed_of(one) for one in series] if request.perturbed else None,
            names=[one.samples[SAMPLE] for one in series],
            kinetic=takes_courses(request.method),
        )

    sheet = pd.concat([dataset.samples for dataset in request.datasets])
    build = dynamic if request.time_series else static
    return Plan.of(
        build,
        request.method,
        request.method_options,
        request.seed,
        request.stability,
        threads,
        progress,
        sheet,
    )
