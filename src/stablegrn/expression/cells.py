"""Delimited text and workbooks as a grid of text cells, and the header within such a grid."""

import csv
import io
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from stablegrn.arrays import Ints
from stablegrn.errors import InputError
from stablegrn.expression.files import blocks, first_bytes, read_text
from stablegrn.expression.names import keyword, listed, tidy

log = logging.getLogger(__name__)

MAX_CELLS = 100_000_000
TOP = 200  # the lines from which the separator and the header are told
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
ID_HEADING = re.compile(r"|id|name|names|x|index|rownames?|unnamed0|(gene|probe|sample|time).*|symbol")

Text = np.ndarray[Any, np.dtypes.StringDType]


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
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}. Leave out --sheet.")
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
        cells = [cell.strip() for cell in row]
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
    used = np.flatnonzero((grid != "").any(axis=0))
    missing = len(used) - np.searchsorted(used, [len(texts) for texts in kept])
    return Grid(path, grid if len(used) == width else grid[:, used], np.array(lines), missing)


def refuse_size(rows: int, columns: int, where: object) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{where} has more than the limit of {MAX_CELLS:,} cells. "
            "Keep only the genes and samples that you need."
        )


def _separator(lines: list[str], spaces: bool) -> str:
    """Return the separator that parts most lines into the same number of cells. Commas yield to others."""
    top = islice((line for line in lines if line.strip() and not line.startswith("#")), TOP)
    bare = [re.sub(r'"[^"]*"', "q", line[:1_000_000]) for line in top]
    bare = bare[len(bare) // 2 :]  # below any title
    for separator in "\t;,|" + " " * spaces:
        counts = [(" ".join(line.split()) if separator == " " else line).count(separator) for line in bare]
        usual = Counter(counts).most_common(1)[0][0] if counts else 0
        rival = (
            separator == ";"
            and min((line.count(",") for line in bare), default=0) > 2 * max(counts, default=0) + 2
        )
        if usual and not rival and sum(count > 0 for count in counts) > 0.8 * len(bare):
            return separator
    return ","


def _sheet_rows(path: Path, sheet: str | None) -> list[list[str]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(blocks(path))))
        name = _choose_sheet(book, path, sheet)
        content = book.get_sheet_by_name(name)
        refuse_size(*(last + 1 for last in content.end or (0, 0)), path)  # type: ignore[call-arg]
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
    shapes = {name: book.get_sheet_by_name(name) for name in names}
    filled = [name for name in names if shapes[name].height]
    tables = (
        [name for name in filled if min(shapes[name].height, shapes[name].width) > 1] or filled or names[:1]
    )
    if len(tables) > 1:
        raise InputError(
            f"{path} has several sheets: {listed(tables, 30)}. "
            "Name the expression table's with --sheet; save any other kind of sheet as a file of its own."
        )
    log.info(f"{path}: read the sheet {tables[0]!r}, the only one with a table.")
    return tables[0]


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def below_titles(grid: Grid) -> Grid:
    """Drop the titles and comments above the first full row."""
    top = grid.cells[:TOP]
    filled = (top != "").sum(axis=1)
    usual = np.sort(filled[len(top) // 2 :])[len(filled[len(top) // 2 :]) // 2]
    corner = (top[:, 0] == "") | ((top[:, -1] == "") & (filled == top.shape[1] - 1) & (filled > 1))
    full = filled + corner >= max(0.8 * usual, min(top.shape[1], 2) if usual > 1 else 1)
    comment = np.strings.startswith(top[:, 0], "#") & ((filled < usual) | (usual == 1))
    first = int(np.argmax(full & ~comment))
    if first:
        log.info(f"{grid.path}: skipped what stands above line {grid.lines[first]}, as a title.")
    grid = grid.rows(slice(first, None))
    used = (grid.cells != "").any(axis=0)
    if used.all():
        return grid
    ends = len(used) - grid.missing
    return replace(
        grid, cells=grid.cells[:, used], missing=used.sum() - np.searchsorted(np.flatnonzero(used), ends)
    )


def with_full_header(grid: Grid) -> Grid:
    """Give R's header, which is one cell short, its blank corner. Refuse cells that have no heading."""
    if len(grid.cells) < 2:
        raise InputError(f"{grid.path} has a header but no rows below it. Save the whole table again.")
    header, body = grid.header, grid.cells[1:]
    if header[-1] or len(header) == 1:
        return grid
    in_last = body[:, -1] != ""
    if in_last.mean() > 0.5 and header[-2] and (grid.missing[0] or header[0]):
        named_corner = ID_HEADING.fullmatch(keyword(header[0])) and not re.search(r"\d", header[0])
        if not named_corner or (grid.missing[0] and keyword(header[0]) == "time"):
            grid.cells[0] = ["", *header[:-1]]
            return grid
    if grid.missing[0]:
        raise InputError(
            f"{grid.path}, line {grid.lines[1 + np.argmax(in_last)]}: more cells than the header has. "
            "Remove the extra cell, or quote the cell that holds a separator."
        )
    return grid


def read_records(path: str | Path) -> pd.DataFrame:
    """Read a table with a header as text. The index is the line in the file."""
    grid = with_full_header(below_titles(read_grid(path)))
    rows = [[tidy(cell) for cell in row] for row in grid.cells[1:].tolist()]
    return pd.DataFrame(rows, index=grid.lines[1:], columns=grid.header, dtype=object)
