"""Matrices and data frames that R has saved."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stablegrn.errors import InputError, listed
from stablegrn.expression.cells import Grid, grid_of, refuse_size
from stablegrn.expression.clues import Clues, check_patterns
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.files import blocks
from stablegrn.expression.layout import read_layout, report_aside, samples_and_genes
from stablegrn.expression.names import tidy
from stablegrn.expression.orientation import genes_are_rows


def is_r_data(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith((".rda", ".rdata", ".rds"))


def read_r_data(path: Path, clues: Clues, name: str | None) -> Dataset:
    """Read a matrix or a data frame. `name` chooses among several."""
    table = r_table(path, name)
    if isinstance(table, np.ndarray):
        raise InputError(f"{path}: the matrix has no names. Set its dimnames in R, and save it again.")
    refuse_size(table.shape[0], table.shape[1], path)
    if isinstance(table, pd.DataFrame):
        return read_layout(_as_grid(path, table), clues)
    table = table.to_pandas().rename(index=tidy, columns=tidy).rename_axis(index=None, columns=None)
    check_patterns([*table.index, *table.columns], clues, path)
    if genes_are_rows(table.to_numpy(float), list(table.index), list(table.columns), "", clues, path):
        table = table.T
    samples, genes = samples_and_genes(table.to_numpy(float), list(table.index), list(table), clues, path)
    aside = report_aside(path, "rows and columns", [*table.index[~samples], *table.columns[~genes]])
    return Dataset(table.loc[samples, genes], table.loc[samples, ~genes], aside)


def r_grid(path: Path) -> Grid:
    """Return the file's only data frame as text, with its row names as the first column."""
    table = r_table(path)
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"{path} holds a matrix. Save a data frame with a row for each sample.")
    return _as_grid(path, table)


def _as_grid(path: Path, table: pd.DataFrame) -> Grid:
    cells = table.astype(object).where(table.notna(), "").astype(str).reset_index(names="")
    return grid_of(path, enumerate([list(map(str, cells)), *cells.astype(str).to_numpy()], start=1))


def r_table(path: Path, name: str | None = None) -> Any:
    """Return the file's only table, or the one of that name. Whatever else it holds is never converted."""
    import rdata

    try:
        with warnings.catch_warnings(action="ignore"):  # about the file's ending, and unknown classes
            parsed = rdata.parser.parse_data(b"".join(blocks(path)))
            convert = rdata.conversion.SimpleConverter(
                default_encoding=parsed.extra.encoding or "utf-8"
            ).convert
            objects = _named(parsed.object) or {path.name.split(".")[0]: parsed.object}
            tables = {key: value for key, value in objects.items() if _is_table(value)}
            if len(chosen := [key for key in tables if name in (None, key)]) == 1:
                return _converted(tables[chosen[0]], convert)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # rdata has no error class of its own
        raise InputError(
            f"{path} is not readable R data ({tidy(error)[:200]}). Save the table with write.csv."
        ) from error
    cure = f"Choose one with `sheet`: {listed(tables)}." if tables else "Save one with write.csv."
    called = f" called {name!r}" if name else ""
    raise InputError(f"{path} does not hold exactly one matrix or data frame{called}. {cure}")


def _named(pairs: Any) -> dict[str, Any]:
    """Return the members of a pair list, which is how R stores a workspace and an object's attributes."""
    members = {}
    while pairs is not None and pairs.info.type.name == "LIST":
        symbol = pairs.tag.referenced_object or pairs.tag
        members[symbol.value.value.decode(errors="replace")], pairs = pairs.value
    return members


def _is_table(value: Any) -> bool:
    attributes = _named(value.attributes)
    if value.info.type.name == "VEC":
        return "row.names" in attributes
    return (
        value.info.type.name in ("INT", "REAL") and "dim" in attributes and len(attributes["dim"].value) == 2
    )


def _converted(table: Any, convert: Callable[[Any], Any]) -> Any:
    if table.info.type.name != "VEC":
        return convert(table)
    # rdata puts a data frame's columns into a dictionary, where repeated names would overwrite each other.
    names = _named(table.attributes)["names"]
    headings = convert(names)
    names.value = [replace(name, value=b"%d" % number) for number, name in enumerate(names.value)]
    return convert(table).set_axis(headings, axis=1)
