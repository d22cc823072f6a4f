"""The solver's memory, allocated once and reused for every target.

A *variable* is a regulator that has been admitted to the working set, numbered in order of admission.
"""

from typing import Any, NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.methods.loo.lanes import WIDTH

PENALTIES = 100

_SCALARS = np.dtype(
    [
        ("samples", "i8"),
        ("centring", "f8"),  # 1 / samples with an intercept, else 0
        ("screened", "?"),  # are some candidates kept out of the working set?
        ("variables", "i8"),
        ("active", "i8"),
        ("row_space", "?"),
        ("l1", "f8"),  # of the all-rows solution
        ("l2", "f8"),  # of the factor
        ("tolerance", "f8"),
        ("version", "i8"),  # rises whenever the tableau's columns change
        ("surveyed", "i8"),  # the version to which the folds' first pieces belong
        ("pivots", "i8"),  # made in the current walk
        ("spare_rank", "i8"),  # how many more variables a lasso could make active in that walk
        ("coasted", "i8"),  # how many rows of `Folds.ahead` are in use
    ],
    align=True,
)


class OutOfRoomError(Exception):
    """The working set needs more variables than were allocated."""


class OutOfDepthError(Exception):
    """A walk needs more pivots than were allocated."""


class Regulators(NamedTuple):
    """All regulators, shared between threads and never written."""

    rows: Floats  # samples x regulators
    columns: Floats  # regulators x samples
    eigenvalues: Floats  # of X X'; the lasso does without them
    leverages: Floats  # samples x eigenvalues: each times the square of its eigenvector


class Screen(NamedTuple):
    """Which regulators are in the working set."""

    regulator: Ints  # of each variable
    used: Ints  # scratch
    outside: Floats  # for each regulator: 1 if it is a candidate but no variable, else 0
    residual: Floats  # of the solution to check
    gradient: Floats  # there, the size of each outside regulator's gradient if it is near its bound, else 0
    known_residual: Floats  # for each fold, and last for all rows: a residual from an earlier check
    known_gradient: Floats  # every regulator's gradient at that residual


class Tableau(NamedTuple):
    """The working set, and the factor of the all-rows system on its active variables."""

    now: Any  # a record of _SCALARS
    rows: Floats  # samples x variables
    columns: Floats  # variables x samples
    gram: Floats  # variables x variables
    active: Ints  # the active variables, in the factor's order
    sign: Floats  # of each variable's coefficient in the factor; 0 if inactive
    outer: Floats  # the sum of x x' over the variables marked in `in_outer`
    in_outer: Floats
    lower: Floats  # L, unit lower triangular, with inverse = L' inverse(D) L
    upper: Floats  # -L' inverse(D)
    work: Floats  # scratch vectors
    zeros: Floats
    counting: Ints  # 0, 1, 2 ...


class Point(NamedTuple):
    """A solution: the coefficient of each active variable and the gradient of each inactive one."""

    value: Floats
    low: Floats  # -inf for a negative coefficient
    high: Floats  # inf for a positive coefficient


class Walk(NamedTuple):
    """A point on the move, and the pivots that it has made since it left the tableau."""

    point: Point
    direction: Floats
    pivoted: Ints  # the variable of each pivot
    pivots: Floats  # the column of each pivot
    scale: Floats  # of each pivot's outer product
    weights: Floats  # scratch
    coefficient: Floats  # while coasting, at the last grid point
    trend: Floats  # its change for each unit of s
    offset: Floats  # l2 times this is added to X'y while coasting
    drift: Floats  # its change for each unit of s
    cache: Floats  # variables x variables: the tableau's columns, built when first needed
    cached: Ints  # the tableau's version when each was built


class Fitted(NamedTuple):
    """The target and its all-rows solution."""

    y: Floats
    cross: Floats  # X'y of each variable
    residual: Floats
    point: Point
    previous: Point


class Folds(NamedTuple):
    """What is known of each fold."""

    bound: Floats  # a lower bound on the size of its leave-one-out residual
    promise: Floats  # a guess at what walking it would add to the squared error; 0 once it is exact
    last: Floats  # its squared residual when it was last seen
    effort: Floats  # the work that its last walk took
    ahead: Floats  # penalties x folds: the bounds that coasting found, else 0
    rate: Floats  # of the first piece of its walk
    directions: Floats  # variables x samples: of the first piece of each walk


class Workspace(NamedTuple):
    screen: Screen
    tableau: Tableau
    walk: Walk
    fitted: Fitted
    folds: Folds


def padded(*shape: int) -> Floats:
    """Return zeros whose rows hold whole lanes and start on a cache line."""
    shape = (*shape[:-1], max(-(-shape[-1] // WIDTH), 1) * WIDTH)
    size = shape[0] * shape[-1] if len(shape) == 2 else shape[0]
    memory = np.zeros(size + WIDTH)
    start = -memory.ctypes.data // memory.itemsize % WIDTH
    return memory[start : start + size].reshape(shape)


def lay_out(x: Floats, mixes: Floats) -> Regulators:
    samples, regulators = x.shape
    rank = min(x.shape) if mixes.min() < 1 else 0
    design = Regulators(
        padded(samples, regulators), padded(regulators, samples), padded(rank), padded(samples, rank)
    )
    if rank:
        u, s, _ = np.linalg.svd(x, full_matrices=False)
        design.eigenvalues[:rank], design.leverages[:, :rank] = s**2, (u * s) ** 2
    design.rows[:, :regulators] = x
    design.columns[:, :samples] = x.T
    return design


def allocate(
    samples: int, regulators: int, room: int, depth: int, screened: bool, intercept: bool
) -> Workspace:
    """Make a workspace for `room` variables and walks of `depth` pivots."""
    order, longest = min(samples, room), max(samples, regulators, depth)
    outer = samples if room >= samples else 0
    checks = samples + 1 if screened else 0

    def integers(length: int) -> Ints:
        return np.zeros(length, dtype=np.int64)

    def point() -> Point:
        return Point(*padded(3, room))

    tableau = Tableau(
        now=np.zeros(1, _SCALARS)[0],
        rows=padded(samples, room),
        columns=padded(room, samples),
        gram=padded(room, room),
        active=integers(room),
        sign=padded(room),
        outer=padded(outer, outer),
        in_outer=padded(room),
        lower=padded(order, order),
        upper=padded(order, order),
        work=padded(6, room),
        zeros=padded(longest),
        counting=np.arange(longest, dtype=np.int64),
    )
    now = tableau.now
    now["samples"], now["centring"], now["screened"] = samples, intercept / samples, screened
    screen = Screen(
        regulator=integers(room),
        used=integers(room),
        outside=padded(regulators),
        residual=padded(samples),
        gradient=padded(regulators),
        known_residual=padded(checks, samples),
        known_gradient=padded(checks, regulators),
    )
    walk = Walk(
        point=point(),
        direction=padded(room),
        pivoted=integers(depth),
        pivots=padded(depth, room),
        scale=padded(depth),
        weights=padded(depth),
        coefficient=padded(room),
        trend=padded(room),
        offset=padded(room),
        drift=padded(room),
        cache=padded(room, room),
        cached=integers(room),
    )
    fitted = Fitted(padded(samples), padded(room), padded(samples), point(), point())
    bound, promise, last, effort, rate = padded(5, samples)
    return Workspace(
        screen,
        tableau,
        walk,
        fitted,
        Folds(bound, promise, last, effort, padded(PENALTIES, samples), rate, padded(room, samples)),
    )
