"""The tab-separated tables that the studies hand from step to step."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from stablegrn.atomic import whole_file

PAIR = ["regulator", "target"]
# Columns of names stay text, so that a gene may be called NA or 1234.
TEXT = ("regulator", "target", "gene", "group", "signature", "note", "programme", "sample", "series")
FORMULA = re.compile(r"^(?='*[-=+@])")  # a spreadsheet would run such a cell, unless an apostrophe leads
GUARD = re.compile(r"^'(?='*[-=+@])")


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    """Write every digit, so that reading the table back changes nothing."""
    with whole_file(path) as scratch:
        guarded(table).to_csv(scratch, sep="\t", index=False, lineterminator="\n")


def read_table(paths: str | Path | Iterable[str | Path]) -> pd.DataFrame:
    """Read one table, or several with the same columns as one."""
    tables = [
        pd.read_csv(
            path,
            sep="\t",
            dtype=dict.fromkeys(TEXT, str),
            keep_default_na=False,
            na_values=[""],
            float_precision="round_trip",
        )
        for path in ([paths] if isinstance(paths, str | Path) else paths)
    ]
    filled = [table for table in tables if len(table)] or tables[:1]  # an empty table has no types
    return unguarded(pd.concat(filled, ignore_index=True))


def guarded(table: pd.DataFrame) -> pd.DataFrame:
    """Put an apostrophe before each heading or text that would be a formula."""
    return _substitute(table, FORMULA, "'")


def unguarded(table: pd.DataFrame) -> pd.DataFrame:
    return _substitute(table, GUARD, "")


def _substitute(table: pd.DataFrame, pattern: re.Pattern[str], text: str) -> pd.DataFrame:
    def changes(cells: Iterable[object]) -> dict[str, str]:
        return {c: pattern.sub(text, c) for c in cells if isinstance(c, str) and pattern.match(c)}

    table = table.copy(deep=False)
    for place, kind in enumerate(table.dtypes):
        if kind.kind == "O" and (cells := changes(table.iloc[:, place].unique())):
            table.isetitem(place, table.iloc[:, place].astype(object).replace(cells))
    return table.rename(columns=changes(table.columns), copy=False)
