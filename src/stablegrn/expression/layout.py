"""The names, numbers and annotations within a grid of cells."""

import logging
import re
from dataclasses import replace

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools, Floats
from stablegrn.errors import InputError
from stablegrn.expression.cells import ID_HEADING, TOP, Grid, Text, below_titles, with_full_header
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.names import keyword, listed, match_names, tidy
from stablegrn.expression.numbers import is_missing, is_numeric, parse_numbers
from stablegrn.expression.orientation import (
    GENE_HEADING,
    SAMPLE_HEADING,
    TIME_HEADING,
    Clues,
    genes_are_rows,
    overlap,
)

log = logging.getLogger(__name__)

# Headings of rows and columns that may hold numbers, yet are not expression.
SUMMARY = re.compile(
    r"(grand)?totals?|sum|mean|average|median|stdev|__\w+|N_(unmapped|multimapping|noFeature|ambiguous)", re.I
)
ABOUT_GENES = re.compile(
    r"chr|chrom|chromosome|start|end|strand|(gene|effective)?length|width|description|gweight|gorder|gid"
    r"|basemean|aveexpr|logfc|log2foldchange|pvalue|padj|adjpval|fdr"
)
ABOUT_SAMPLES = re.compile(
    r"series|replicate|experiment|condition|batch|group|class|label|age|sex|treatment|eweight"
)


def read_layout(grid: Grid, clues: Clues, name_column: str | None = None) -> Dataset:
    """Return the samples x genes that the grid holds. Names may still repeat or be blank."""
    grid = with_full_header(_single_header(below_titles(grid)))
    header, body = grid.header, grid.rows(slice(1, None))
    if len(header) < 2:
        raise InputError(f"{grid.path} has one column only. Part its cells by tabs, commas or semicolons.")
    wordy = np.array([_is_wordy(column) for column in _spread(body.cells).T])
    label = _label_column(grid, wordy, clues, name_column)
    others = np.flatnonzero(np.arange(len(header)) != label)
    columns = [header[column] for column in others]
    if label is None:
        corner, rows, in_rows = "", [f"row {index + 1}" for index in range(len(body.cells))], False
        _check_unlabelled(grid, clues)
    else:
        corner, rows = header[label], [tidy(cell) for cell in body.cells[:, label].tolist()]
        _check_header(grid, corner, columns, clues)
        in_rows = genes_are_rows(rows, [header[c] for c in others if not wordy[c]], corner, clues, grid.path)

    extra_columns = wordy[others] | _by_heading(columns, are_genes=not in_rows)
    if extra_columns.all():
        raise InputError(
            f"{grid.path} has no column of numbers. Its first row is: {listed(body.cells[0].tolist())}."
        )
    values, extra_rows = _values(body, others[~extra_columns], rows, header, _by_heading(rows, in_rows))
    for kind, names, extra in (("columns", columns, extra_columns), ("rows", rows, extra_rows)):
        if extra.any():
            left_out = listed(name or "(no name)" for name, out in zip(names, extra, strict=True) if out)
            log.warning(f"{grid.path}: set aside {kind} that do not hold expression values: {left_out}.")

    table = pd.DataFrame(values, index=rows, columns=pd.Index(columns)[~extra_columns], copy=False).loc[
        ~extra_rows
    ]
    if in_rows:
        about = pd.DataFrame(
            body.cells[extra_rows][:, others[~extra_columns]].T.tolist(),
            table.columns,
            pd.Index(rows)[extra_rows],
        )
        return Dataset(table.T, about)
    about = pd.DataFrame(
        body.cells[:, others[extra_columns]][~extra_rows].tolist(),
        table.index,
        pd.Index(columns)[extra_columns],
    )
    return Dataset(table, about)


