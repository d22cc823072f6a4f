"""The model's parts against plain versions that share none of their algebra."""

import itertools

import numpy as np
import pytest
from scipy.linalg import block_diag, null_space
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import average_precision_score

from stablegrn.methods.bayes import known, model
from stablegrn.methods.bayes.block import Block
from stablegrn.methods.bayes.kinetics import Kinetics
from stablegrn.methods.bayes.likeness import profiles
from stablegrn.methods.bayes.precision import Precision
from stablegrn.methods.bayes.state import MOST_MEMBERS, SLABS, Priors
from stablegrn.methods.run import Run
from stablegrn.methods.shared.spectrum import Spectrum
from stablegrn.prepare.course import Course

COLUMNS, COPIES = 5, 200


def on_contrasts(covariance, fixed):
    """Return the precision and half the log determinant in the space that the fixed columns leave."""
    basis = null_space(fixed.T)
    left = basis.T @ covariance @ basis
    return basis @ np.linalg.inv(left) @ basis.T, np.linalg.slogdet(left)[1] / 2


def memory(rows, decay):
    return np.exp(-np.abs(np.subtract.outer(np.arange(rows), np.arange(rows))) / decay)


@pytest.mark.parametrize("blocks", [[], [memory(12, 2)], [memory(5, 1), 3 * memory(7, 4)]])
@pytest.mark.parametrize("factors", [0, 2])
def test_precision_is_the_dense_one(blocks, factors):
    rng = np.random.default_rng(0)
    fixed = np.linalg.qr(rng.normal(size=(12, 3))).Q
    shared, values = rng.normal(size=(12, factors)), rng.normal(size=(4, 12))
    dense, volume = on_contrasts((block_diag(*blocks) if blocks else np.eye(12)) + shared @ shared.T, fixed)
    precision = Precision(fixed, shared if factors else None, blocks)
    np.testing.assert_allclose(precision(values), values @ dense, atol=1e-10)
    np.testing.assert_allclose(precision.squares(values), np.diag(values @ dense @ values.T))
    np.testing.assert_allclose(precision.diagonal, dense.diagonal())
    assert precision.log_volume == pytest.approx(volume, abs=1e-10)


def every_model(y, sets, fixed, covariances, kind, priors):
    """Return the posterior of the columns, their coefficients and the entries, from Gaussian densities."""
    basis, odds = null_space(fixed.T), priors.hub * priors.kind[kind]
    odds, y = odds / odds.sum(), basis.T @ y
    total, probability, coefficient, entries = 0, np.zeros(COLUMNS), np.zeros(COLUMNS), np.zeros(len(sets))
    for entry, (columns, covariance) in enumerate(zip(sets, covariances, strict=True)):
        x, noise = columns @ basis, basis.T @ covariance @ basis
        unit = 1 / np.diag(x @ np.linalg.solve(noise, x.T))
        for (slab, share), chosen in itertools.product(
            zip(SLABS, priors.slab, strict=True), itertools.product([False, True], repeat=COLUMNS)
        ):
            chosen = np.array(chosen)
            variance = slab * unit * chosen
            whole = noise + x.T * variance @ x
            solved = np.linalg.solve(whole, y)
            weight = np.linalg.det(whole) ** -0.5 * (y @ solved) ** (-len(y) / 2)
            weight *= priors.entry[entry] * share * odds[chosen].prod() * priors.growth[: chosen.sum()].prod()
            total += weight
            probability += weight * chosen
            coefficient += weight * variance * (x @ solved)
            entries[entry] += weight
    return probability / total, coefficient / total, entries / total


