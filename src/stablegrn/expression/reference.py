"""Reading known edges, from a list or a matrix."""

import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.errors import InputError
from stablegrn.expression.cells import Grid, below_titles, read_grid, with_full_header
from stablegrn.expression.edge_lists import REGULATOR_HEADING, TARGET_HEADING, heading_place
from stablegrn.expression.headings import SUMMARY
from stablegrn.expression.names import keyword, refuse_dates, tidy
from stablegrn.expression.numbers import is_numeric, parse_numbers, to_number
from stablegrn.tables import PAIR, unguarded

log = logging.getLogger(__name__)

TRUTH_HEADING = re.compile(
    r"(is)?(true|truth|edge|present|label|value|gold|weight|score|interaction|sign|regulates)"
)
ABSENT = {"0", "false", "no"}
MARKS = ABSENT | {"1", "-1", "true", "yes"}


def read_reference(path: str | Path) -> pd.DataFrame:
    """Return the columns regulator, target and true. A pair is true unless the file marks it 0 or false."""
    pairs = read_pairs(path)
    truth = next(filter(TRUTH_HEADING.fullmatch, pairs.columns), None)
    true = True if truth is None else _truth(pairs[truth], path)
    return pairs[PAIR].assign(true=true).reset_index(drop=True)


def read_pairs(path: str | Path) -> pd.DataFrame:
    """Return regulator, target and any other columns, under their keywords. The index is the file's line.

    A matrix's cells, and a third column that has no heading or holds only marks, are called `value`.
    """
    grid = below_titles(read_grid(path))
    if len(grid.header) < 2:
        raise InputError(f"{path} has one column only. Write a regulator and a target on each line.")
    pairs = _from_matrix(with_full_header(grid)) if _is_matrix(grid) else _from_list(grid)
    if pairs.empty:
        raise InputError(f"{path} lists no edges. Write a regulator and a target on each line.")
    if (blank := (pairs[PAIR] == "").any(axis=1)).any():
        raise InputError(
            f"{path}, line {blank.idxmax()}: a regulator or a target is missing. Correct or delete that line."
        )
    refuse_dates(list(pd.unique(pairs[PAIR].to_numpy().ravel())), path)
    return unguarded(pairs)


def _from_list(grid: Grid) -> pd.DataFrame:
    headings, below = [keyword(cell) for cell in grid.header], grid.rows(slice(1, None))
    regulator, target = heading_place(headings, REGULATOR_HEADING), heading_place(headings, TARGET_HEADING)
    if regulator is not None and target is not None:
        body = below
        others = {name: place for place, name in enumerate(headings) if place not in (regulator, target)}
        if len(headings) == 3 and not TRUTH_HEADING.fullmatch(name := min(others)) and name != "mor":
            marks = {cell.casefold() for cell in body.cells[:, others[name]].tolist()} <= MARKS
            others = {"value": others[name]} if marks else others
        places = others | {"regulator": regulator, "target": target}
    elif grid.path.suffix.lower() == ".sif" and len(headings) == 3:
        body, places = grid, {"regulator": 0, "effect": 1, "target": 2}
    else:
        third = below.cells[:, 2:3].ravel().tolist()
        headed = bool(third) and not is_numeric(grid.header[2]) and all(map(is_numeric, third))
        body = below if headed else grid
        places = dict(zip([*PAIR, "value"], range(len(headings)), strict=False))
    columns = {name: [*map(tidy, body.cells[:, place].tolist())] for name, place in places.items()}
    return pd.DataFrame(columns, body.lines, dtype=object)


def _is_matrix(grid: Grid) -> bool:
    """Tell a matrix by its second column, where a list has genes, which may be numbered from 1."""
    headings = [keyword(cell) for cell in grid.header]
    if None not in (heading_place(headings, REGULATOR_HEADING), heading_place(headings, TARGET_HEADING)):
        return False
    cells = {cell.casefold() for cell in grid.cells[1:, 1].tolist()}
    values = {cell for cell in cells if cell in MARKS or not re.fullmatch(r"[1-9]\d*", cell)}
    numeric = all(not cell or cell in MARKS or is_numeric(cell) for cell in values - {"na"})
    return len(grid.cells) > 2 and numeric and bool(values - {"1", "", "na"} or cells <= {"1", ""})


def _from_matrix(grid: Grid) -> pd.DataFrame:
    corner, *columns = grid.header
    remark = np.array([bool(SUMMARY.fullmatch(name)) for name in grid.cells[1:, 0].tolist()])
    grid = grid.rows(np.append(True, ~remark & (grid.missing[1:] < len(columns))))
    rows, cells = [*map(tidy, grid.cells[1:, 0].tolist())], np.strings.lower(grid.cells[1:, 1:])
    cells[cells == "true"], cells[cells == "false"] = "1", "0"
    numbers = parse_numbers(cells, grid.path)
    for row, column in np.argwhere(numbers.is_text)[:1]:
        raise InputError(
            f"{grid.path}, line {grid.lines[row + 1]}: the matrix has {cells[row, column]!r} under "
            f"{columns[column]}. Write a number, 0 for no edge."
        )
    if REGULATOR_HEADING.fullmatch(keyword(corner).removesuffix("s")):
        roles = PAIR
    elif TARGET_HEADING.fullmatch(keyword(corner).removesuffix("s")):
        roles = PAIR[::-1]
    elif len(rows) != len(columns):
        roles = PAIR if len(rows) < len(columns) else PAIR[::-1]
    else:
        raise InputError(
            f"{grid.path} is a square matrix, so either side could be the regulators. "
            "Write what the rows are, 'regulator' or 'target', in its top left cell."
        )
    log.info(f"{grid.path}: a matrix with a row for each {roles[0]}.")
    names = np.repeat(np.array(rows, object), len(columns)), np.tile(np.array(columns, object), len(rows))
    table = dict(zip(roles, names, strict=True), value=np.nan_to_num(numbers.values).ravel())
    return pd.DataFrame(table, np.repeat(grid.lines[1:], len(columns)))


def _truth(column: pd.Series, path: str | Path) -> pd.Series:
    """Read marks of 0 and 1, weights, signs or words such as Activation. A sign may be left empty."""
    if column.dtype == float:
        return column != 0
    cells = column.str.casefold()
    known = cells.map(lambda cell: is_numeric(cell) or cell in MARKS or (not cell and column.name == "sign"))
    if (known & (cells != "")).mean() > 0.5 and not known.all():
        raise InputError(
            f"{path}, line {known.idxmin()}: {cells[~known].iloc[0]!r} is neither 1 (an edge) nor 0 (none). "
            "Correct it."
        )
    return cells.map(lambda cell: cell not in ABSENT and to_number(cell.replace(",", ".")) != 0)