def _spread(cells: Text) -> Text:
    """Return enough rows, from top to bottom, to tell what each column holds."""
    return cells[:: max(1, len(cells) // max(20, min(TOP, 200_000 // cells.shape[1])))]


def _is_wordy(cells: Text) -> bool:
    filled = [cell for cell in cells.tolist() if not is_missing(cell)]
    return sum(not is_numeric(cell) for cell in filled) > len(filled) / 2


def _single_header(grid: Grid) -> Grid:
    """Of several rows of headings, put first the one that tells the columns apart best."""
    depth = 1
    while (
        depth < min(len(grid.cells) - 1, 10)
        and _is_wordy(grid.cells[depth, 1:])
        and not any(map(is_numeric, grid.cells[depth].tolist()))
    ):
        depth += 1
    best = max(
        range(depth), key=lambda row: len(set(grid.cells[row].tolist()) - {""}) + (grid.cells[row, 0] == "")
    )
    if best == 0:
        return grid
    return grid.rows([best, *range(best), *range(best + 1, len(grid.cells))])


def _label_column(grid: Grid, wordy: Bools, clues: Clues, name_column: str | None) -> int | None:
    """Return the column that names the rows, or None if every column holds values."""
    header, body = grid.header, grid.cells[1:]
    if name_column is not None:
        found = match_names([name_column], header)
        if not found:
            raise InputError(
                f"{grid.path} has no column {name_column!r}. Its columns are {listed(header, 20)}."
            )
        return header.index(found[name_column])

    def headed(column: int) -> bool:
        forms = GENE_HEADING, SAMPLE_HEADING, TIME_HEADING
        heading = keyword(header[column])
        if heading == "t" and column > 0:  # the gene Brachyury
            return False
        return any(form.fullmatch(heading) for form in forms)

    def merit(column: int) -> tuple[int, bool, bool]:
        names = body[:, column].tolist()
        return (
            overlap(names, [*clues.genes, *clues.samples]),
            headed(column),
            len(set(names)) > len(names) / 2,
        )

    candidates = [
        c for c in range(len(header)) if wordy[c] or headed(c) or (c == 0 and _holds_ids(grid, clues))
    ]
    return max(candidates, key=merit, default=None)


def _holds_ids(grid: Grid, clues: Clues) -> bool:
    """Tell whether a first column of numbers holds ids and not values."""
    header, first = grid.header, grid.cells[1:, 0].tolist()
    if ID_HEADING.fullmatch(keyword(header[0])) and not re.search(r"\d", header[0].removesuffix(": 0")):
        return keyword(header[0]) != "x" or all(cell.isdigit() for cell in first)
    if not all(cell.isdigit() for cell in first) or overlap(header[:1], clues.genes):
        return False
    if clues.genes_in == "rows":
        return True
    counts = all(cell.isdigit() or not is_numeric(cell) for cell in grid.cells[1:20, 1:].ravel().tolist())
    return len(set(first)) > 0.9 * len(first) and not (
        counts and (clues.genes_in or overlap(header, clues.genes))
    )


def _check_unlabelled(grid: Grid, clues: Clues) -> None:
    header = grid.header
    if clues.genes_in == "rows" or overlap(header, clues.samples) > len(header) / 2:
        raise InputError(f"{grid.path}: the rows have no names. Put the genes' names in the first column.")
    if all(map(is_numeric, header)) and not (
        all(map(str.isdigit, header)) and (clues.genes_in or overlap(header, clues.genes))
    ):
        raise InputError(f"{grid.path} holds numbers but no names. Add a header row that names the genes.")
    if clues.genes_in is None:
        log.info(f"{grid.path}: genes are in columns, since only the columns have names.")


def _check_header(grid: Grid, corner: str, columns: list[str], clues: Clues) -> None:
    """Refuse a table whose first row is one of values."""
    heading = keyword(corner)
    if any(form.fullmatch(heading) for form in (ID_HEADING, GENE_HEADING, SAMPLE_HEADING, TIME_HEADING)):
        return
    if (
        not all(is_numeric(name) or is_missing(name) for name in columns)
        or overlap(columns, [*clues.genes, *clues.samples]) > len(columns) / 2
    ):
        return
    if not (np.diff(parse_numbers(np.array([columns], dtype="T"), grid.path).values) >= 0).all():
        raise InputError(
            f"{grid.path} seems to have no header: line {grid.lines[0]} is {listed(grid.header, 4)}. "
            "Add a row that names the columns, with 'gene' or 'sample' as its first cell."
        )


def _by_heading(names: list[str], are_genes: bool) -> Bools:
    """Mark the totals and annotations among the names of genes, or among those of samples."""
    forms = (ABOUT_SAMPLES, SAMPLE_HEADING, TIME_HEADING) if are_genes else (ABOUT_GENES, GENE_HEADING)

    def extra(name: str) -> bool:
        return bool(SUMMARY.fullmatch(name.replace(" ", ""))) or (
            len(name) > 2 and any(form.fullmatch(keyword(name)) for form in forms)
        )

    return np.array([extra(name) for name in names], dtype=bool)


def _values(
    body: Grid, columns: np.ndarray, rows: list[str], header: list[str], extra: Bools
) -> tuple[Floats, Bools]:
    """Return the numbers in those columns, and the rows that turn out to be remarks or annotations."""
    body = replace(body, cells=body.cells[:, columns])
    numbers = parse_numbers(body.cells, body.path)
    empty = np.isnan(numbers.values).all(axis=1)
    unnamed = np.array([not name for name in rows])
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
            f"{header[columns[column]]}) is text and not a number{more}. Correct it, or write NA if it is missing."
        )
    return numbers.values, extra
