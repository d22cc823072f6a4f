"""The row that heads an expression table, and the column that names its rows."""

import logging
from dataclasses import replace
from itertools import takewhile

import numpy as np

from stablegrn.arrays import Bools, Ints
from stablegrn.errors import InputError, listed
from stablegrn.expression.cells import Grid, Text, below_titles, with_full_header
from stablegrn.expression.clues import Clues, overlap
from stablegrn.expression.headings import ABOUT_SAMPLES, GENE_HEADING, ID_HEADING
from stablegrn.expression.likeness import MIN_GENES, PLAIN, doubts
from stablegrn.expression.names import form, keyword, match_names
from stablegrn.expression.numbers import is_missing, is_numeric, parse_numbers
from stablegrn.expression.times import is_count, read_times

log = logging.getLogger(__name__)

SAMPLED_CELLS = 15
MAX_HEADER_ROWS = 10


def headed(grid: Grid, clues: Clues) -> Grid:
    """Return the grid with a single header on top, and each heading above its own column."""
    grid = _single_header(below_titles(grid))
    if len(grid.cells) < 2 or not _last_column_is_unheaded(grid, clues):
        grid = with_full_header(grid)
    if len(grid.header) < 2:
        raise InputError(f"{grid.path} has one column only. Part its cells by tabs, commas or semicolons.")
    return grid


