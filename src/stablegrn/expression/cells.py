"""Delimited text and workbooks as a grid of text cells, and the header within such a grid."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import median_high
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from python_calamine import CalamineError, CalamineWorkbook

from stablegrn.arrays import Ints
from stablegrn.errors import InputError, listed
from stablegrn.expression.files import blocks, first_bytes, read_text
from stablegrn.expression.headings import ID_HEADING
from stablegrn.expression.names import keyword, tidy

log = logging.getLogger(__name__)

MAX_CELLS = 100_000_000
TOP = 200  # the lines from which the separator and the header are told
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Text = NDArray[Any]  # of NumPy's StringDType, which takes a quarter of the memory of Python's strings


@dataclass(frozen=True)
class Grid:
    """Cells without stray spaces. No row or column is wholly blank."""

    path: Path
    cells: Text
    lines: Ints  # each row's line in the file
    missing: Ints  # for each row, how many cells short of the grid's width it ended

    def rows(self, keep: Any) -> "Grid":
        return replace(self, cells=self.cells[keep], lines=self.lines[keep], missing=self.missing[keep])

    @property
    def header(self) -> list[str]:
        return [tidy(cell) for cell in self.cells[0].tolist()]


def read_grid(path: str | Path, sheet: str | None = None, spaces: bool = True) -> Grid:
    """Read a text table or a workbook. With `spaces`, blanks may part the cells if nothing else does."""
    path = Path(path)
    start = first_bytes(path)
    if start.startswith(WORKBOOKS):
        return grid_of(path, enumerate(_sheet_rows(path, sheet), start=1))
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}. Leave out `sheet`.")
    if re.match(rb"<(!doctype|html|\?xml)", start, re.IGNORECASE):
        raise InputError(f"{path} is a web page, not a table. Download the file itself.")
    text = read_text(path)
    if text.count("\0", 0, 4096) > 4:
        raise InputError(f"{path} is not a text table or a workbook. Save it as CSV in UTF-8.")
    lines = [line.replace("\0", "") for line in re.split(r"\r\n?|\n", text)]
    del text
    return grid_of(path, split_lines(path, lines, _separator(lines, spaces)))


def split_lines(path: Path, lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's line number and cells."""
    if separator == " ":
        lines = (line.strip() for line in lines)
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and any(
                cell.count("\n") > 5 or _holds_rows(cell, separator) for cell in row
            ):
                raise csv.Error("a quotation mark is never closed")
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check the quotation marks there.") from error


def _holds_rows(cell: str, separator: str) -> bool:
    """Tell the rows that an unclosed quotation mark has swallowed from a remark of several lines."""
    return cell.endswith("\n") or ("\n" in cell and bool(re.search(rf"{re.escape(separator)}-?\d.*\n", cell)))


def grid_of(path: Path, rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """Gather numbered rows, without blank rows and columns, code fences or Excel's `sep=` line."""
    kept: list[Text] = []
    lines, width = [], 0
    for line, row in rows:
        cells = list(map(str.strip, row))
        if any(cells) and not cells[0].startswith(("```", "sep=")):
            kept.append(np.array(cells, dtype=np.dtypes.StringDType()))
            lines.append(line)
            width = max(width, len(cells))
            refuse_size(len(kept), width, path)
    if not kept:
        raise InputError(f"{path} is empty. Save or fetch it again.")
    grid = np.zeros((len(kept), width), dtype=np.dtypes.StringDType())
    for index, texts in enumerate(kept):
        grid[index, : len(texts)] = texts
    missing = width - np.array([len(texts) for texts in kept])
    return _without_blank_columns(Grid(path, grid, np.array(lines), missing))


def refuse_size(rows: int, columns: int, where: object) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{where} has more than the limit of {MAX_CELLS:,} cells. "
            "Keep only the genes and samples that you need."
        )


