"""What the user has said about a table. It comes before any guess."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np

from stablegrn.arrays import Bools
from stablegrn.errors import InputError
from stablegrn.expression.names import folded


@dataclass(frozen=True)
class Clues:
    genes_in: str | None = None
    genes: Collection[str] = ()  # from lists of regulators, targets or probes
    samples: Collection[str] = ()  # from a sample sheet
    timed: bool = False  # the table is a time series
    sample_columns: Sequence[str] = ()  # names or patterns of all the samples
    ignore: Sequence[str] = ()  # names or patterns of what to leave out

    def __post_init__(self) -> None:
        if self.genes_in not in (None, "rows", "columns"):
            raise InputError(f"`genes_in` is {self.genes_in!r}. It must be 'rows' or 'columns'.")


def among(names: Sequence[str], known: Collection[str]) -> Bools:
    keys = set(map(folded, known))
    return np.array([bool(keys) and folded(name) in keys for name in names], dtype=bool)


def overlap(names: Sequence[str], known: Collection[str]) -> int:
    return len(set(map(folded, names)) & set(map(folded, known))) if known else 0


def matching(names: Sequence[str], patterns: Sequence[str]) -> Bools:
    """Mark the names that fit a pattern in any letter case, where * stands for any text."""
    forms = [pattern.casefold().replace("[", "[[]") for pattern in patterns]
    return np.array([any(fnmatchcase(name.casefold(), form) for form in forms) for name in names], dtype=bool)


def check_patterns(names: Sequence[str], clues: Clues, where: object) -> None:
    for pattern in (*clues.sample_columns, *clues.ignore):
        if not matching(names, [pattern]).any():
            raise InputError(f"{where} has no column or row called {pattern!r}. Check its spelling.")
