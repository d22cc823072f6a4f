"""Formats with a layout of their own: GEO's, GCT and AnnData."""

import logging
import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.cells import grid_of, refuse_size, split_lines
from stablegrn.expression.clues import Clues
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.files import read_text
from stablegrn.expression.geo import ACCESSION, no_table, read_soft
from stablegrn.expression.geo_samples import describe_samples
from stablegrn.expression.layout import read_layout
from stablegrn.expression.names import match_names, tidy
from stablegrn.expression.numbers import is_missing, is_numeric

log = logging.getLogger(__name__)


def read_geo(
    path: Path, clues: Clues, platform: str | None, symbol_column: str | None, keep_probes: bool
) -> Dataset:
    """Read one platform of a SOFT file, with its probes named by the file's own annotation."""
    geo = read_soft(path)
    chosen = geo.platform(platform)
    values, column = chosen.values.T, chosen.symbol_column(symbol_column)
    if column is None and not keep_probes:
        log.warning(
            f"{path}: genes are named by probe id, for want of a `symbol_column`. {chosen.columns_seen}"
        )
    elif not keep_probes:
        log.info(
            f"{path}: the {len(chosen.values):,} probes of {chosen.name} are named by its column {column}."
        )
        names = chosen.symbols(column)
        unnamed = names.str.fullmatch(ACCESSION) & ~names.isin(match_names(clues.genes, names).values())
        if column == "IDENTIFIER" and symbol_column is None and not unnamed.all():
            names = names.mask(unnamed, "")
        values = values.set_axis(names.to_numpy(), axis=1)
    return Dataset(values, geo.samples.loc[values.index])


def read_series_matrix(path: Path) -> Dataset:
    lines = re.split(r"\r\n?|\n", read_text(path))
    marks = {line.split("\t")[0].strip('" '): at for at, line in enumerate(lines) if "!series_" in line[:9]}
    begin, end = marks.get("!series_matrix_table_begin"), marks.get("!series_matrix_table_end")
    if begin is None or end is None:
        raise InputError(f"{path} is cut short: its table has no end. Fetch it again.")
    # A quoted text in the header may run over any number of lines, and its own quotes are not escaped.
    records = re.split(r'\n(?="?![A-Z]\w+"?\t)', "\n".join(lines[:begin]))
    header = [
        [cell.strip().removeprefix('"').removesuffix('"') for cell in row.rstrip().split("\t")]
        for row in records
    ]
    table = [
        row for row in split_lines(path, [""] * (begin + 1) + lines[begin + 1 : end], "\t") if any(row[1])
    ]
    if len(table) < 2:
        raise no_table(path, [row[-1] for row in header if row[0] == "!Series_supplementary_file"])
    values = read_layout(grid_of(path, table), Clues("rows", sample_columns=["*"])).values
    metadata: dict[str, dict[str, list[str]]] = {sample: {} for sample in values.index}
    for key, *cells in header:
        if key.startswith("!Sample_"):
            for about, cell in zip(metadata.values(), cells, strict=False):
                about.setdefault(key.removeprefix("!Sample_"), []).append(cell)
    log.info(
        f"{path}: a series matrix names probes only. For genes, give the accession or the SOFT file, "
        "or `symbols`."
    )
    return Dataset(values, describe_samples(metadata).reindex(values.index))


def read_gct(path: Path, clues: Clues, name_column: str | None) -> Dataset:
    """Read GCT 1.2 or 1.3, whose second line counts the genes, the samples and their annotations."""
    grid = grid_of(path, split_lines(path, re.split(r"\r\n?|\n", read_text(path)), "\t"))
    sizes = [cell for cell in grid.cells[1:2].ravel().tolist() if cell]
    if len(sizes) not in (2, 4) or not all(re.fullmatch(r"[0-9]{1,9}", size) for size in sizes):
        raise InputError(f"{path}: line 2 of a GCT file must count its genes and samples, parted by a tab.")
    genes, samples, about_genes, about_samples = [*map(int, sizes), 1, 0][:4]
    found = len(grid.cells) - 3 - about_samples, grid.cells.shape[1] - 1 - about_genes
    if found != (genes, samples) or not genes or not samples:
        raise InputError(
            f"{path}: line 2 promises {counted(genes, 'gene')} and {counted(samples, 'sample')}, "
            "but there are "
            f"{max(found[0], 0):,} and {max(found[1], 0):,}. Fetch the file again, or correct that line."
        )
    table = grid.rows([2, *range(3 + about_samples, len(grid.cells))])
    # GTEx and others keep the symbols among the annotations, so those that are text stay as candidates.
    notes = table.cells[1:, 1 : 1 + about_genes]
    numeric = [1 + c for c in range(about_genes) if not _names_genes(notes[:, c].tolist())]
    table = replace(table, cells=np.delete(table.cells, numeric, axis=1))
    values = read_layout(table, Clues("rows", clues.genes, sample_columns=["*"]), name_column).values
    about = grid.cells[3 : 3 + about_samples]
    sheet = pd.DataFrame(
        about[:, -samples:].T.tolist(), grid.rows([2]).header[-samples:], about[:, 0].tolist()
    )
    return Dataset(values, sheet[~sheet.index.duplicated()].reindex(values.index))


def _names_genes(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return sum(map(is_numeric, filled)) < len(filled) / 2


def to_convert(path: Path, kind: str) -> InputError:
    return InputError(f"{path} is {kind}, a format that is not read. Convert it to .h5ad, as Scanpy can.")


def read_h5ad(path: Path, symbol_column: str | None) -> Dataset:
    """Read the matrix X of an AnnData file, with `obs` as its sample sheet."""
    if path.suffix.lower() == ".loom":
        raise to_convert(path, "a loom file")
    try:
        import anndata
    except ImportError as error:
        raise InputError(f"Reading {path} needs anndata: pip install 'stablegrn[h5ad]'.") from error
    try:
        with warnings.catch_warnings(action="ignore"):  # repeated names are reported later
            data = anndata.read_h5ad(path, backed="r")
            refuse_size(data.n_obs, data.n_vars, path)
            values = data.to_memory().to_df()
    except (InputError, MemoryError):
        raise
    except Exception as error:  # anndata and h5py have no common base for a bad file
        raise InputError(
            f"{path} is not an AnnData file with a matrix X ({tidy(error)[:200]}). "
            "Save it again, or convert another HDF5 format, such as 10x's, to .h5ad."
        ) from error
    if symbol_column is not None:
        if symbol_column not in data.var:
            raise InputError(
                f"{path} has no column {symbol_column!r} in var, which has: {listed(data.var, 20)}."
            )
        values.columns = data.var[symbol_column].astype(object).fillna("").to_numpy()
    return Dataset(values.astype(float), data.obs.astype(object).fillna("").astype(str))
