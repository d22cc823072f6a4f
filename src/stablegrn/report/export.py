"""A user's tables as text, and selected edges as GraphML, workbooks and gene sets."""

import gzip
import io
import re
from pathlib import Path
from typing import TextIO

import numpy as np
import orjson
import pandas as pd

from stablegrn.atomic import whole_file
from stablegrn.errors import InputError
from stablegrn.expression.edge_lists import separator_of
from stablegrn.tables import PAIR, guarded

CHUNK = 200_000  # rows


def write_edges(edges: pd.DataFrame, path: str | Path) -> None:
    """Write the table with tabs, or with commas if the name ends in .csv. A further .gz compresses it."""
    with whole_file(path) as scratch, scratch.open("wb") as file:
        packed = scratch.suffix.lower() == ".gz"
        stream = gzip.GzipFile("", "wb", 3, file, mtime=0) if packed else file
        with io.TextIOWrapper(stream, "utf-8", newline="") as text:
            print_edges(edges, text, separator_of(scratch))


def print_edges(edges: pd.DataFrame, file: TextIO, separator: str = "\t") -> None:
    """Write any table to an open file. Text that would be a formula gets a leading apostrophe."""
    if edges.index.name is not None:
        edges = edges.reset_index(allow_duplicates=True)
    guarded(edges.iloc[:0]).to_csv(file, sep=separator, index=False, lineterminator="\n")
    for start in range(0, len(edges), CHUNK):
        columns = [
            _cells(column, separator) for _, column in guarded(edges.iloc[start : start + CHUNK]).items()
        ]
        file.write("\n".join(map(separator.join, zip(*columns, strict=True))) + "\n")


def _cells(column: pd.Series, separator: str) -> list[str]:
    """pandas would take longer to write a genome's edges than the sampler takes to find them."""
    if column.dtype == float and not np.isinf(values := np.ascontiguousarray(column)).any():
        text = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        return text[1:-1].replace("null", "").split(",")
    codes, distinct = pd.factorize(column)
    special, texts = re.compile(f'[{separator}"\r\n]'), map(str, distinct)
    cells = ['"' + text.replace('"', '""') + '"' if special.search(text) else text for text in texts]
    return np.array([*cells, ""], dtype=object)[codes].tolist()


def write_graphml(edges: pd.DataFrame, path: str | Path) -> None:
    """Write the selected edges, with their columns and signs, for Cytoscape, Gephi or igraph."""
    import networkx

    graph = networkx.DiGraph()
    for edge in edges[edges["selected"]].to_dict("records"):
        for gene in (edge["regulator"], edge["target"]):
            graph.add_node(gene, name=gene)
        values = {name: cell for name, cell in edge.items() if pd.notna(cell) and cell != ""}
        regulator, target, _ = map(values.pop, [*PAIR, "selected"])
        graph.add_edge(regulator, target, sign=int(np.sign(values.get("coefficient", 0))), **values)
    with whole_file(path) as scratch:
        networkx.write_graphml(graph, scratch, named_key_ids=True)


def write_workbook(edges: pd.DataFrame, path: str | Path) -> None:
    """Write the selected edges for Excel, with names typed as text, so that SEPT2 is not made a date."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    selected = edges[edges["selected"]]
    if len(selected) >= 2**20:
        raise InputError(
            f"{len(selected):,} selected edges are more than Excel can hold. Use the edge table."
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("edges")

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, value)
        text.data_type, text.number_format = "s", "@"
        return text

    for row in [selected.columns, *selected.astype(object).to_numpy()]:
        sheet.append([*map(cell, row)])
    with whole_file(path) as scratch:
        book.save(scratch)


def write_gmt(edges: pd.DataFrame, path: str | Path) -> None:
    """Write each regulator's selected targets as a gene set, for GSEA, fgsea or decoupler."""
    selected = guarded(edges.loc[edges["selected"] & (edges["regulator"] != edges["target"]), PAIR])
    sets = selected.groupby("regulator")["target"]
    lines = ("\t".join([regulator, "selected targets", *targets]) + "\n" for regulator, targets in sets)
    with whole_file(path) as scratch:
        scratch.write_text("".join(lines), "utf-8", newline="\n")