def _separator(lines: list[str], spaces: bool) -> str:
    """Return the separator that most lines have. A comma yields to a tab or a semicolon."""
    top = islice((line for line in lines if line.strip() and not line.startswith(("#", "```"))), TOP)
    unquoted = [re.sub(r'"[^"]*"', "q", line[:1_000_000]).strip(" ") for line in top]
    body = unquoted[len(unquoted) // 2 :] or [""]  # below any title
    usual = {mark: median_high(line.count(mark) for line in body) for mark in "\t;,| "}
    if usual[","] > 2 * usual[";"] + 2:  # more than decimal commas: the semicolons are within descriptions
        del usual[";"]
    return next((mark for mark, count in usual.items() if count and (spaces or mark != " ")), ",")


def _sheet_rows(path: Path, sheet: str | None) -> list[list[str]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(blocks(path))))
        name = _choose_sheet(book, path, sheet)
        content = book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = content.end or (0, 0)
        refuse_size(last_row + 1, last_column + 1, path)
        return [[_cell_text(cell) for cell in row] for row in content.to_python(skip_empty_area=False)]
    except CalamineError as error:
        raise InputError(f"{path} is not a readable workbook ({error}). Save it again, or as CSV.") from error


def _choose_sheet(book: CalamineWorkbook, path: Path, sheet: str | None) -> str:
    names = book.sheet_names
    if sheet is not None:
        found = [name for name in names if name == sheet] or [
            n for n in names if keyword(n) == keyword(sheet)
        ]
        if len(found) != 1:
            raise InputError(f"{path} has no sheet {sheet!r}. Its sheets are {listed(names, 30)}.")
        return found[0]
    if len(names) == 1:
        return names[0]
    shapes = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    filled = [name for name in names if shapes[name].height]
    tables = (
        [name for name in filled if min(shapes[name].height, shapes[name].width) > 1] or filled or names[:1]
    )
    if len(tables) > 1:
        raise InputError(
            f"{path} has several sheets: {listed(tables, 30)}. "
            "Name the expression table's with `sheet`; save any other kind of sheet as a file of its own."
        )
    log.info(f"{path}: read the sheet {tables[0]!r}, the only one with a table.")
    return tables[0]


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def below_titles(grid: Grid) -> Grid:
    """Drop the titles and comments above the first full row."""
    top = grid.cells[:TOP]
    filled = (top != "").sum(axis=1)
    usual = median_high(filled[len(top) // 2 :].tolist())
    r_header = (top[:, -1] == "") & (filled == top.shape[1] - 1) & (filled > 1)
    full = filled + ((top[:, 0] == "") | r_header) >= max(0.8 * usual, min(usual, 2))
    comment = np.strings.startswith(top[:, 0], "#")
    if usual > 1 and (comment & (filled >= usual))[: np.argmax(full & ~comment)].sum() < 2:
        comment &= filled < usual  # a single full line is the header itself
    first = int(np.argmax(full & ~comment))
    if not first:
        return grid
    log.info(f"{grid.path}: skipped what stands above line {grid.lines[first]}, as a title.")
    return _without_blank_columns(grid.rows(slice(first, None)))


def _without_blank_columns(grid: Grid) -> Grid:
    width = grid.cells.shape[1]
    used = np.flatnonzero((grid.cells != "").any(axis=0))
    if len(used) == width:
        return grid
    return replace(
        grid, cells=grid.cells[:, used], missing=len(used) - np.searchsorted(used, width - grid.missing)
    )


def with_full_header(grid: Grid) -> Grid:
    """Give R's header, which is one cell short, its blank corner. Refuse cells that have no heading."""
    if len(grid.cells) < 2:
        raise InputError(f"{grid.path} has a header but no rows below it. Save the whole table again.")
    header, in_last = grid.header, grid.cells[1:, -1] != ""
    if header[-1] or len(header) == 1:
        return grid
    first = keyword(header[0])
    lacks_corner = not ID_HEADING.fullmatch(first) or (first in ("time", "t") and grid.missing[0])
    if lacks_corner and header[-2] and in_last.mean() > 0.5:
        grid.cells[0] = ["", *header[:-1]]
    elif grid.missing[0]:
        raise InputError(
            f"{grid.path}, line {grid.lines[1 + np.argmax(in_last)]}: more cells than the header has. "
            "Remove the extra cell, or quote the cell that holds a separator."
        )
    return grid


def records(grid: Grid) -> pd.DataFrame:
    """Return a table with a header as text. The index is the line in the file."""
    grid = with_full_header(below_titles(grid))
    rows = [[tidy(cell) for cell in row] for row in grid.cells[1:].tolist()]
    return pd.DataFrame(rows, index=grid.lines[1:], columns=grid.header, dtype=object)
