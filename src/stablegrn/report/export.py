"""Edge tables as text, GraphML and workbooks."""

import gzip
import io
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from stablegrn.atomic import whole_file
from stablegrn.errors import InputError
from stablegrn.expression.edge_lists import COLUMNS, NUMBERS, separator_of
from stablegrn.tables import guarded

CHUNK = 200_000  # rows


def write_edges(edges: pd.DataFrame, path: str | Path) -> None:
    """Write the table with tabs, or with commas if the name ends in .csv. A further .gz compresses it."""
    with whole_file(path) as scratch, scratch.open("wb") as file:
        packed = scratch.suffix.lower() == ".gz"
        stream = gzip.GzipFile("", "wb", 3, file, mtime=0) if packed else file
        with io.TextIOWrapper(stream, "utf-8", newline="") as text:
            print_edges(edges, text, separator_of(scratch))


def print_edges(edges: pd.DataFrame, file: TextIO, separator: str = "\t") -> None:
    """Write the table to an open file. A name that would be a formula gets a leading apostrophe."""
    for start in range(0, max(len(edges), 1), CHUNK):
        chunk = guarded(edges.iloc[start : start + CHUNK])
        chunk.to_csv(file, sep=separator, index=False, header=start == 0, lineterminator="\n")


def write_graphml(edges: pd.DataFrame, path: str | Path) -> None:
    """Write the selected edges, with their numbers and signs, for Cytoscape, Gephi or igraph."""
    import networkx

    graph = networkx.DiGraph()
    for edge in edges[edges["selected"]].to_dict("records"):
        for gene in (edge["regulator"], edge["target"]):
            graph.add_node(gene, name=gene)
        numbers = {name: float(edge[name]) for name in NUMBERS if pd.notna(edge.get(name))}
        graph.add_edge(
            edge["regulator"], edge["target"], sign=int(np.sign(numbers.get("coefficient", 0))), **numbers
        )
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
    sheet.append(COLUMNS)
    for regulator, target, *numbers in selected[COLUMNS].itertuples(index=False):
        names = [WriteOnlyCell(sheet, gene) for gene in (regulator, target)]
        for cell in names:
            cell.data_type, cell.number_format = "s", "@"
        sheet.append([*names, *(None if pd.isna(number) else number for number in numbers)])
    with whole_file(path) as scratch:
        book.save(scratch)