@pytest.mark.parametrize(("rows", "stored"), [(14, True), (15, True), (14, False), (21, False)])
def test_the_sampler_matches_enumeration(rows, stored, monkeypatch):
    monkeypatch.setattr(model, "MOST_GRAM", 10**6 * stored)
    rng = np.random.default_rng(4)
    x = rng.normal(size=(COLUMNS, rows))
    x[1] = x[0] + 0.4 * x[1]  # rivals, between which the sampler must move
    sets = np.array([x, 2 * x + 0.3 * rng.normal(size=x.shape)])
    y = 1.2 * x[0] - 0.5 * x[2] + x[4] / 2 + rng.normal(size=rows)
    fixed = np.linalg.qr(np.column_stack([np.ones(rows), rng.normal(size=rows)])).Q
    factor, kind, column_set = rng.normal(size=(rows, 1)) / 2, np.uint8([1, 1, 2, 1, 0]), np.array([0, 1, 1])
    covariances = [np.eye(rows), memory(rows, 0.5), np.eye(rows) + factor @ factor.T]
    regression = model.Model(
        y=np.tile(y, (COPIES, 1)),
        rounding=np.zeros(COPIES),
        unknown=None,
        fold=np.zeros(COPIES, np.int64),
        kind=np.tile(kind, (COPIES, 1)),
        columns=lambda _: sets[None],
        stimuli=0,
        precisions=[Precision(fixed), Precision(fixed, None, [covariances[1]]), Precision(fixed, factor)],
        column_set=column_set,
        pilots=np.arange(1),
        noise=None,
        cleanable=np.zeros(COPIES, bool),
        dof=rows - 2,
        worth=rows - 2,
    )
    priors = Priors(
        entry=np.array([1.0, 2, 3]),
        slab=np.linspace(1, 3, len(SLABS)),
        growth=np.append(np.linspace(3, 60, MOST_MEMBERS), 0),
        hub=np.array([1.0, 2, 1, 3, 1]),
        relief=np.zeros(COLUMNS),
        kind=np.array([0.0, 1, 3]),
    )
    dictionary = regression.dictionary(model.Shape(), Run())
    assert bool(len(dictionary.gram)) == stored
    block = Block(regression, slice(COPIES), rng)
    block.clean(regression, dictionary)
    block.sample(dictionary, priors, 40, 40)
    tally = block.sample(dictionary, priors, 400, 400)

    probability, coefficient, entries = every_model(y, sets[column_set], fixed, covariances, kind, priors)
    assert np.count_nonzero((probability > 0.1) & (probability < 0.9)) >= 2 and entries.max() < 0.9
    np.testing.assert_allclose(tally.probability.mean(axis=0), probability, atol=0.012)
    np.testing.assert_allclose(tally.coefficient.mean(axis=0), coefficient, atol=0.015)
    np.testing.assert_allclose(tally.entry.sum(axis=0) / tally.entry.sum(), entries, atol=0.015)


def test_the_kinetic_filter_is_a_plain_loop_and_starts_from_one_lag():
    times = [[0, 1, 3, 7, 8.5], [5, 7, 13], [np.nan]]
    series = np.repeat(range(3), [len(one) for one in times])
    x = np.random.default_rng(0).normal(size=(len(series), 3))
    course, _, point = Course.of(x, series, np.concatenate(times))
    kinetics = Kinetics(course, point)
    columns = kinetics.columns(x, 0)[:, :3]
    np.testing.assert_allclose(columns[0].T, x[[0, 0, 1, 2, 3, 5, 5, 6, 8]])
    for decay, found in zip(kinetics.unit * kinetics.decays[1:], columns[1:], strict=True):
        expected = []
        for number, own in enumerate(times):
            levels = x[series == number]
            expected.append(levels[0])
            for step, before in zip(np.diff(own), levels[:-1], strict=True):
                kept = np.exp(-step / decay)
                expected.append(kept * expected[-1] + (1 - kept) * before)
        np.testing.assert_allclose(found.T, expected, atol=1e-7)


def test_leaving_a_gene_out_of_the_prior_is_the_same_as_refitting():
    rng = np.random.default_rng(0)
    owner = np.arange(30) % 3
    table = rng.normal(size=(40, 3))[:, owner] + rng.normal(size=(40, 30))
    prior = (owner[:, None] == np.arange(3)) * (np.arange(30) < 24)[:, None] * 1.0
    spectrum = Spectrum.of((table - table.mean(axis=0)) / table.std(axis=0), 39)
    found, genes = known.Known.of(prior, spectrum), profiles(spectrum, 1.0)
    kernel, refitted = known._kernel(genes, genes), np.empty(prior.shape)
    for gene in range(30):
        others = np.setdiff1d(np.arange(24), gene)
        ridge = KernelRidge(kernel="precomputed").fit(kernel[np.ix_(others, others)], prior[others])
        refitted[gene] = ridge.predict(kernel[[gene]][:, others])
    np.testing.assert_allclose(found.expected, refitted.clip(0, 1), atol=1e-5)
    assert found.precision == pytest.approx(
        average_precision_score(prior[:24].ravel(), refitted[:24].ravel())
    )
