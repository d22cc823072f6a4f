"""A prior: edges that are known beforehand, with their signs and weights."""

import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.dorothea import is_dorothea, read_dorothea
from stablegrn.expression.edge_lists import (
    REGULATOR_HEADING,
    TARGET_HEADING,
    heading_place,
    is_edge_table,
    read_edges,
)
from stablegrn.expression.names import keyword, tidy
from stablegrn.expression.numbers import to_number
from stablegrn.expression.r_data import is_r_data, r_table
from stablegrn.expression.reference import read_pairs
from stablegrn.tables import PAIR

log = logging.getLogger(__name__)

SIGN_HEADING = re.compile(
    r"sign|mor|mode(ofregulation)?|effect|direction|regulation|interaction(type)?|type|coefficient"
)
WEIGHT_HEADING = re.compile(
    r"(edge)?weight|score|importance|likelihood|strength|value|(is)?(true|truth|edge|present|label|gold)"
)
POSITIVE = re.compile(r"\+|(activ|stimul|induc|up|pos).*")
NEGATIVE = re.compile(r"-|(repress|inhib|down|neg).*")
MARKS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
TRUSTED, DOUBTFUL = ["A", "B", "C"], ["D", "E"]  # DoRothEA's levels of confidence


def read_prior(path: str | Path) -> pd.DataFrame:
    """Return regulator, target, sign and weight from a list, a matrix, an edge table or an R data frame."""
    path = Path(path)
    if is_r_data(path):
        table = read_dorothea(path) if is_dorothea(path) else r_table(path)
    else:
        table = read_edges(path) if is_edge_table(path) else read_pairs(path)
    prior = as_prior(table, path)
    log.info(
        f"{path}: a prior of {counted(len(prior), 'edge')} from "
        f"{counted(prior['regulator'].nunique(), 'regulator')}, {(prior['sign'] != 0).sum():,} with a sign."
    )
    return prior


def as_prior(table: pd.DataFrame, where: object = "The prior") -> pd.DataFrame:
    """Return one sorted row for each edge: a sign of 1, -1 or 0 (unknown), and a weight above zero.

    An edge table stands for its selected edges. A pair that is listed with both signs has none.
    """
    headings = [keyword(name) for name in table.columns] if isinstance(table, pd.DataFrame) else []
    ends = [heading_place(headings, form) for form in (REGULATOR_HEADING, TARGET_HEADING)]
    if None in ends:
        raise InputError(f"{where} must be a table with the columns regulator and target.")
    sign, weight = heading_place(headings, SIGN_HEADING), heading_place(headings, WEIGHT_HEADING)
    if "selected" in headings:
        marks = _numbers(table.iloc[:, headings.index("selected")], where)
        table, weight = table[marks > 0], None
    if "confidence" in headings:
        levels = table.iloc[:, headings.index("confidence")]
        if levels.isin(TRUSTED + DOUBTFUL).all() and levels.isin(DOUBTFUL).any():
            log.info(f"{where}: kept the levels of confidence {listed(TRUSTED)}.")
            table = table[levels.isin(TRUSTED)]
    signs = np.zeros(len(table)) if sign is None else np.sign(_numbers(table.iloc[:, sign], where).fillna(0))
    weights = pd.Series(1.0, table.index) if weight is None else _numbers(table.iloc[:, weight], where)
    if sign is None and (weights < 0).any():
        signs = np.sign(weights.fillna(0))
    weights = weights.abs().fillna(weights.abs()[weights != 0].median()).fillna(1.0)
    prior = table.iloc[:, ends].set_axis(PAIR, axis=1)
    prior = prior.assign(sign=np.asarray(signs), weight=weights.to_numpy())[weights.to_numpy() > 0].dropna()
    if prior.empty:
        raise InputError(
            f"{where} has no edge{' that is selected' * ('selected' in headings)}. Give another."
        )
    for role in PAIR:
        prior[role] = prior[role].astype(object).map({name: tidy(name) for name in prior[role].unique()})
    pairs = prior.groupby(PAIR)
    signs = np.sign(pairs["sign"].max() + pairs["sign"].min()).astype(int)
    return pd.concat([signs, pairs["weight"].max()], axis=1).reset_index()


def _numbers(column: pd.Series, where: object) -> pd.Series:
    """Read numbers, marks and words for a sign. Any other word, such as Unknown, says nothing."""

    def value(cell: str) -> float:
        if POSITIVE.fullmatch(cell) or NEGATIVE.fullmatch(cell):
            return 1.0 if POSITIVE.fullmatch(cell) else -1.0
        number = MARKS.get(cell, to_number(cell.replace(",", ".")))
        return np.nan if number is None else number

    if column.dtype.kind not in "biuf":
        cells = column.astype(str).str.strip().str.casefold()
        column = cells.map({cell: value(cell) for cell in cells.unique()})
    if np.isinf(column := column.astype(float)).any():
        raise InputError(f"{where} has an infinite value under {column.name!r}. Correct it.")
    return column
