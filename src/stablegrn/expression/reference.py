"""Reading known edges."""

import re
from pathlib import Path

import pandas as pd

from stablegrn.errors import InputError
from stablegrn.expression.cells import Grid, below_titles, read_grid
from stablegrn.expression.edge_lists import REGULATOR_HEADING, TARGET_HEADING, heading_place
from stablegrn.expression.names import keyword, refuse_dates, tidy
from stablegrn.expression.numbers import is_numeric, to_number
from stablegrn.tables import PAIR

TRUTH_HEADING = re.compile(
    r"(is)?(true|truth|edge|present|label|value|gold|weight|score|interaction|sign|regulates)"
)
ABSENT = {"0", "false", "no"}
MARKS = ABSENT | {"1", "-1", "true", "yes"}


def read_reference(path: str | Path) -> pd.DataFrame:
    """Return the columns regulator, target and true. A pair is true unless the file marks it 0 or false."""
    grid = below_titles(read_grid(path))
    (regulator, target, truth), body = _reference_columns(grid)
    if not len(body.cells):
        raise InputError(f"{path} lists no edges. Write a regulator and a target on each line.")
    reference = pd.DataFrame(
        [[tidy(cell) for cell in row] for row in body.cells[:, [regulator, target]].tolist()], columns=PAIR
    )
    if (blank := (reference == "").any(axis=1)).any():
        raise InputError(
            f"{path}, line {body.lines[blank][0]}: a regulator or a target is missing. "
            "Correct or delete that line."
        )
    refuse_dates(list(pd.unique(reference.to_numpy().ravel())), path)
    reference["true"] = True if truth is None else _truth(body, truth)
    return reference


def _reference_columns(grid: Grid) -> tuple[tuple[int, int, int | None], Grid]:
    """Return the places of the regulator, the target and the truth, and the rows below any header."""
    headings, below = [keyword(cell) for cell in grid.header], grid.rows(slice(1, None))
    if len(headings) < 2:
        raise InputError(f"{grid.path} has one column only. Write a regulator and a target on each line.")
    marks = [
        c for c, cells in enumerate(below.cells.T) if {cell.casefold() for cell in cells.tolist()} <= MARKS
    ]
    regulator, target = heading_place(headings, REGULATOR_HEADING), heading_place(headings, TARGET_HEADING)
    if regulator is not None and target is not None:
        truth = marks[0] if marks and len(headings) == 3 else heading_place(headings, TRUTH_HEADING)
        return (regulator, target, truth), below
    if grid.path.suffix.lower() == ".sif" and len(headings) == 3:
        return (0, 2, None), grid
    if len(below.cells) > 1 and {0, 1} & set(marks):
        raise InputError(
            f"{grid.path} does not start with two columns of genes. List one pair on each line "
            "(not a matrix), under the headings regulator and target."
        )
    if len(headings) == 2:
        return (0, 1, None), grid
    third = below.cells[:, 2].tolist()
    headed = bool(third) and not is_numeric(grid.header[2]) and all(map(is_numeric, third))
    return (0, 1, 2), below if headed else grid


def _truth(body: Grid, column: int) -> list[bool]:
    """Read marks of 0 and 1, weights, signs or words such as Activation."""
    cells = [cell.casefold() for cell in body.cells[:, column].tolist()]
    known = [is_numeric(cell) or cell in MARKS for cell in cells]
    if sum(known) > len(cells) / 2 and not all(known):
        row = known.index(False)
        raise InputError(
            f"{body.path}, line {body.lines[row]}: {cells[row]!r} is neither 1 (an edge) nor 0 (none). "
            "Correct it."
        )
    return [cell not in ABSENT and to_number(cell.replace(",", ".")) != 0 for cell in cells]
