"""Reading edge tables, ours and other tools'."""

import logging
import re
import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.errors import InputError, listed
from stablegrn.expression.cells import Grid, below_titles, read_grid
from stablegrn.expression.files import first_bytes
from stablegrn.expression.names import keyword, refuse_dates, tidy
from stablegrn.expression.numbers import is_numeric, parse_numbers
from stablegrn.tables import unguarded

log = logging.getLogger(__name__)

NUMBERS = ["coefficient", "score", "p_value", "q_value", "stability"]
COLUMNS = ["regulator", "target", *NUMBERS, "selected"]
REGULATOR_HEADING = re.compile(
    r"(regulator|source|tf|from|transcriptionfactor|regulatory)(gene|symbol|genesymbol|name)?|gene1|node1"
)
TARGET_HEADING = re.compile(r"(target|to)(gene|symbol|genesymbol|name)?|gene2|node2")
SCORE_HEADING = re.compile(r"score|weight|edgeweight|importance")
TEST_HEADING = re.compile(r"(adj)?[pq](val|value|adj)?|fdr|rank|index|")  # no score, since lower is better


def separator_of(path: Path) -> str:
    return "," if path.name.lower().removesuffix(".gz").endswith(".csv") else "\t"


def is_edge_table(path: Path) -> bool:
    """Tell whether a file starts as our own edge tables do."""
    return first_bytes(path).startswith(separator_of(path).join(COLUMNS).encode())


def read_edges(path: str | Path) -> pd.DataFrame:
    """Read an edge table: ours, with all its columns, or another tool's with pairs and a score."""
    edges = _read_as_written(Path(path))
    if edges is None:
        edges = _read_any(below_titles(read_grid(path)))
    for role in ("regulator", "target"):
        refuse_dates(list(edges[role].unique()), path)
    return unguarded(edges)


def _read_as_written(path: Path) -> pd.DataFrame | None:
    """Read a table that is just as `write_edges` left it. It may be far larger than any edited one."""
    types = {"regulator": str, "target": str, "selected": bool, "programme": str} | dict.fromkeys(
        NUMBERS, float
    )
    if not is_edge_table(path):
        return None
    try:
        separator = separator_of(path)
        headings = pd.read_csv(path, sep=separator, nrows=0).columns
        edges = pd.read_csv(
            path,
            sep=separator,
            dtype=types,
            keep_default_na=False,
            na_values={column: [""] for column in headings[2:]},
            float_precision="round_trip",
        )
    except (ValueError, OSError, EOFError, zlib.error):
        return None  # the general reader names the cause
    genes = [*edges["regulator"].unique(), *edges["target"].unique()]
    untouched = isinstance(edges.index, pd.RangeIndex) and all(gene and gene == tidy(gene) for gene in genes)
    return edges if untouched and edges["score"].notna().all() else None


def _places(grid: Grid) -> tuple[dict[str, int], Grid]:
    """Return where each column of the edge table stands, and the rows below any header."""
    headings = [keyword(cell) for cell in grid.header]
    if len(headings) == 3 and is_numeric(grid.header[2]):
        return {"regulator": 0, "target": 1, "score": 2}, grid
    forms = {"regulator": REGULATOR_HEADING, "target": TARGET_HEADING, "score": SCORE_HEADING}
    found = {name: heading_place(headings, forms.get(name) or re.compile(keyword(name))) for name in COLUMNS}
    places = {name: place for name, place in found.items() if place is not None}
    if "score" not in places and len(grid.cells) > 1:
        rest = set(range(len(headings))) - set(places.values())
        rest = {column for column in rest if not TEST_HEADING.fullmatch(headings[column])}
        numbers = [column for column in rest if any(map(is_numeric, grid.cells[1:4, column].tolist()))]
        if len(numbers) == 1:
            log.info(f"{grid.path}: took {grid.header[numbers[0]]!r}, higher first, as the score.")
            places["score"] = numbers[0]
    if not forms.keys() <= places.keys():
        raise InputError(
            f"{grid.path} needs the columns regulator, target and score. It starts: {listed(grid.header)}."
        )
    return places, grid.rows(slice(1, None))


def _read_any(grid: Grid) -> pd.DataFrame:
    columns, body = _places(grid)
    edges = pd.DataFrame(
        {role: [tidy(cell) for cell in body.cells[:, columns[role]].tolist()] for role in COLUMNS[:2]},
        dtype=object,
    )
    present = [name for name in NUMBERS if name in columns]
    numbers = parse_numbers(body.cells[:, [columns[name] for name in present]], grid.path)
    edges[NUMBERS] = pd.DataFrame(numbers.values, columns=present).reindex(columns=NUMBERS)
    wrong = numbers.is_text.any(axis=1) | edges["score"].isna() | (edges[COLUMNS[:2]] == "").any(axis=1)
    if wrong.any():
        row = int(np.argmax(wrong))
        raise InputError(
            f"{grid.path}, line {body.lines[row]}: expected a regulator, a target and numbers, with a score, "
            f"but found {listed(map(repr, body.cells[row].tolist()))}. Correct or delete that line."
        )
    marks = body.cells[:, columns["selected"]].tolist() if "selected" in columns else [""] * len(edges)
    edges["selected"] = np.array([mark.casefold() in ("true", "1", "yes") for mark in marks], dtype=bool)
    if "selected" in columns:
        for place in range(columns["selected"] + 1, len(grid.header)):
            if grid.header[place] and place not in columns.values():
                edges[grid.header[place]] = _further(body, place)
    return edges


def _further(body: Grid, place: int) -> pd.Series:
    """Read a column that follows `selected` as marks, numbers or text."""
    cells = pd.Series(body.cells[:, place].tolist(), dtype=object).replace("", None)
    if len(marks := cells.dropna().str.casefold()) and marks.isin(["true", "false"]).all():
        return (marks == "true").reindex(cells.index)
    numbers = parse_numbers(body.cells[:, [place]], body.path)
    return cells if numbers.is_text.any() else pd.Series(numbers.values[:, 0])


def heading_place(headings: list[str], form: re.Pattern[str]) -> int | None:
    return next((place for place, heading in enumerate(headings) if form.fullmatch(heading)), None)
