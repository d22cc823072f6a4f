"""Sample sheets, and matching them to an expression table."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.cells import read_grid, records
from stablegrn.expression.headings import SAMPLE_HEADING
from stablegrn.expression.names import keyword, match_names, tidy
from stablegrn.expression.numbers import parse_numbers
from stablegrn.expression.r_data import is_r_data, r_grid

log = logging.getLogger(__name__)


def read_sample_sheet(path: str | Path) -> pd.DataFrame:
    """Read a sheet as text, with every column. `match_samples` finds the one that names the samples."""
    sheet = records(r_grid(Path(path)) if is_r_data(Path(path)) else read_grid(path))
    named = sheet.columns[sheet.columns != ""]
    if named.has_duplicates:
        raise InputError(f"{path} has two columns called {listed(named[named.duplicated()])}. Rename one.")
    sheet.attrs["path"] = str(path)
    return sheet


def match_samples(sheet: pd.DataFrame, samples: Sequence[str] | pd.Index) -> pd.DataFrame:
    """Return the sheet's row for each sample, in their order and under their names.

    The samples may be named by the index or by any column. Rows are never matched by position.
    """
    where = sheet.attrs.get("path", "The sample sheet")
    wanted = [tidy(sample) for sample in samples]
    headings = [tidy(heading) for heading in sheet.columns]
    if len(_match(wanted, headings[1:])) > max(1, len(wanted) / 2) and "path" in sheet.attrs:
        log.info(f"{where} has its samples in columns.")
        turned = sheet.set_index(sheet.iloc[:, 0].rename(None)).iloc[:, 1:].T
        sheet = turned.reset_index(names="sample", allow_duplicates=True)
    columns = sorted(
        range(sheet.shape[1]), key=lambda c: not SAMPLE_HEADING.fullmatch(keyword(sheet.columns[c]))
    )
    candidates = [[tidy(cell) for cell in sheet.iloc[:, column]] for column in columns]
    if "path" not in sheet.attrs:  # the index of a file is only its line numbers
        candidates.insert(0, [tidy(label) for label in sheet.index])
    ids, found = max(((ids, _match(wanted, ids)) for ids in candidates), key=lambda pair: len(pair[1]))
    if absent := [sample for sample in wanted if sample not in found]:
        unused = [name for name in ids if name not in set(found.values())]
        raise InputError(
            f"{where} has no row for {len(absent):,} of the table's {counted(len(wanted), 'sample')}: "
            f"{listed(absent, 5)}. "
            + (f"It has {listed(unused, 5)}. " if unused else "")
            + "Give every sample a row, under the name that it has in the table."
        )
    rows = sheet.set_axis(ids)
    rows = rows[
        rows.index.isin(list(found.values())) & ~(rows.duplicated().to_numpy() & rows.index.duplicated())
    ]
    if rows.index.has_duplicates:
        raise InputError(
            f"{where} has different rows for one sample: {listed(rows.index[rows.index.duplicated()])}. "
            "Keep one."
        )
    if unused := [name for name in ids if name not in rows.index]:
        log.info(f"{where}: ignored rows for samples that are not in the table: {listed(unused)}.")
    matched = rows.loc[[found[sample] for sample in wanted]].set_axis(samples)
    matched.attrs = {}
    return matched


def _match(samples: list[str], ids: list[str]) -> dict[str, str]:
    """Match names, also where R has rewritten the table's headings (1-a becomes X1.a)."""
    found = match_names(samples, ids)
    as_in_r = {re.sub(r"^(?=\d)", "X", re.sub(r"[^\w.]", ".", name)): name for name in ids}
    if len(as_in_r) == len(set(ids)):
        found = {sample: as_in_r[sample] for sample in samples if sample in as_in_r} | found
    return found


def sheet_columns(sheet: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Return the named columns, whatever their letter case, under the names asked for."""
    names = list(dict.fromkeys(names))
    headings = [str(heading) for heading in sheet.columns]
    found = match_names(names, headings)
    if absent := [name for name in names if name not in found]:
        known = (
            f"Its columns are {listed(filter(None, headings), 30)}."
            if any(headings)
            else "Give one with `samples`."
        )
        raise InputError(f"There is no column {listed(map(repr, absent))} in the sample sheet. {known}")
    return sheet.iloc[:, [headings.index(found[name]) for name in names]].set_axis(names, axis=1)


def column_numbers(column: pd.Series) -> pd.Series:
    """Return a sheet's column as numbers, with NaN where one is missing. Text is an error."""
    cells = column.astype(object).where(column.notna(), "").astype(str).to_numpy().astype("T")
    numbers = parse_numbers(cells[:, None], f"The column {column.name!r}")
    if (wrong := numbers.is_text[:, 0]).any():
        raise InputError(
            f"The column {column.name!r} must hold numbers, but has {cells[wrong][0]!r} for "
            f"{column.index[wrong][0]}. Correct it."
        )
    return pd.Series(numbers.values[:, 0], column.index, name=column.name)
