"""The names, numbers and annotations within a grid of cells."""

import logging
from itertools import compress

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.errors import InputError, listed
from stablegrn.expression.annotations import not_genes
from stablegrn.expression.cells import Grid
from stablegrn.expression.clues import Clues, check_patterns, matching
from stablegrn.expression.columns import not_samples
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.header import check_unlabelled, headed, is_wordy, label_column, with_header_if_none
from stablegrn.expression.headings import TIME_HEADING
from stablegrn.expression.long import read_long
from stablegrn.expression.names import keyword, tidy
from stablegrn.expression.numbers import Numbers, parse_numbers
from stablegrn.expression.orientation import genes_are_rows

log = logging.getLogger(__name__)


def read_layout(grid: Grid, clues: Clues, name_column: str | None = None) -> Dataset:
    """Return the samples x genes that the grid holds. Names may still repeat or be blank."""
    grid = headed(grid, clues)
    wordy = np.array([is_wordy(column) for column in grid.cells[1:].T])
    if (long := read_long(grid, wordy, clues)) is not None:
        return long
    label = label_column(grid, wordy, clues, name_column)
    others = np.flatnonzero(np.arange(len(wordy)) != label)
    numeric = others[~wordy[others]]
    grid, rows = _row_names(grid, label, numeric, clues)
    header, body = np.array(grid.header, dtype=object), grid.rows(slice(1, None))
    check_patterns([*header, *rows], clues, grid.path)

    numbers = parse_numbers(body.cells[:, numeric], grid.path)
    filled = ~_remarks(grid, numeric, numbers, rows)
    values, down, across = numbers.values[filled], list(compress(rows, filled)), header[numeric].tolist()
    in_rows = label is not None and genes_are_rows(values, down, across, header[label], clues, grid.path)
    kept_rows, kept_columns = filled.copy(), np.zeros(len(header), dtype=bool)
    if in_rows:
        kept_columns[numeric], kept_rows[filled] = samples_and_genes(values.T, across, down, clues, grid.path)
    else:
        kept_rows[filled], kept_columns[numeric] = samples_and_genes(values, down, across, clues, grid.path)
    _check_cells(body, numbers.is_text, numeric, kept_rows, kept_columns, rows, header.tolist())
    extra_columns = others[~kept_columns[others]]
    aside = report_aside(grid.path, "columns", header[extra_columns].tolist())
    aside += report_aside(grid.path, "rows", list(compress(rows, ~kept_rows)))

    def frame(cells: np.ndarray, some_rows: Bools, columns: Ints | Bools) -> pd.DataFrame:
        table = pd.DataFrame(cells, pd.Index(rows)[some_rows], pd.Index(header)[columns])
        return table.T if in_rows else table

    table = frame(numbers.values[np.ix_(kept_rows, kept_columns[numeric])], kept_rows, kept_columns)
    down_to, across_to = (~kept_rows, kept_columns) if in_rows else (kept_rows, extra_columns)
    about = frame(body.cells[np.ix_(down_to, across_to)].astype(object), down_to, across_to)
    if label is not None and TIME_HEADING.fullmatch(keyword(header[label])) and header[label] not in about:
        about[header[label]] = about.index
    return Dataset(table, about, aside)


def samples_and_genes(
    values: Floats, samples: list[str], genes: list[str], clues: Clues, where: object
) -> tuple[Bools, Bools]:
    """Mark the real samples and the real genes in samples x genes."""
    are_genes = ~not_genes(values, genes, clues.genes) & ~matching(genes, clues.ignore)
    are_samples = ~not_samples(values.T[are_genes], samples, clues, where)
    if not are_samples.any() or not are_genes.any():
        raise InputError(f"{where} has no {'genes' if are_samples.any() else 'samples'} among its numbers.")
    return are_samples, are_genes


def report_aside(where: object, kind: str, names: list[str]) -> list[str]:
    names = list(dict.fromkeys(name or "(no name)" for name in names))
    if names:
        log.warning(f"{where}: set aside {kind} that do not hold expression values: {listed(names, 30)}.")
    return names


def _row_names(grid: Grid, label: int | None, numeric: Ints, clues: Clues) -> tuple[Grid, list[str]]:
    """Return the grid, with a header if it had none, and the names of the rows below that."""
    second = f"Line {grid.lines[1]} is: {listed(grid.cells[1].tolist())}."
    if not len(numeric):
        raise InputError(f"{grid.path} has no column of numbers. {second}")
    if label is None:
        check_unlabelled(grid, clues)
        return grid, [f"row {number}" for number in range(1, len(grid.cells))]
    grid = with_header_if_none(grid, label, numeric, clues)
    rows = [tidy(cell) for cell in grid.cells[1:, label].tolist()]
    if not any(rows):
        raise InputError(f"{grid.path} has no names for its rows. {second}")
    return grid, rows


def _remarks(grid: Grid, numeric: Ints, numbers: Numbers, rows: list[str]) -> Bools:
    """Mark the rows of text, and any copy of the header."""
    missing = np.isnan(numbers.values)
    unnamed = np.array([not keyword(name) for name in rows])
    remarks = missing.all(axis=1) & (numbers.is_text.any(axis=1) | unnamed | (grid.missing[1:] > 0))
    alike = np.flatnonzero(grid.cells[1:, numeric[0]] == grid.cells[0, numeric[0]])
    remarks[alike] |= (grid.cells[np.ix_(alike + 1, numeric)] == grid.cells[0, numeric]).all(axis=1)
    if remarks.all():
        raise InputError(f"{grid.path} has no row of numbers below its header. Save the whole table again.")
    return remarks


def _check_cells(
    body: Grid,
    is_text: Bools,
    numeric: Ints,
    kept_rows: Bools,
    kept_columns: Bools,
    rows: list[str],
    header: list[str],
) -> None:
    """Refuse a short row, or text, within the samples and genes."""
    if (short := (body.missing >= len(header) - np.flatnonzero(kept_columns)[-1]) & kept_rows).any():
        raise InputError(
            f"{body.path}, line {body.lines[short][0]}: fewer cells than the header has. If the file was "
            "cut short, fetch it again; otherwise write NA for each missing value."
        )
    wrong = np.argwhere(is_text & kept_rows[:, None] & kept_columns[numeric])
    if len(wrong):
        row, column = wrong[0][0], numeric[wrong[0][1]]
        more = f", as are {len(wrong) - 1:,} more cells" if len(wrong) > 1 else ""
        raise InputError(
            f"{body.path}, line {body.lines[row]}: {body.cells[row, column][:60]!r} ({rows[row]}, "
            f"{header[column]}) is text and not a number{more}. If the column holds no expression, leave "
            "it out with `ignore`. Otherwise correct the cell, or write NA if its value is missing."
        )
