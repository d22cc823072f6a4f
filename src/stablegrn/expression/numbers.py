"""Numbers as people write them."""

import math
import re
from dataclasses import dataclass

import numpy as np

from stablegrn.arrays import Bools, Floats
from stablegrn.errors import InputError
from stablegrn.expression.cells import Text

MISSING = {"", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "null", "none", "nil", "missing"}
MISSING |= {"nd", "n.d.", "-", "--", "---", "\N{EN DASH}", "\N{EM DASH}", ".", "?"}

_SIGNS = str.maketrans({"\N{MINUS SIGN}": "-", "\xa0": None, "\u202f": None, "\u2009": None})
_COMMA_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_COMMA_DECIMAL = re.compile(r"[-+]?(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+([eE][-+]?\d+)?")
_POINT_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+")


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is missing or is text
    is_text: Bools


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def to_number(cell: str) -> float | None:
    """Return the value of a cell with a decimal point: NaN if it is missing, None if it is text."""
    try:
        return None if "_" in cell else float(cell)
    except ValueError:
        if is_missing(cell):
            return math.nan
        return None if cell.isascii() or cell == cell.translate(_SIGNS) else to_number(cell.translate(_SIGNS))


def is_numeric(cell: str) -> bool:
    """Tell whether a cell is a number, with either decimal mark."""
    value = to_number(cell)
    if value is not None:
        return not math.isnan(value)
    return any(form.fullmatch(cell.translate(_SIGNS)) for form in (_COMMA_DECIMAL, _COMMA_THOUSANDS))


def parse_numbers(cells: Text, where: object) -> Numbers:
    """Read a block of cells that share one decimal mark."""
    values, is_text = np.empty(cells.shape), np.zeros(cells.shape, dtype=bool)
    comma = _has_decimal_commas(cells, where)
    for index, texts in enumerate(cells):
        row = texts.tolist()
        joined = "".join(row)
        if comma or "," in joined:
            row = [_with_decimal_point(cell, comma) for cell in row]
        try:
            values[index] = list(map(to_number if "_" in joined else float, row))  # type: ignore[arg-type]
        except ValueError:
            values[index] = list(map(to_number, row))
        for column in np.flatnonzero(np.isnan(values[index])):
            is_text[index, column] = to_number(row[column]) is None
    return Numbers(values, is_text)


def _with_decimal_point(cell: str, comma: bool) -> str:
    cell = cell if cell.isascii() else cell.translate(_SIGNS)
    if not comma:
        return cell.replace(",", "") if _COMMA_THOUSANDS.fullmatch(cell) else cell
    if "." not in cell or _COMMA_DECIMAL.fullmatch(cell) or _POINT_THOUSANDS.fullmatch(cell):
        return cell.replace(".", "").replace(",", ".")
    return cell


def _has_decimal_commas(cells: Text, where: object) -> bool:
    """Decide from any number that can be read in one way only, since 1,234 can be read in two."""
    doubtful = None
    for cell in cells[np.strings.find(cells, ",") >= 0]:
        cell = cell.translate(_SIGNS)
        decimal, thousands = _COMMA_DECIMAL.fullmatch(cell), _COMMA_THOUSANDS.fullmatch(cell)
        if decimal and thousands:
            doubtful = cell
        elif decimal:
            return not _is_stray(cells)
        elif thousands:
            return False
    if doubtful is None or _is_stray(cells):
        return False
    raise InputError(
        f"{where}: {doubtful} may have a decimal comma or a thousands separator. "
        "Save the numbers with a decimal point and without thousands separators."
    )


def _is_stray(cells: Text) -> bool:
    """Tell whether numbers with a plain decimal point outnumber those with a comma."""
    top = cells[:200].ravel().tolist()
    points = sum(
        "." in cell and bool(to_number(cell)) and not _POINT_THOUSANDS.fullmatch(cell)
        for cell in top
        if is_numeric(cell)
    )
    return points > sum("," in cell and is_numeric(cell) for cell in top)
