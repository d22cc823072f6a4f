"""Parse GEO's SOFT files with GEOparse, which passes over a bad checksum or a file that is cut short."""

import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.errors import InputError
from stablegrn.expression.files import blocks
from stablegrn.expression.names import tidy

TEXT: dict[str, Any] = {"encoding": "utf-8-sig", "errors": "replace"}


@contextmanager
def whole_copy(path: Path) -> Iterator[Path]:
    """Yield an uncompressed copy that is known to be whole, and report a failure to parse it."""
    with tempfile.TemporaryDirectory() as folder:
        plain, end = Path(folder, "plain.soft"), b""
        with plain.open("wb") as file:
            for block in blocks(path):
                file.write(block)
                end = end[-1000:] + block
        if not end.rstrip().endswith((b"_table_end", b"data_row_count = 0")):
            raise InputError(f"{path} is cut short: it does not end with a whole table. Fetch it again.")
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                yield plain
        except (InputError, OSError, MemoryError):
            raise
        except Exception as error:  # GEOparse raises bare Exception, AssertionError and more
            raise InputError(f"{path} is not valid SOFT ({tidy(error)[:200]}). Fetch it again.") from error


def data_set(plain: Path) -> Any:
    import GEOparse

    return GEOparse.get_GEO(filepath=str(plain), geotype="GDS", silent=True, open_kwargs=TEXT)


def series_entries(plain: Path) -> Iterator[tuple[str, Any]]:
    """Yield the series' header, its platforms and its samples, one at a time, each with its kind."""
    from GEOparse.GEOparse import parse_GPL, parse_GSM, parse_metadata

    kind = name = ""
    with plain.open(**TEXT) as file:
        for opens_entry, lines in groupby(file, lambda line: line[0] == "^"):
            if opens_entry:
                kind, _, name = (part.strip() for part in next(lines).partition("="))
            elif kind == "^SERIES":
                yield kind, parse_metadata(lines)
            elif kind in ("^PLATFORM", "^SAMPLE"):
                yield kind, (parse_GPL if kind == "^PLATFORM" else parse_GSM)(lines, name)
