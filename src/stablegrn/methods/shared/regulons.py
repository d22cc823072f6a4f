"""Take regulation out of a table, so that it does not pass for a hidden factor."""

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.run import Run
from stablegrn.methods.shared.spectrum import Spectrum, noise_weights
from stablegrn.prepare.scaling import standardise

BEYOND_CHANCE = 8.0  # what a squared t statistic must exceed the best that chance gives by
EXACT = 3.0  # standard errors
MOST_EDGES = 3  # for each gene
BLOCK = 500_000  # numbers


def without_plain_edges(
    table: Floats, x: Floats, own: Ints, scores: Floats, excess: Floats, dof: float, run: Run
) -> Floats:
    """Subtract from each gene, best first, the columns of `x` that explain it even beside these components.

    `own` gives the gene that each column is, or -1. What is left is standardised.
    """
    lost = scores * np.sqrt(excess / (1 + excess))
    weighted, x = x - lost @ (lost.T @ x), np.ascontiguousarray(x.T)
    squares = np.maximum(np.vecdot(weighted.T, x), 1e-300)
    least = -np.expm1(-(2 * np.log(len(own)) + BEYOND_CHANCE) / dof)
    left, size = np.array(table.T, order="C"), max(BLOCK // max(x.shape), 64)

    def clear(start: int) -> None:
        block = left[start : start + size]
        genes, total = np.arange(len(block)), np.vecdot(block, block) - np.sum((block @ lost) ** 2, axis=1)
        for _ in range(MOST_EDGES):
            cross = block[genes] @ weighted
            cross[start + genes[:, None] == own] = 0
            best = np.argmax(cross**2 / squares, axis=1)
            slope = cross[np.arange(len(genes)), best] / squares[best]
            fall = slope**2 * squares[best]
            plain = fall > least * total
            genes, total = genes[plain], (total - fall)[plain]
            block[genes] -= slope[plain, None] * x[best[plain]]
        block[:] = standardise(block.T).values.T

    run.map(clear, range(0, len(left), size), "Finding hidden factors")
    return left.T


def exact_hubs(table: Floats, regulators: Ints, scores: Floats, dof: int) -> Ints:
    """Return the regulators that are themselves among these factors, rather than noisy images of them.

    The other genes' estimate of such a regulator errs by no more than their own noise accounts for.
    """
    weighted = table * noise_weights(table, scores)
    scores = np.linalg.qr(weighted @ (weighted.T @ np.linalg.qr(weighted @ (weighted.T @ scores)).Q)).Q
    products = weighted.T @ scores
    loadings = np.linalg.qr(products).Q
    leverage = np.minimum(np.vecdot(loadings, loadings), 0.999)
    left = np.vecdot(weighted.T, weighted.T) - np.vecdot(products, products)
    noise, own = left / (1 - leverage), loadings[regulators]
    expected = np.vecdot(own @ ((loadings.T * noise) @ loadings), own) - (leverage**2 * noise)[regulators]
    return regulators[left[regulators] < expected * (1 + EXACT * np.sqrt(2 / (dof - scores.shape[1])))]


def without_hubs(table: Floats, hubs: Ints, dof: int) -> Floats:
    """Subtract the hubs' effects, but not the part of their slopes that other factors account for.

    A hub may follow a hidden factor, which then gives every gene a slope in proportion to its loading. Most
    genes are not that hub's targets, so a regression that ignores outliers finds the proportion.
    """
    x, others = table[:, hubs], np.delete(np.arange(table.shape[1]), hubs)
    solver = np.linalg.pinv(x)
    slopes = solver @ table[:, others]
    rest = table[:, others] - x @ slopes
    unit = np.maximum(rest.std(axis=0), 1e-9)
    spectrum = Spectrum.of(rest / unit, dof - len(hubs))
    loadings = rest.T @ spectrum.scores(spectrum.broad())
    noise = np.sqrt(np.maximum(unit**2 * len(table) - np.vecdot(loadings, loadings), 1e-12) / spectrum.dof)
    errors = np.outer(np.linalg.norm(solver, axis=1), noise)
    for slope, error in zip(slopes, errors, strict=True):
        weight, direct = error**-2, slope
        for _ in range(30):
            direct = slope - loadings @ np.linalg.solve(
                (loadings.T * weight) @ loadings, (loadings.T * weight) @ slope
            )
            weight = 1 / (4 * error**2 + direct**2)
        slope[:] = direct * (np.abs(direct) > 2 * error)
    left = table.copy()
    left[:, others] -= x @ slopes
    return left
