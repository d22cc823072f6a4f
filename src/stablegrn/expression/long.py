"""Long tables, with a row for each gene in each sample."""

import logging

import numpy as np
import pandas as pd

from stablegrn.arrays import Bools
from stablegrn.errors import InputError, listed
from stablegrn.expression.cells import Grid
from stablegrn.expression.clues import Clues, matching, overlap
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.headings import ABOUT_SAMPLES, GENE_HEADING, SUMMARY
from stablegrn.expression.names import keyword, tidy
from stablegrn.expression.numbers import parse_numbers

log = logging.getLogger(__name__)

MAX_COLUMNS, MAX_MEASURES = 40, 7


def read_long(grid: Grid, wordy: Bools, clues: Clues) -> Dataset | None:
    """Return the table if its genes recur, each once for every sample. Otherwise return None."""
    header = grid.header
    gene = _gene_column(grid, wordy, clues)
    if gene is None:
        return None
    named = [bool(keyword(name)) and not SUMMARY.fullmatch(name) for name in grid.cells[1:, gene].tolist()]
    if not any(named):
        return None
    grid = grid.rows(np.array([True, *named]))
    table = pd.DataFrame(grid.cells[1:].astype(object))
    varying = [column for column in table if table.groupby(gene)[column].nunique().max() > 1]
    keys = [c for c in varying if wordy[c] or ABOUT_SAMPLES.fullmatch(keyword(header[c]))]
    keys = [c for c in keys if table.groupby(c)[gene].nunique().median() > table[gene].nunique() / 2]
    if not keys:
        return None
    naming = next(([key] for key in keys if not table.duplicated([gene, key]).any()), keys)
    if table.duplicated([gene, *naming]).mean() > 0.5:
        return None
    about = [column for column in varying if table.groupby(naming)[column].nunique().max() == 1]
    measures = [c for c in varying if c not in about and not wordy[c] and header[c]]
    if not 0 < len(measures) <= MAX_MEASURES:
        return None
    value = _value_column(grid, measures, clues)
    numbers = parse_numbers(grid.cells[1:, [value]], grid.path)
    if (wrong := numbers.is_text[:, 0] | table.duplicated([gene, *naming]).to_numpy()).any():
        raise InputError(
            f"{grid.path}, line {grid.lines[1:][wrong][0]}: a long table needs one number for each gene "
            f"in each sample, but has {listed(grid.cells[1:][wrong][0].tolist())}. Correct or delete it."
        )
    rows, samples = pd.factorize(
        table[naming[0]].str.cat(table[naming[1:]], "_") if naming[1:] else table[naming[0]]
    )
    columns, genes = pd.factorize(table[gene])
    values = np.full((len(samples), len(genes)), np.nan)
    values[rows, columns] = numbers.values[:, 0]
    log.info(f"{grid.path} is a long table: read {header[value]} for each {header[gene]} and sample.")
    index = pd.Index([tidy(sample) for sample in samples])
    sheet = table[about].groupby(rows).first().set_axis(index).set_axis([header[c] for c in about], axis=1)
    return Dataset(pd.DataFrame(values, index, genes), sheet)


def _gene_column(grid: Grid, wordy: Bools, clues: Clues) -> int | None:
    if not 3 <= len(wordy) <= MAX_COLUMNS:
        return None
    merits = {}
    for column, heading in enumerate(grid.header):
        headed = bool(GENE_HEADING.fullmatch(keyword(heading)))
        if headed or wordy[column]:
            names = list(set(grid.cells[1:, column].tolist()))
            merits[column] = overlap(names, clues.genes), headed, len(names)
    best = max(merits, key=lambda column: merits[column], default=None)
    return (
        best if best is not None and any(merits[best][:2]) and merits[best][2] < len(grid.cells) / 2 else None
    )


def _value_column(grid: Grid, columns: list[int], clues: Clues) -> int:
    names = [grid.header[column] for column in columns]
    chosen = matching(names, clues.sample_columns or ["*"]) & ~matching(names, clues.ignore)
    if chosen.sum() != 1:
        raise InputError(
            f"{grid.path} is a long table, which needs one column of values; "
            f"it has {listed(names)}. Name that column with `sample_columns`."
        )
    return columns[chosen.argmax()]
