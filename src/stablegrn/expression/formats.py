"""Formats with a layout of their own: GEO's, GCT, AnnData and R's."""

import logging
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stablegrn.errors import InputError
from stablegrn.expression.cells import grid_of, refuse_size, split_lines
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.files import read_text
from stablegrn.expression.geo import describe_samples, no_table, read_soft
from stablegrn.expression.layout import read_layout
from stablegrn.expression.names import counted, listed, tidy
from stablegrn.expression.orientation import Clues, genes_are_rows

log = logging.getLogger(__name__)


def read_geo(path: Path, platform: str | None, symbol_column: str | None, keep_probes: bool) -> Dataset:
    """Read one platform of a SOFT file, with its probes named by the file's own annotation."""
    geo = read_soft(path)
    chosen = geo.platform(platform)
    values, column = chosen.values.T, chosen.symbol_column(symbol_column)
    if column is None and not keep_probes:
        log.warning(
            f"{path}: genes are named by probe id, for want of a --symbol-column. {chosen.columns_seen}"
        )
    elif not keep_probes:
        log.info(
            f"{path}: the {len(chosen.values):,} probes of {chosen.name} are named by its column {column}."
        )
        values = values.set_axis(chosen.symbols(column).to_numpy(), axis=1)
    return Dataset(values, geo.samples.loc[values.index])


def read_series_matrix(path: Path) -> Dataset:
    rows = list(split_lines(path, re.split(r"\r\n?|\n", read_text(path)), "\t"))
    header = [row for _, row in rows if row and row[0].startswith("!")]
    if not any(row[0].strip() == "!series_matrix_table_end" for row in header):
        raise InputError(f"{path} is cut short: its table has no end. Fetch it again.")
    table = [(line, row) for line, row in rows if any(row) and not row[0].startswith("!")]
    if len(table) < 2:
        raise no_table(path, [row[-1] for row in header if row[0] == "!Series_supplementary_file"])
    values = read_layout(grid_of(path, table), Clues("rows")).values
    metadata: dict[str, dict[str, list[str]]] = {sample: {} for sample in values.index}
    for key, *cells in header:
        if key.startswith("!Sample_"):
            for lines, cell in zip(metadata.values(), cells, strict=False):
                lines.setdefault(key.removeprefix("!Sample_"), []).append(cell)
    log.info(
        f"{path}: a series matrix names probes only. For genes, give the accession or the SOFT file, "
        "or --symbols."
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
    numeric = [
        1 + c
        for c in range(about_genes)
        if all(re.fullmatch(r"[-\d.,]*|na", x, re.I) for x in notes[:, c].tolist())
    ]
    table = type(table)(path, np.delete(table.cells, numeric, axis=1), table.lines, table.missing)
    values = read_layout(table, Clues("rows", clues.genes), name_column).values
    about = grid.cells[3 : 3 + about_samples]
    sheet = pd.DataFrame(
        about[:, -samples:].T.tolist(), grid.rows([2]).header[-samples:], about[:, 0].tolist()
    )
    return Dataset(values, sheet[~sheet.index.duplicated()].reindex(values.index))


def read_h5ad(path: Path, symbol_column: str | None) -> Dataset:
    """Read the matrix X of an AnnData file, with `obs` as its sample sheet."""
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
            f"{path} is not an AnnData file with a matrix X ({tidy(error)[:200]}). Save it again."
        ) from error
    if symbol_column is not None:
        if symbol_column not in data.var:
            raise InputError(
                f"{path} has no column {symbol_column!r} in var, which has: {listed(data.var, 20)}."
            )
        values.columns = data.var[symbol_column].astype(object).fillna("").to_numpy()
    return Dataset(values.astype(float), data.obs.astype(object).fillna("").astype(str))


def read_r_data(path: Path, clues: Clues, name: str | None) -> Dataset:
    """Read a matrix or a data frame that R has saved. `name` chooses among several."""
    objects = {key: value for key, value in _r_objects(path).items() if np.ndim(value) == 2}
    chosen = [key for key in objects if name in (None, key)]
    if len(chosen) != 1:
        cure = f"Choose one with --sheet: {listed(objects)}." if objects else "Save one with write.csv."
        raise InputError(
            f"{path} does not hold exactly one matrix or data frame{f' called {name!r}' if name else ''}. "
            f"{cure}"
        )
    table = objects[chosen[0]]
    if isinstance(table, np.ndarray):
        raise InputError(f"{path}: the matrix has no names. Set its dimnames in R, and save it again.")
    refuse_size(table.shape[0], table.shape[1], path)
    if isinstance(table, pd.DataFrame):
        cells = table.astype(object).where(table.notna(), "").astype(str).reset_index(names="")
        return read_layout(
            grid_of(path, enumerate([list(map(str, cells)), *cells.astype(str).to_numpy()], start=1)), clues
        )
    table = table.to_pandas().rename(index=tidy, columns=tidy).rename_axis(index=None, columns=None)
    if genes_are_rows(list(table.index), list(table.columns), "", clues, path):
        table = table.T
    return Dataset(table, table[[]])


def _r_objects(path: Path) -> dict[str, Any]:
    import rdata

    try:
        with warnings.catch_warnings(action="ignore"):  # about classes that are no tables
            if path.suffix.lower() == ".rds":
                return {path.stem: rdata.read_rds(path)}
            return {str(key): value for key, value in rdata.read_rda(path).items()}
    except MemoryError:
        raise
    except Exception as error:  # rdata has no error class of its own
        raise InputError(
            f"{path} is not readable R data ({tidy(error)[:200]}). Save the table with write.csv."
        ) from error
