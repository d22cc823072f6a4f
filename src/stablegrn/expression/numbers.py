"""Numbers as people write them."""

import logging
import math
import re
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Bools, Floats
from stablegrn.errors import InputError
from stablegrn.expression.cells import Text

log = logging.getLogger(__name__)

MISSING = {"", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "null", "none", "nil", "missing"}
MISSING |= {"nd", "n.d.", "-", "--", "---", "\N{EN DASH}", "\N{EM DASH}", ".", "?"}
SAMPLED_CELLS = 20_000  # from which the notation is told

_SIGNS = str.maketrans("\N{MINUS SIGN}\uff0d\uff0e", "--.", "\xa0\u202f\u2009")  # and full-width ones
_SPREADSHEET_NEGATIVE = re.compile(r"\((\d*\.?\d+)\)|(\d*\.?\d+)-")
_POINT_DECIMAL = re.compile(
    r"[-+]?(\d*|[1-9]\d{0,2}(,\d{3})+)\.\d+([eE][-+]?\d+)?|[-+]?[1-9]\d{0,2}(,\d{3})+"
)
_COMMA_DECIMAL = re.compile(
    r"[-+]?(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+([eE][-+]?\d+)?|[-+]?[1-9]\d{0,2}(\.\d{3})+"
)
_HUNDREDS = re.compile(r"[-+]?\d{3}([.,]\d\d?)?")


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is missing or is text
    is_text: Bools


@dataclass(frozen=True)
class _Notation:
    comma: bool  # the decimal mark is a comma
    large: bool  # there are values in the hundreds, so the other mark may well part thousands

    def plain(self, cell: str) -> str:
        """Rewrite a number for `float`. One that does not fit the notation stays text."""
        cell = cell if cell.isascii() else cell.translate(_SIGNS)
        own, other = (_COMMA_DECIMAL, _POINT_DECIMAL) if self.comma else (_POINT_DECIMAL, _COMMA_DECIMAL)
        decimal, thousands = ",." if self.comma else ".,"
        if thousands not in cell:
            return cell.replace(decimal, ".")
        if not own.fullmatch(cell):
            return cell
        if other.fullmatch(cell) and not self.large:
            return "doubtful"
        return cell.replace(thousands, "").replace(decimal, ".")


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def to_number(cell: str) -> float | None:
    """Return the value of a cell with a decimal point: NaN if it is missing, None if it is text."""
    try:
        return None if "_" in cell else float(cell.translate(_SIGNS))
    except ValueError:
        if negative := _SPREADSHEET_NEGATIVE.fullmatch(cell):
            return -float(negative[1] or negative[2])
        return math.nan if is_missing(cell) else None


def is_numeric(cell: str) -> bool:
    """Tell whether a cell is a number, with either decimal mark."""
    value = to_number(cell)
    if value is not None:
        return not math.isnan(value)
    return any(form.fullmatch(cell.translate(_SIGNS)) for form in (_COMMA_DECIMAL, _POINT_DECIMAL))


def parse_numbers(cells: Text, where: object) -> Numbers:
    """Read a block of cells that share one decimal mark."""
    values, is_text = np.empty(cells.shape), np.zeros(cells.shape, dtype=bool)
    notation = _notation(cells, where)
    for index, texts in enumerate(cells):
        row = texts.tolist()
        joined = "".join(row)
        if notation.comma or "," in joined:
            row = list(map(notation.plain, row))
        try:
            values[index] = list(map(to_number if "_" in joined else float, row))
        except ValueError:
            values[index] = list(map(to_number, row))
        for column in np.flatnonzero(np.isnan(values[index])):
            is_text[index, column] = to_number(row[column]) is None
    return Numbers(values, is_text)


def _notation(cells: Text, where: object) -> _Notation:
    """Decide by the numbers that can be read in one way only, since 1,234 and 1.234 can be read in two."""
    picks = np.linspace(0, cells.size - 1, min(cells.size, SAMPLED_CELLS)).astype(int)
    sample = [cell.translate(_SIGNS) for cell in cells[np.unravel_index(picks, cells.shape)].tolist()]
    points, commas = ({*filter(form.fullmatch, sample)} for form in (_POINT_DECIMAL, _COMMA_DECIMAL))
    large = any(map(_HUNDREDS.fullmatch, sample))
    if points != commas or not points:
        return _Notation(len(commas - points) > len(points - commas), large)
    doubtful = min(points)
    if large or len({"," in cell for cell in points}) > 1:
        raise InputError(
            f"{where}: {doubtful} may have a decimal mark or a thousands separator. "
            "Save the numbers without thousands separators."
        )
    if "," in doubtful:
        log.info(f"{where}: read the comma in numbers such as {doubtful} as a decimal mark.")
    return _Notation("," in doubtful, large)
