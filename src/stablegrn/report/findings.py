"""The report on a user's data: one page, which holds its tables, their expression and its scripts."""

import base64
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

import stablegrn
from stablegrn.analysis.summary import between_genes, regulator_table
from stablegrn.atomic import whole_file
from stablegrn.expression.dataset import Dataset

# These keep the page of a whole genome under 10 MB.
MOST_BYTES = {"edges": 2_200_000, "known_targets": 600_000}
OTHER_TABLE_BYTES = 250_000
MOST_VALUES, MOST_SAMPLES = 1_800_000, 400
EDGES_OF_EACH = 20  # so many of a regulator's edges go before any other regulator's further ones
GAP = 255  # a value is one byte: this, or its place between its gene's least and greatest


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    png: bytes


@dataclass(frozen=True)
class Findings:
    title: str
    notes: Sequence[str]
    expression: Dataset  # as from `expression_of`
    tables: Mapping[str, pd.DataFrame]  # `edges`, and the others by the names that they are saved under
    pictures: Sequence[Picture] = ()
    provenance: Mapping[str, pd.DataFrame | str] = field(default_factory=dict)


def write_report(findings: Findings, path: str | Path) -> None:
    tables = {
        name: table if table.index.name is None else table.reset_index(allow_duplicates=True)
        for name, table in findings.tables.items()
    }
    totals = {}
    if "edges" in tables:
        edges = tables["edges"]
        tables |= {"ranking": regulator_table(edges), "edges": _by_priority(edges)}
        totals = {"selected": int(edges["selected"].sum()), "listed": len(edges)}
    if "known_targets" in tables:
        rank = pd.Index(tables["regulators"]["regulator"]).get_indexer(tables["known_targets"]["regulator"])
        tables["known_targets"] = tables["known_targets"].iloc[np.argsort(rank, kind="stable")]
    activities = tables.pop("activities", None)
    packed = {name: _packed(table, MOST_BYTES.get(name, OTHER_TABLE_BYTES)) for name, table in tables.items()}
    named = [
        pd.Series(tables[name].head(packed[name]["rows"])[["regulator", "target"]].to_numpy().ravel())
        for name in MOST_BYTES
        if name in tables
    ]
    wanted = pd.Index(pd.concat(named).sort_index(kind="stable").unique())  # from both tables in turn
    data = {"tables": packed, **_expression(findings.expression, wanted, activities)}
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    page = environment.get_template("findings.html").render(
        findings=findings,
        data=data,
        totals=totals,
        version=stablegrn.__version__,
        encoded=_encoded,
        file=lambda name: (Path(__file__).parent / name).read_text("utf-8"),
    )
    with whole_file(path) as scratch:
        scratch.write_text(page, "utf-8")


def _by_priority(edges: pd.DataFrame) -> pd.DataFrame:
    """Order the edges so that, wherever they are cut, every regulator keeps its best."""
    edges = pd.concat([between_genes(edges), edges[edges["regulator"] == edges["target"]]])
    further = (edges.groupby("regulator").cumcount() >= EDGES_OF_EACH).to_numpy()
    return edges.iloc[np.lexsort([further, ~edges["selected"].to_numpy()])]


def _packed(table: pd.DataFrame, most_bytes: int) -> dict[str, Any]:
    """Return as many of the first rows as fit, column by column. Empty columns are left out."""
    rows = min(len(table), most_bytes // (4 * max(table.shape[1], 1)))
    while True:
        columns = [
            {"name": str(name), **_column(cells)}
            for name, cells in table.head(rows).items()
            if not rows or (cells.notna() & (cells != "")).any()
        ]
        text = json.dumps(columns, separators=(",", ":"))
        size = len(text) + 5 * sum(map(text.count, "<>&'"))  # which the page escapes
        if size <= most_bytes or not rows:
            return {"rows": rows, "of": len(table), "columns": columns}
        rows = int(0.95 * rows * most_bytes / size)


def _column(cells: pd.Series) -> dict[str, Any]:
    if cells.dtype.kind in "iu":
        return {"numbers": cells.astype(object).where(cells.notna(), None).tolist()}
    if cells.dtype.kind == "f":
        numbers = cells.to_numpy(float, na_value=np.nan).tolist()
        return {"numbers": [float(f"{number:.4g}") if math.isfinite(number) else None for number in numbers]}
    codes, levels = pd.factorize(cells)
    words = [("yes" if one else "no") if isinstance(one, bool | np.bool_) else str(one) for one in levels]
    return {"words": words, "codes": codes.tolist()}


def _expression(data: Dataset, wanted: pd.Index, activities: pd.DataFrame | None) -> dict[str, Any]:
    """Return the samples, and the values of as many of the wanted genes as fit."""
    rows = np.arange(len(data.values))
    if "series" in data.samples and data.samples["series"].head(MOST_SAMPLES).nunique() > 1:
        rows = rows[:MOST_SAMPLES]  # whole time courses say more than a few points of each
    rows = rows[:: math.ceil(len(rows) / MOST_SAMPLES)]
    sheet, room = data.samples.iloc[rows], MOST_VALUES // (len(rows) + 25)
    by_sample = pd.DataFrame(index=sheet.index)
    if activities is not None:
        by_name = activities.iloc[:, 1:].set_axis(activities.iloc[:, 0].astype(str))
        kept = wanted.intersection(by_name.columns, sort=False)[: room // 4]
        by_sample = by_name[kept].reindex(sheet["sample"].astype(str))
    genes = [gene for gene in wanted if gene in data.values][: room - by_sample.shape[1]]
    return {
        "samples": _packed(sheet, OTHER_TABLE_BYTES) | {"of": len(data.values)},
        "genes": _in_bytes(data.values.iloc[rows][genes]),
        "activities": _in_bytes(by_sample),
    }


def _in_bytes(table: pd.DataFrame) -> dict[str, Any]:
    low = table.min().fillna(0)
    step = ((table.max() - low) / (GAP - 1)).where(lambda step: step > 0, 1)
    places = ((table - low) / step).round().fillna(GAP).to_numpy(np.uint8)
    scale = {
        name: [float(f"{number:.6g}") for number in part] for name, part in [("low", low), ("step", step)]
    }
    return {
        "names": list(map(str, table)),
        "length": len(table),
        "bytes": _encoded(places.T.tobytes()),
        **scale,
    }


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
