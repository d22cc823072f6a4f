"""The sampler against the posterior of every possible model, worked out without any of its algebra."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import betaln

from stablegrn.methods import bayes
from stablegrn.methods.bayes import chain, degrees, posterior, widths
from stablegrn.methods.run import Run
from stablegrn.prepare.problem import Problem

DRAWS = 20_000  # of the priors' own parameters, which are integrated out by simple Monte Carlo
TARGETS, REGULATORS, ROWS = 2, 3, 12


def standardised(values, basis):
    """Return the values in coordinates of the space that the intercept and covariates leave."""
    left = basis.T @ values
    return left / np.sqrt((left**2).sum(axis=0) / ROWS)


def draw_precisions(rng, shape, typical, least):
    """Return targets x draws."""
    shared = stats.gamma(widths.PRIOR_SHAPE, scale=typical / widths.PRIOR_SHAPE)
    variance = shared.ppf(rng.uniform(shared.cdf(least), 1, DRAWS))
    return rng.gamma(shape, 1 / (shape * variance), (TARGETS, DRAWS))


def degree_masses(rng, median):
    """Return degrees x draws."""
    shape = np.exp(rng.normal(degrees.LOG_SHAPE_MEAN, degrees.LOG_SHAPE_SD, DRAWS))
    shape = shape[shape <= degrees.MOST_SHAPE]
    law = stats.fisk(shape, scale=median * np.exp(rng.normal(0, degrees.LOG_MEDIAN_SD, len(shape))))
    return np.diff(law.cdf(np.arange(5)[:, None]), axis=0)


def side_weight(masses, degree):
    return masses[degree].prod(axis=0).mean() * math.prod(math.factorial(d) for d in degree)


def regress(x, y, precision):
    """Return the marginal likelihood and the posterior mean for each draw; `y` is draws x rows."""
    system = x.T @ x + precision[:, :, None] * np.eye(x.shape[1])
    mean = np.linalg.solve(system, (y @ x)[:, :, None])[:, :, 0]
    residual = (y**2).sum(axis=1) - (mean * (y @ x)).sum(axis=1)
    return np.sqrt(precision.prod(axis=1) / np.linalg.det(system)) * residual ** (-len(x) / 2), mean


def enumerate_posterior(problem, outlier_row):
    """Return each edge's probability and mean. Each target has one row that may be an outlier."""
    rng = np.random.default_rng(0)
    fixed = np.column_stack([np.ones(ROWS), problem.covariates])
    basis = np.linalg.svd(fixed).U[:, fixed.shape[1] :]
    dof = basis.shape[1]
    x, y = standardised(problem.x, basis), standardised(problem.y, basis)
    slab = draw_precisions(rng, chain.COEFFICIENT_SHAPE, chain.TYPICAL_SLAB, chain.LEAST_SIGNAL / dof)
    own = draw_precisions(rng, chain.COEFFICIENT_SHAPE, chain.TYPICAL_OWN, chain.LEAST_OWN_SIGNAL / dof)
    outlier = draw_precisions(rng, chain.OUTLIER_SHAPE, chain.TYPICAL_OUTLIER, chain.LEAST_OUTLIER)
    own_mean = rng.standard_normal(DRAWS)

    def models(target):
        past = standardised(problem.past, basis)[:, target] if problem.lagged else np.zeros(dof)
        columns = np.column_stack([x, basis[outlier_row[target]], past])
        precision = np.column_stack([*[slab[target]] * REGULATORS, outlier[target], own[target]])
        response = y[:, target] - own_mean[:, None] * past
        for chosen in itertools.product([False, True], repeat=REGULATORS + 1):
            if problem.own[target] < 0 or not chosen[problem.own[target]]:
                used, mean = np.array([*chosen, True]), np.zeros((DRAWS, REGULATORS + 2))
                likelihood, mean[:, used] = regress(columns[:, used], response, precision[:, used])
                yield chosen, likelihood, mean[:, :REGULATORS]

    inward, outward = degree_masses(rng, 1.5), degree_masses(rng, 0.5 + TARGETS / REGULATORS)
    total, probability, coefficient = 0, 0, 0
    for first, second in itertools.product(models(0), models(1)):
        chosen = np.array([first[0], second[0]])
        edges, outliers = chosen[:, :-1], chosen[:, -1].sum()
        prior = side_weight(inward, edges.sum(axis=1)) * side_weight(outward, edges.sum(axis=0))
        prior *= (edges.sum() + 1) / math.factorial(edges.sum())
        prior *= np.exp(betaln(1 + outliers, chain.OUTLIER_RARITY + TARGETS * ROWS - outliers))
        weight = prior * first[1] * second[1]
        total += weight.sum()
        probability += weight.sum() * edges
        coefficient += np.array([weight @ first[2], weight @ second[2]])
    units = np.linalg.norm(basis.T @ problem.y, axis=0)[:, None] / np.linalg.norm(basis.T @ problem.x, axis=0)
    return probability / total, coefficient / total * units


@pytest.mark.parametrize("lagged", [False, True])
def test_fit_matches_enumeration(lagged, monkeypatch):
    monkeypatch.setattr(posterior, "STAGE", 40_000)
    monkeypatch.setattr(bayes, "choose_bend", lambda columns: 0.0)
    rng = np.random.default_rng(4)
    x = rng.standard_normal((ROWS, REGULATORS))
    x[:, 1] = x[:, 0] + 0.4 * x[:, 1]  # rivals, between which the sampler must move
    y = np.column_stack([1.2 * x[:, 0], 0.6 * x[:, 0] - x[:, 2]]) + 0.7 * rng.standard_normal((ROWS, TARGETS))
    y[[3, 7], [0, 1]] += 7, -7
    past = np.column_stack([x[:, 2], rng.standard_normal(ROWS)]) if lagged else None
    problem = Problem(x, y, ["a", "b", "c"], ["c", "d"], past, covariates=rng.standard_normal((ROWS, 1)))

    probability, coefficient = enumerate_posterior(problem, outlier_row=[3, 7])
    fit = bayes.fit_bayes(problem, Run())

    assert np.count_nonzero((probability > 0.1) & (probability < 0.9)) >= 3
    np.testing.assert_allclose(fit.score, probability, atol=0.012)
    np.testing.assert_allclose(fit.coefficient, coefficient, atol=0.02)