def is_wordy(cells: Text) -> bool:
    """Tell whether most cells are text, going by a few from end to end, or by all if those are blank."""
    for step in (max(1, len(cells) // SAMPLED_CELLS), 1):
        if filled := [cell for cell in cells[::step].tolist() if not is_missing(cell)]:
            return sum(not is_numeric(cell) for cell in filled) > len(filled) / 2
    return False


def _single_header(grid: Grid) -> Grid:
    """Of several rows of headings, put first the one that tells the columns apart best."""

    def heads(row: Text) -> bool:
        words = is_wordy(row[1:]) and not any(map(is_numeric, row.tolist()))
        return words or bool(GENE_HEADING.fullmatch(keyword(row[0])))

    def distinct(row: Text) -> int:
        return len(set(row[1:].tolist()) - {""})

    depth = 1 + len(list(takewhile(heads, grid.cells[1:-1][:MAX_HEADER_ROWS])))
    best = max(range(depth), key=lambda row: distinct(grid.cells[row]) + bool(grid.missing[row] == 1))
    return grid.rows([best, *range(best), *range(best + 1, len(grid.cells))]) if best else grid


def _last_column_is_unheaded(grid: Grid, clues: Clues) -> bool:
    """Tell a last column of another kind, with a blank heading, from R's header that lacks its corner."""
    header, top = grid.header, grid.cells[1:200]
    if header[-1] or len(header) < 4 or ABOUT_SAMPLES.fullmatch(keyword(header[-2])):
        return False
    if form(header[0]) in map(form, header[1:]) or overlap(header[:1], [*clues.genes, *clues.samples]):
        return False
    if grid.missing[0] or len(top) < MIN_GENES:
        return False
    *others, last = [column for column in range(1, len(header))[-20:] if not is_wordy(top[:, column])] or [0]
    if last < len(header) - 1 or len(others) < 2:
        return len(others) >= 2  # a column of text
    values = parse_numbers(top[:, [*others, last]], grid.path).values
    values = values[np.isfinite(values).all(axis=1)].clip(-1e100, 1e100)
    return len(values) >= MIN_GENES and doubts(values, np.arange(len(others) + 1) < len(others))[-1] >= PLAIN


def label_column(grid: Grid, wordy: Bools, clues: Clues, name_column: str | None) -> int | None:
    """Return the column that names the rows, or None if every column holds values."""
    header = grid.header
    if name_column is not None:
        found = match_names([name_column], header)
        if not found:
            raise InputError(f"{grid.path} has no column {name_column!r}. It has {listed(header, 20)}.")
        return header.index(found[name_column])

    def for_ids(column: int) -> bool:
        heading = keyword(header[column])  # past the first column, T is the gene, and a blank is no corner
        return bool(ID_HEADING.fullmatch(heading)) and (column == 0 or len(heading) > 1)

    def merit(column: int) -> tuple[int, int, bool, bool, bool]:
        names = grid.cells[1:, column].tolist()
        prose = sum(" " in name for name in names) > len(names) / 2
        genes = 0 if prose else overlap(names, clues.genes)
        named = for_ids(column) and bool(header[column] or wordy[column])  # not so a bare row number
        named &= len(set(names)) > 1 or len(names) == 1
        distinct = len(set(names)) > len(names) / 2
        return genes, overlap(names, clues.samples), named, distinct, wordy[column] and not prose

    def groups_samples(column: int) -> bool:
        about = ABOUT_SAMPLES.fullmatch(keyword(header[column]))
        return bool(about) and len(set(grid.cells[1:, column].tolist())) <= len(grid.cells) / 2

    first = _holds_ids(grid, clues)
    candidates = [
        column
        for column in range(len(header))
        if (for_ids(column) and not overlap(header[column : column + 1], clues.genes))
        or (wordy[column] and not groups_samples(column))
        or (column == 0 and first)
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


def check_unlabelled(grid: Grid, clues: Clues) -> None:
    """Refuse a table without row names, unless its columns can be genes."""
    header = grid.header
    timed = clues.genes_in is None and any(times.marked for times in read_times(header[:500]))
    if clues.genes_in == "rows" or timed or overlap(header, clues.samples) > len(header) / 2:
        raise InputError(f"{grid.path}: the rows have no names. Put the genes' names in the first column.")
    numeric_ids = all(map(str.isdigit, header)) and (clues.genes_in or overlap(header, clues.genes))
    if all(map(is_numeric, header)) and not numeric_ids:
        raise InputError(f"{grid.path} holds numbers but no names. Add a header row that names the genes.")
    if clues.genes_in is None:
        log.info(f"{grid.path}: genes are in columns, since only the columns have names.")


def with_header_if_none(grid: Grid, label: int, numeric: Ints, clues: Clues) -> Grid:
    """Name the samples of a table whose first row is a gene's. If that is only likely, ask."""
    header = grid.header
    corner, columns = header[label], [header[column] for column in numeric]
    known = overlap(columns, [*clues.genes, *clues.samples]) > len(columns) / 2
    if (
        known
        or ID_HEADING.fullmatch(keyword(corner))
        or not all(is_numeric(c) or is_missing(c) for c in columns)
    ):
        return grid
    numbers = parse_numbers(np.array([columns], dtype="T"), grid.path).values[0].clip(-1e100, 1e100)
    steps, levels = np.diff(numbers), np.unique(numbers)
    counting = len(levels) == len(numbers) and np.isfinite(levels).all() and is_count(levels)
    below = grid.cells[1:, label].tolist()
    is_gene = overlap([corner], clues.genes) or (
        form(corner) != corner.casefold() and form(corner) in map(form, below)
    )
    if not is_gene and (counting or ((steps >= 0).all() and steps.any())):
        return grid
    like_values = (numbers > np.floor(numbers)).any() or len(levels) < len(numbers)
    sure = is_gene or (like_values and (clues.genes_in or overlap(below, clues.genes)))
    if not sure or clues.genes_in == "columns" or grid.lines[0] > 1:  # or a title may be the header
        raise InputError(
            f"{grid.path} seems to have no header: line {grid.lines[0]} is {listed(header, 4)}. "
            "Add a row that names the columns, with 'gene' or 'sample' as its first cell."
        )
    log.warning(f"{grid.path} has no header: read {corner} as its first gene, and numbered the samples.")
    names = ["gene" if column == label else f"column {column + 1}" for column in range(len(header))]
    grid = grid.rows([0, *range(len(grid.cells))])
    return replace(grid, cells=np.vstack([np.array([names], dtype="T"), grid.cells[1:]]))
