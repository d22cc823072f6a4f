"""The names, numbers and annotations within a grid of cells."""

import logging
from dataclasses import replace
from itertools import compress, takewhile

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.errors import InputError
from stablegrn.expression.cells import Grid, Text, below_titles, with_full_header
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import ABOUT_GENES, ABOUT_SAMPLES, GENE_HEADING, ID_HEADING, SUMMARY
from stablegrn.expression.names import keyword, listed, match_names, tidy
from stablegrn.expression.numbers import is_missing, is_numeric, parse_numbers
from stablegrn.expression.orientation import Clues, genes_are_rows, overlap

log = logging.getLogger(__name__)

SAMPLED_CELLS = 15
MAX_HEADER_ROWS = 10


def read_layout(grid: Grid, clues: Clues, name_column: str | None = None) -> Dataset:
    """Return the samples x genes that the grid holds. Names may still repeat or be blank."""
    grid = with_full_header(_single_header(below_titles(grid)))
    header, body = grid.header, grid.rows(slice(1, None))
    if len(header) < 2:
        raise InputError(f"{grid.path} has one column only. Part its cells by tabs, commas or semicolons.")
    wordy = np.array([_is_wordy(column) for column in body.cells.T])
    label = _label_column(grid, wordy, clues, name_column)
    others = np.flatnonzero(np.arange(len(header)) != label)
    columns = [header[column] for column in others]
    rows, in_rows = _rows_and_orientation(grid, label, others[~wordy[others]], clues)

    extra_columns = wordy[others] | _by_heading(columns, are_genes=not in_rows)
    if extra_columns.all():
        raise InputError(f"{grid.path} has no named column of numbers. It starts: {listed(header)}.")
    values, extra_rows = _values(body, others[~extra_columns], rows, header, _by_heading(rows, in_rows))
    _report_extra(grid, "columns", columns, extra_columns)
    _report_extra(grid, "rows", rows, extra_rows)

    def annotations(down: Bools, across: Bools) -> pd.DataFrame:
        cells = body.cells[np.ix_(down, others[across])].astype(object)
        return pd.DataFrame(cells, pd.Index(rows)[down], pd.Index(columns)[across])

    table = pd.DataFrame(values[~extra_rows], pd.Index(rows)[~extra_rows], pd.Index(columns)[~extra_columns])
    if in_rows:
        return Dataset(table.T, annotations(extra_rows, ~extra_columns).T)
    return Dataset(table, annotations(~extra_rows, extra_columns))


def _rows_and_orientation(
    grid: Grid, label: int | None, numeric: Ints, clues: Clues
) -> tuple[list[str], bool]:
    """Return the names of the rows, and whether they are genes."""
    header, body = grid.header, grid.cells[1:]
    if label is None:
        _check_unlabelled(grid, clues)
        return [f"row {index + 1}" for index in range(len(body))], False
    rows = [tidy(cell) for cell in body[:, label].tolist()]
    columns = [header[column] for column in numeric]
    if not columns or not any(rows):
        lack = "names for its rows" if columns else "column of numbers"
        raise InputError(f"{grid.path} has no {lack}. Line {grid.lines[1]} is: {listed(body[0].tolist())}.")
    _check_header(grid, header[label], columns, clues)

    def plain(names: list[str]) -> list[str]:
        return [name for name in names if keyword(name) and not SUMMARY.fullmatch(name)] or names

    measured = [
        name
        for name, row in zip(rows, body[:, numeric[:5]].tolist(), strict=True)
        if any(map(is_numeric, row))
    ]
    return rows, genes_are_rows(plain(measured or rows), plain(columns), header[label], clues, grid.path)


def _report_extra(grid: Grid, kind: str, names: list[str], extra: Bools) -> None:
    if extra.any():
        left_out = listed(name or "(no name)" for name in compress(names, extra))
        log.warning(f"{grid.path}: set aside {kind} that do not hold expression values: {left_out}.")


