"""Reading an expression table, whatever its format."""

import logging
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression import formats
from stablegrn.expression.cells import read_grid
from stablegrn.expression.clues import Clues, check_patterns, matching
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.files import first_bytes
from stablegrn.expression.genes import name_probes, one_column_each, read_symbols
from stablegrn.expression.layout import read_layout
from stablegrn.expression.names import keyword, tidy
from stablegrn.expression.r_data import is_r_data, read_r_data
from stablegrn.expression.samples import match_samples, read_sample_sheet
from stablegrn.expression.series import split_series

log = logging.getLogger(__name__)


def read_expression(path: str | Path, genes_in: str | None = None, **options: Any) -> pd.DataFrame:
    """Return the samples x genes in a file, on the file's own scale. The options are `read_dataset`'s."""
    return read_dataset(path, genes_in, **options).values


def read_time_series(
    path: str | Path,
    genes_in: str | None = None,
    *,
    even_steps: bool = False,
    time_column: str | None = None,
    series_columns: Sequence[str] = (),
    **options: Any,
) -> list[pd.DataFrame]:
    """Return a table of times x genes for each series in a file. See `read_dataset` and `split_series`."""
    dataset = read_dataset(path, genes_in, timed=True, **options)
    return [series.values for series in split_series(dataset, even_steps, time_column, series_columns)]


def read_dataset(
    path: str | Path,
    genes_in: str | None = None,
    *,
    genes: Collection[str] = (),
    samples: str | Path | None = None,
    symbols: str | Path | None = None,
    symbol_column: str | None = None,
    sheet: str | None = None,
    platform: str | None = None,
    sample_columns: Sequence[str] = (),
    ignore: Sequence[str] = (),
    timed: bool = False,
) -> Dataset:
    """Read expression values together with what the file and the sample sheet say about each sample.

    Args:
        genes_in: "rows" or "columns", for a file that gives no evidence of its own.
        genes: names expected among the genes, such as the regulators and targets; used as evidence.
        samples: a sample sheet, which must have a row for every sample.
        symbols: a table of the file's probe ids and their gene symbols.
        symbol_column: the column of the file, or of its GEO platform, that names the genes.
        sheet: which sheet of a workbook, or which object of an R file.
        platform: which platform of a GEO series.
        sample_columns: the names of all the samples, where * stands for any text.
        ignore: columns or rows to leave out, named in the same way.
        timed: the file is a time series, so a time axis is evidence, and times may repeat.
    """
    path = Path(path)
    sample_sheet = None if samples is None else read_sample_sheet(samples)
    probe_table = None if symbols is None else read_symbols(symbols)
    patterns = ([given] if isinstance(given, str) else list(given) for given in (sample_columns, ignore))
    clues = Clues(genes_in, [*map(tidy, genes), *_cells(probe_table)], _cells(sample_sheet), timed, *patterns)
    dataset = _read_format(path, clues, symbol_column, sheet, platform, keep_probes=symbols is not None)

    values = dataset.values.rename_axis(index=None, columns=None)
    if probe_table is not None:
        values = values.set_axis(name_probes(list(values.columns), probe_table, symbols), axis=1)
    values = one_column_each(values, path)
    _check_repeats(values.index, path, sample_sheet is not None, timed)
    about = dataset.samples.set_axis(values.index)
    if sample_sheet is not None:
        given = match_samples(sample_sheet, values.index)
        about = pd.concat(
            [given, about.loc[:, ~about.columns.map(keyword).isin(given.columns.map(keyword))]], axis=1
        )
    log.info(f"Read {counted(len(values), 'sample')} of {counted(values.shape[1], 'gene')} from {path}.")
    return Dataset(values, about, dataset.aside)


def _cells(table: pd.DataFrame | None) -> list[str]:
    """Return the cells of the columns that could hold ids, since few of their cells repeat."""
    if table is None:
        return []
    columns = [column for _, column in table.items() if column.nunique() > len(column) / 2]
    in_header = list(map(str, table.columns[1:])) if table.shape[1] > len(table) else []
    return [cell for column in (*columns, in_header) for cell in column if cell]


def _read_format(
    path: Path,
    clues: Clues,
    symbol_column: str | None,
    sheet: str | None,
    platform: str | None,
    keep_probes: bool,
) -> Dataset:
    start = first_bytes(path)
    soft = bool(re.match(rb"\^(DATABASE|SERIES|DATASET|PLATFORM|SAMPLE)", start))
    if platform is not None and not soft:
        raise InputError(f"{path} is not a GEO SOFT file, so it has no platforms. Leave out `platform`.")
    if is_r_data(path):
        return read_r_data(path, clues, sheet)
    if soft:
        genes_in, dataset = "rows", formats.read_geo(path, clues, platform, symbol_column, keep_probes)
    elif re.match(rb'"?!(Series|Sample|series_matrix)_', start):
        genes_in, dataset = "rows", formats.read_series_matrix(path)
    elif re.match(rb"#1\.[23]\s", start):
        genes_in, dataset = "rows", formats.read_gct(path, clues, symbol_column)
    elif start.startswith(b"\x89HDF"):
        genes_in, dataset = "columns", formats.read_h5ad(path, symbol_column)
    elif start.startswith(b"%%MatrixMarket"):
        raise formats.to_convert(path, "a Matrix Market file, without the names of its genes and cells")
    else:
        return read_layout(read_grid(path, sheet), clues, symbol_column)
    if clues.genes_in not in (None, genes_in):
        raise InputError(f"{path}: this format always has its genes in {genes_in}. Leave out `genes_in`.")
    log.info(f"{path}: genes are in {genes_in}, going by the format.")
    return _as_asked(dataset, clues, path)


def _as_asked(dataset: Dataset, clues: Clues, path: Path) -> Dataset:
    """Of the samples and genes that a format declares, keep those that the user wants."""
    if not clues.sample_columns and not clues.ignore:
        return dataset
    samples, genes = ([tidy(name) for name in axis] for axis in dataset.values.axes)
    check_patterns([*samples, *genes], clues, path)
    kept = matching(samples, clues.sample_columns or ["*"]) & ~matching(samples, clues.ignore)
    return Dataset(dataset.values.loc[kept, ~matching(genes, clues.ignore)], dataset.samples.loc[kept])


def _check_repeats(names: pd.Index, path: Path, has_sheet: bool, timed: bool) -> None:
    if names.has_duplicates:
        repeated = listed(names[names.duplicated()].unique())
        if has_sheet:
            raise InputError(
                f"{path} has several samples called {repeated}. Rename them, to match the sample sheet."
            )
        if not timed:
            log.warning(f"{path}: kept the samples that share a name as separate samples: {repeated}.")
