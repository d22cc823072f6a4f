"""Lists of genes, tables of probes' symbols, and giving each gene one column."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.cells import below_titles, read_grid
from stablegrn.expression.clues import overlap
from stablegrn.expression.headings import GENE_HEADING, SYMBOL_HEADING
from stablegrn.expression.names import keyword, match_names, refuse_dates, tidy
from stablegrn.expression.numbers import is_missing, is_numeric

log = logging.getLogger(__name__)

MOST_NAMED = 200  # of the listed genes, in one message
HUGE = 1e100  # as good as infinite: sums of squares would overflow
GENES_LIKE_GAPS = ("na", "nan", "nd", "nil")  # real symbols, unless they stand for many rows
LIST_HEADING = re.compile(
    rf"{GENE_HEADING.pattern}|regulators?|targets?|tfs?|transcriptionfactors?|names?|id"
)


def read_gene_list(path: str | Path) -> list[str]:
    """Read genes that stand one to a line, all on one line, or in a column of a table."""
    grid = read_grid(path, spaces=False)
    grid = grid.rows(~np.strings.startswith(grid.cells[:, 0], "#"))
    if len(grid.cells) == 1 and not LIST_HEADING.fullmatch(keyword(grid.header[0])):
        names = [name for cell in grid.header for name in cell.split()]
    elif len(grid.cells):
        names = _gene_column(below_titles(grid).cells.tolist(), path)
    else:
        names = []
    genes = list(dict.fromkeys(filter(None, map(tidy, names))))
    if not genes:
        raise InputError(f"{path} lists no genes. Write one gene on each line.")
    refuse_dates(genes, path)
    return genes


def _gene_column(rows: list[list[str]], path: str | Path) -> list[str]:
    """Return the column under a heading such as `gene`, or else the only one that can hold names."""
    headings = [keyword(cell) for cell in rows[0]]
    for form in (SYMBOL_HEADING, LIST_HEADING, re.compile("x")):  # R's write.csv heads a vector with x
        for column, heading in enumerate(headings):
            if form.fullmatch(heading):
                log.info(f"{path}: read the genes under the heading {rows[0][column]!r}.")
                return [row[column] for row in rows[1:]]
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    names = [
        cells
        for cells in columns
        if not any(" " in cell for cell in cells) and not all(map(is_numeric, cells[1:]))
    ]
    if len(columns) > 1 and len(names) != 1:
        raise InputError(
            f"{path} has several columns. Write one gene on each line, or head their column 'gene'."
        )
    return (names or columns)[0]


def read_symbols(path: str | Path) -> pd.DataFrame:
    """Read a table of probes and their genes. Its first row is kept, as it may not be a header."""
    grid = below_titles(read_grid(path))
    if grid.cells.shape[1] < 2:
        raise InputError(f"{path} needs two columns: the ids that the table uses, and their gene symbols.")
    return pd.DataFrame([[tidy(cell) for cell in row] for row in grid.cells.tolist()])


def name_probes(probes: Sequence[str], symbols: pd.DataFrame, where: object) -> list[str]:
    """Return the symbol of each probe, or "" if it has none or several."""
    ids = max(symbols.columns, key=lambda column: overlap(list(symbols[column]), probes))
    if not overlap(list(symbols[ids]), probes):
        raise InputError(
            f"{where} has none of the table's ids, such as {listed(probes, 3)}. Check both files."
        )
    others = symbols.drop(columns=ids)
    headed = [column for column in others if SYMBOL_HEADING.fullmatch(keyword(others[column].iloc[0]))]
    worded = [column for column in others if not others[column].map(is_numeric).all()]
    pairs = pd.DataFrame({"id": symbols[ids], "symbol": others[[*headed, *worded, *others][0]]})
    pairs = pairs[~pairs["symbol"].map(is_missing)].drop_duplicates().drop_duplicates("id", keep=False)
    symbol = dict(zip(pairs["id"], pairs["symbol"], strict=True))
    found = match_names(probes, symbol)
    return [symbol[found[probe]] if probe in found else "" for probe in probes]


def one_column_each(table: pd.DataFrame, where: object) -> pd.DataFrame:
    """Return samples x genes as floats, without unnamed genes and with repeated ones averaged."""
    names = pd.Index([tidy(name) for name in table.columns], dtype=object)
    refuse_dates(list(names), where)
    table = _as_floats(table.set_axis(names, axis=1), where)
    real = names.str.casefold().isin(GENES_LIKE_GAPS) & ~names.duplicated(keep=False)
    if (unnamed := np.array([is_missing(name) for name in names], dtype=bool) & ~real).any():
        log.warning(f"{where}: dropped {counted(unnamed.sum(), 'probe')} without the name of a single gene.")
        table = table.loc[:, ~unnamed]
    if table.empty:
        raise InputError(f"{where} has no named genes, or no samples. Check the table and its gene names.")
    return _averaged(table, where) if table.columns.has_duplicates else table


def _averaged(table: pd.DataFrame, where: object) -> pd.DataFrame:
    repeated = table.columns[table.columns.duplicated()].unique()
    log.warning(
        f"{where}: averaged the entries of {counted(len(repeated), 'gene')} listed more than once: "
        f"{listed(repeated)}."
    )
    # Probes differ in level, so leaving one out of a sample's mean would shift the gene in that sample.
    probes = table.T
    filled = pd.DataFrame(np.where(table.isna(), table.mean(), table).T, probes.index, probes.columns)
    measured = probes.notna().groupby(level=0, sort=False).any()
    return filled.groupby(level=0, sort=False).mean().where(measured.to_numpy()).T


def _as_floats(table: pd.DataFrame, where: object) -> pd.DataFrame:
    try:
        values = table.to_numpy(dtype=float, na_value=np.nan)
    except (ValueError, TypeError) as error:
        wrong = [
            gene
            for gene, column in table.items()
            if (pd.to_numeric(column, errors="coerce").isna() & column.notna()).any()
        ]
        raise InputError(
            f"{where} has text where numbers belong, under {listed(wrong)}. Correct it; "
            "the names of samples go in the index."
        ) from error
    if len(infinite := np.argwhere(np.abs(values) > HUGE)):
        sample, gene = infinite[0]
        raise InputError(
            f"{where} has {counted(len(infinite), 'infinite value')}, "
            f"first for {table.columns[gene]} in {table.index[sample]}. "
            "If they are logarithms of zero, give the unlogged values or use log(x + 1); otherwise write NA."
        )
    return pd.DataFrame(values, table.index, table.columns, copy=False)


def find_genes(wanted: Iterable[object] | None, genes: Sequence[str], role: str) -> list[str]:
    """Return the wanted genes as the table spells them, or all genes. `role` names the list in messages."""
    if wanted is None:
        return list(genes)
    names = list(dict.fromkeys(tidy(name) for name in ([wanted] if isinstance(wanted, str) else wanted)))
    found = match_names(names, genes)
    if not found:
        raise InputError(
            f"None of the {role}s ({listed(names, 4) or 'the list is empty'}) is among the table's genes "
            f"({listed(genes, 4)}). "
            "Use the same kind of name in both; `symbols` maps probes to genes, "
            "and `genes_in` turns the table."
        )
    if absent := [name for name in names if name not in found]:
        log.warning(
            f"Left out {len(absent):,} of the {counted(len(names), role)} as absent from the table: "
            f"{listed(absent, MOST_NAMED if len(names) <= MOST_NAMED else 8)}."
        )
    if recased := [f"{name} as {gene}" for name, gene in found.items() if name != gene]:
        log.info(
            f"Matched {counted(len(recased), role)} in another letter case or version: {listed(recased, 3)}."
        )
    return list(dict.fromkeys(found.values()))
