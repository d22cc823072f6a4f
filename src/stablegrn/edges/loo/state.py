"""The solver's memory, allocated once and reused for every target.

A *variable* is a regulator that has been admitted to the working set, numbered in order of admission.
"""

from typing import Any, NamedTuple

import numpy as np

from stablegrn.arrays import Floats, Ints
from stablegrn.edges.loo.lanes import WIDTH

_COUNTS = ["samples", "variables", "active", "factored", "version", "surveyed"]
_FLAGS = ["screened", "row_space"]
_NUMBERS = ["centring", "l1", "l2", "tolerance"]
_SCALARS = np.dtype(
    [(name, "i8") for name in _COUNTS]
    + [(name, "f8") for name in _NUMBERS]
    + [(name, "?") for name in _FLAGS],
    align=True,
)


class OutOfRoomError(Exception):
    """The working set needs more variables than were allocated."""


class OutOfDepthError(Exception):
    """A walk needs more pivots than were allocated."""


class Design(NamedTuple):
    """All regulators, shared between threads and never written."""

    rows: Floats  # samples x regulators
    columns: Floats  # regulators x samples


class Screen(NamedTuple):
    """Which regulators are in the working set."""

    regulator: Ints  # of each variable
    outside: Floats  # for each regulator: 1 if it is a candidate but no variable, else 0
    gradient: Floats  # of each regulator
    residual: Floats


class Tableau(NamedTuple):
    """The working set, and the factor of the all-rows system on its active variables."""

    # samples, variables and active are counts; centring is 1 / samples with an intercept, else 0;
    # l1 is the solution's penalty and l2 the factor's; version changes whenever the columns do.
    now: Any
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
    speed: Floats  # 1 / the distance at which each variable meets its bound
    pivoted: Ints  # the variable of each pivot
    pivots: Floats  # the column of each pivot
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
    last: Floats  # its squared residual when it was last walked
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


def lay_out(x: Floats) -> Design:
    samples, regulators = x.shape
    design = Design(padded(samples, regulators), padded(regulators, samples))
    design.rows[:, :regulators] = x
    design.columns[:, :samples] = x.T
    return design


def allocate(samples: int, regulators: int, room: int, depth: int) -> Workspace:
    """Make a workspace for `room` variables and walks of `depth` pivots."""
    order, longest = min(samples, room), max(samples, regulators, room)
    outer = samples if room >= samples else 0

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
        work=padded(5, room),
        zeros=padded(longest),
        counting=np.arange(longest, dtype=np.int64),
    )
    direction, speed = padded(2, room)
    bound, promise, last, rate = padded(4, samples)
    return Workspace(
        Screen(integers(room), padded(regulators), padded(regulators), padded(samples)),
        tableau,
        Walk(
            point(),
            direction,
            speed,
            integers(depth),
            padded(depth, room),
            padded(room, room),
            integers(room),
        ),
        Fitted(padded(samples), padded(room), padded(samples), point(), point()),
        Folds(bound, promise, last, rate, padded(room, samples)),
    )
