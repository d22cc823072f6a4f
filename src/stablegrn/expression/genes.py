"""Lists of genes, tables of probes' symbols, and giving each gene one column."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.errors import InputError
from stablegrn.expression.cells import below_titles, read_grid
from stablegrn.expression.names import counted, keyword, listed, match_names, refuse_dates, tidy
from stablegrn.expression.numbers import is_missing, is_numeric
from stablegrn.expression.orientation import GENE_HEADING, overlap

log = logging.getLogger(__name__)

LIST_HEADING = re.compile(rf"{GENE_HEADING.pattern}|regulators?|targets?|tfs|transcriptionfactors?|names?|id")
SYMBOL_HEADING = re.compile(r"(gene|hugo|hgnc|mgi)?(symbols?|sym)|genes?|genenames?")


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
    headings = [keyword(cell) for cell in rows[0]]
    for form in (SYMBOL_HEADING, LIST_HEADING):
        for column, heading in enumerate(headings):
            if form.fullmatch(heading):
                return [row[column] for row in rows[1:]]
    if headings[-1] == "x":  # as R's write.csv heads a vector
        return [row[-1] for row in rows[1:]]
    numbered = (
        len(headings) > 1 and all(row[0] == str(int(rows[1][0]) + n) for n, row in enumerate(rows[1:]))
        if rows[1:] and rows[1][0].isdecimal()
        else False
    )
    if len(headings) > 1:
        log.warning(f"{path} has several columns and no heading 'gene': took column {numbered + 1}.")
    return [row[numbered] for row in rows]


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
    names = pd.Index(["" if pd.isna(name) is True else tidy(name) for name in table.columns], dtype=object)
    refuse_dates(list(names), where)
    table = _as_floats(table.set_axis(names, axis=1), where)
    if (unnamed := names == "").any():
        log.warning(f"{where}: dropped {counted(unnamed.sum(), 'probe')} without the name of a single gene.")
        table = table.loc[:, ~unnamed]
    if table.empty:
        raise InputError(f"{where} has no named genes, or no samples. Check the table and its gene names.")
    if not table.columns.has_duplicates:
        return table
    repeated = table.columns[table.columns.duplicated()].unique()
    log.warning(
        f"{where}: averaged the entries of {counted(len(repeated), 'gene')} listed more than once: {listed(repeated)}."
    )
    # Probes differ in level, so leaving one out of a sample's mean would shift the gene in that sample.
    level = table.loc[:, table.notna().any().to_numpy()].median()
    levels = np.full(table.shape[1], np.nan)
    levels[table.notna().any().to_numpy()] = level
    filled = pd.DataFrame(np.where(table.isna(), levels, table).T, table.columns, table.index)
    measured = table.notna().T.groupby(level=0, sort=False).any()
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
            f"{where} has text where numbers belong, under {listed(wrong)}. Correct it; the names of samples go in the index."
        ) from error
    if len(infinite := np.argwhere(np.isinf(values))):
        sample, gene = infinite[0]
        raise InputError(
            f"{where} has {counted(len(infinite), 'infinite value')}, first for {table.columns[gene]} in {table.index[sample]}. "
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
            f"None of the {role}s ({listed(names, 4) or 'the list is empty'}) is among the table's genes ({listed(genes, 4)}). "
            "Use the same kind of name in both; --symbols maps probes to genes, and --genes-in turns the table."
        )
    if absent := [name for name in names if name not in found]:
        log.warning(
            f"Left out {len(absent):,} of the {counted(len(names), role)} as absent from the table: {listed(absent)}."
        )
    if recased := [f"{name} as {gene}" for name, gene in found.items() if name != gene]:
        log.info(f"Matched {counted(len(recased), role)} in another letter case: {listed(recased, 3)}.")
    return list(dict.fromkeys(found.values()))