def _is_wordy(cells: Text) -> bool:
    """Tell whether most cells are text, going by a few from end to end, or by all if those are blank."""
    for step in (max(1, len(cells) // SAMPLED_CELLS), 1):
        if filled := [cell for cell in cells[::step].tolist() if not is_missing(cell)]:
            return sum(not is_numeric(cell) for cell in filled) > len(filled) / 2
    return False


def _single_header(grid: Grid) -> Grid:
    """Of several rows of headings, put first the one that tells the columns apart best."""

    def heads(row: Text) -> bool:
        words = _is_wordy(row[1:]) and not any(map(is_numeric, row.tolist()))
        return words or bool(GENE_HEADING.fullmatch(keyword(row[0])))

    def distinct(row: Text) -> int:
        return len(set(row[1:].tolist()) - {""})

    depth = 1 + len(list(takewhile(heads, grid.cells[1:-1][:MAX_HEADER_ROWS])))
    best = max(range(depth), key=lambda row: distinct(grid.cells[row]) + bool(grid.missing[row] == 1))
    return grid.rows([best, *range(best), *range(best + 1, len(grid.cells))]) if best else grid


def _label_column(grid: Grid, wordy: Bools, clues: Clues, name_column: str | None) -> int | None:
    """Return the column that names the rows, or None if every column holds values."""
    header = grid.header
    if name_column is not None:
        found = match_names([name_column], header)
        if not found:
            raise InputError(f"{grid.path} has no column {name_column!r}. It has {listed(header, 20)}.")
        return header.index(found[name_column])

    def headed(column: int) -> bool:
        heading = keyword(header[column])  # past the first column, T is the gene
        return bool(ID_HEADING.fullmatch(heading)) and (column == 0 or len(heading) > 1)

    def merit(column: int) -> tuple[int, int, bool, bool]:
        names = grid.cells[1:, column].tolist()
        prose = sum(" " in name for name in names) > len(names) / 2
        genes = 0 if prose else overlap(names, clues.genes)
        named = headed(column) and bool(header[column] or wordy[column])  # not so a bare row number
        return genes, overlap(names, clues.samples), named, len(set(names)) > len(names) / 2

    def groups_samples(column: int) -> bool:
        about = ABOUT_SAMPLES.fullmatch(keyword(header[column]))
        return bool(about) and len(set(grid.cells[1:, column].tolist())) <= len(grid.cells) / 2

    first = _holds_ids(grid, clues)
    candidates = [
        column
        for column in range(len(header))
        if headed(column) or (wordy[column] and not groups_samples(column)) or (column == 0 and first)
    ]
    return max(candidates, key=merit, default=None)


def _holds_ids(grid: Grid, clues: Clues) -> bool:
    """Tell whether a first column under an unknown heading holds numeric ids, and not values."""
    header, first = grid.header, grid.cells[1:, 0].tolist()
    if not all(map(str.isdigit, first)) or overlap(header[:1], clues.genes):
        return False
    if clues.genes_in == "rows":
        return True
    counts = all(cell.isdigit() or not is_numeric(cell) for cell in grid.cells[1:20, 1:50].ravel().tolist())
    genes_in_header = clues.genes_in == "columns" or overlap(header, clues.genes) > 0
    return len(set(first)) > 0.9 * len(first) and not (counts and genes_in_header)


def _check_unlabelled(grid: Grid, clues: Clues) -> None:
    """Refuse a table without row names, unless its columns can be genes."""
    header = grid.header
    if clues.genes_in == "rows" or overlap(header, clues.samples) > len(header) / 2:
        raise InputError(f"{grid.path}: the rows have no names. Put the genes' names in the first column.")
    numeric_ids = all(map(str.isdigit, header)) and (clues.genes_in or overlap(header, clues.genes))
    if all(map(is_numeric, header)) and not numeric_ids:
        raise InputError(f"{grid.path} holds numbers but no names. Add a header row that names the genes.")
    if clues.genes_in is None:
        log.info(f"{grid.path}: genes are in columns, since only the columns have names.")


def _check_header(grid: Grid, corner: str, columns: list[str], clues: Clues) -> None:
    """Refuse a table whose first row is one of values: numbers that are neither known ids nor in order."""
    known = overlap(columns, [*clues.genes, *clues.samples]) > len(columns) / 2
    if (
        known
        or ID_HEADING.fullmatch(keyword(corner))
        or not all(is_numeric(c) or is_missing(c) for c in columns)
    ):
        return
    steps = np.diff(parse_numbers(np.array([columns], dtype="T"), grid.path).values)
    if not (steps >= 0).all() or not steps.any():
        raise InputError(
            f"{grid.path} seems to have no header: line {grid.lines[0]} is {listed(grid.header, 4)}. "
            "Add a row that names the columns, with 'gene' or 'sample' as its first cell."
        )


def _by_heading(names: list[str], are_genes: bool) -> Bools:
    """Mark the totals and annotations among the names of genes, or among those of samples."""
    annotation = ABOUT_SAMPLES if are_genes else ABOUT_GENES

    def extra(name: str) -> bool:
        if len(name) < 3:
            return not name and not are_genes
        return bool(SUMMARY.fullmatch(name) or annotation.fullmatch(keyword(name)))

    return np.array([extra(name) for name in names], dtype=bool)


def _values(
    body: Grid, columns: Ints, rows: list[str], header: list[str], extra: Bools
) -> tuple[Floats, Bools]:
    """Return the numbers in those columns, and the rows that turn out to be remarks or annotations."""
    body = replace(body, cells=body.cells[:, columns])
    numbers = parse_numbers(body.cells, body.path)
    empty = np.isnan(numbers.values).all(axis=1)
    unnamed = np.array([not keyword(name) for name in rows])
    repeated_header = (body.cells == np.array(header, dtype="T")[columns]).all(axis=1)
    extra = extra | repeated_header | (empty & (numbers.is_text.any(axis=1) | unnamed | (body.missing > 0)))
    if extra.all():
        raise InputError(f"{body.path} has no row of numbers below its header. Save the whole table again.")
    if (short := (body.missing >= len(header) - columns[-1]) & ~extra).any():
        raise InputError(
            f"{body.path}, line {body.lines[short][0]}: fewer cells than the header has. If the file was "
            "cut short, fetch it again; otherwise write NA for each missing value."
        )
    wrong = np.argwhere(numbers.is_text & ~extra[:, None])
    if len(wrong):
        row, column = wrong[0]
        more = f", as are {len(wrong) - 1:,} more cells" if len(wrong) > 1 else ""
        raise InputError(
            f"{body.path}, line {body.lines[row]}: {body.cells[row, column][:60]!r} ({rows[row]}, "
            f"{header[columns[column]]}) is text and not a number{more}. Correct it, "
            "or write NA if it is missing."
        )
    return numbers.values, extra
