"""The samples, platforms and probes of a GEO series (GSE) or data set (GDS)."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.errors import InputError, listed
from stablegrn.expression.files import first_bytes
from stablegrn.expression.geo_samples import describe_samples
from stablegrn.expression.names import DATE, keyword, match_names, tidy
from stablegrn.expression.soft import data_set, series_entries, whole_copy

log = logging.getLogger(__name__)

# In order of preference, as `keyword` spells them.
SYMBOL_COLUMNS = [
    "genesymbol",
    "genesym",
    "symbol",
    "genesymbols",
    "ilmngene",
    "identifier",
    "geneassignment",
    "gene",
    "orf",
    "genename",
]
# A data set's IDENTIFIER is the GenBank or RefSeq accession of a probe that has no gene.
ACCESSION = r"[A-Z]\d{5}|[A-Z]{2}\d{6}|[NX][MR]_\d+"


@dataclass(frozen=True)
class Platform:
    """The samples of one platform. Probe ids mean nothing on any other."""

    name: str
    values: pd.DataFrame  # probes x samples; NaN for a flagged spot
    annotation: pd.DataFrame  # probes x the platform's own columns

    def symbol_column(self, column: str | None = None) -> str | None:
        """Return the column of that name, which must exist, or else the usual one if there is any."""
        columns = {keyword(name): name for name in self.annotation.columns}
        if column is None:
            return next((columns[name] for name in SYMBOL_COLUMNS if name in columns), None)
        if keyword(column) not in columns:
            raise InputError(f"Platform {self.name} has no column {column!r}. {self.columns_seen}")
        return columns[keyword(column)]

    @property
    def columns_seen(self) -> str:
        return f"The columns of {self.name} are {listed(self.annotation.columns, 40)}."

    def symbols(self, column: str | None = None) -> pd.Series:
        """Return each probe's gene: "" for a control, or for a probe of no gene or of several."""
        column = self.symbol_column(column)
        if column is None:
            raise InputError(
                f"Platform {self.name} has no column of gene symbols. {self.columns_seen} Name one."
            )
        return _as_text(self.annotation[column]).map(_one_symbol).reindex(self.values.index, fill_value="")

    def probes(self, names: Iterable[str], column: str | None = None) -> pd.DataFrame:
        """Return the probes x samples of one gene, given its symbol and aliases. There may be none."""
        return self.values[self.symbols(column).str.casefold().isin([name.casefold() for name in names])]


@dataclass(frozen=True)
class GeoFile:
    path: Path
    platforms: dict[str, Platform]
    samples: pd.DataFrame  # by GSM id: title, platform, and every "name: value" of the descriptions

    def probes(self, names: Sequence[str], column: str | None = None) -> dict[str, pd.DataFrame]:
        """Return a gene's probes x samples on each platform that has it. Some platform must."""
        found = {name: platform.probes(names, column) for name, platform in self.platforms.items()}
        if all(probes.empty for probes in found.values()):
            seen = " ".join(
                f"Looked in {platform.symbol_column(column)}. {platform.columns_seen}"
                for platform in self.platforms.values()
            )
            raise InputError(
                f"{self.path} has no probe for {' or '.join(names)}. {seen} Set the symbol column, "
                "or add an alias."
            )
        return {name: probes for name, probes in found.items() if not probes.empty}

    def platform(self, name: str | None = None) -> Platform:
        """Return the platform of that name, or the only one."""
        found = list(self.platforms if name is None else match_names([name], self.platforms).values())
        if len(found) != 1:
            problem = (
                "has several platforms, whose values are not comparable"
                if name is None
                else f"has no platform {name!r}"
            )
            choices = listed(f"{p.name} ({p.values.shape[1]} samples)" for p in self.platforms.values())
            raise InputError(f"{self.path} {problem}. Choose one with `platform`: {choices}.")
        return self.platforms[found[0]]


def read_soft(path: str | Path) -> GeoFile:
    """Read a SOFT file, and refuse one that is damaged, incomplete or of another kind."""
    path = Path(path)
    start = first_bytes(path)
    kind = re.search(rb"^\^(SERIES|DATASET)\b", start, re.MULTILINE)
    if not start.startswith(b"^") or kind is None:
        raise InputError(
            f"{path} is not the SOFT file of a GEO series or data set. "
            "Fetch GSE..._family.soft.gz or GDS....soft.gz."
        )
    with whole_copy(path) as plain:
        if kind[1] == b"SERIES":
            return _from_series(path, series_entries(plain))
        return _from_data_set(path, data_set(plain))


def _from_series(path: Path, entries: Iterable[tuple[str, Any]]) -> GeoFile:
    """Keep only the values of each array, and one list of probes for all the arrays that share it."""
    header: dict[str, list[str]] = {}
    descriptions, annotations = {}, {}
    arrays: dict[str, dict[str, pd.Series]] = {}
    for kind, entry in entries:
        if kind == "^SERIES":
            header = entry
        elif kind == "^PLATFORM":
            if "ID" in entry.table:
                annotations[entry.name] = _by_probe(entry.table, "ID", path)
        else:
            descriptions[entry.name] = entry.metadata
            if {"ID_REF", "VALUE"} <= set(entry.table.columns) and len(entry.table):
                values = _numbers(_by_probe(entry.table[["ID_REF", "VALUE"]], "ID_REF", path), path)["VALUE"]
                others = arrays.setdefault(entry.metadata.get("platform_id", [""])[0], {})
                others[entry.name] = _spelt_as(values, next(iter(others.values()), values).index)
    _check_count(path, len(descriptions), len(header.get("sample_id", [])))
    if not arrays:
        raise no_table(path, header.get("supplementary_file", []))
    samples = describe_samples(descriptions)
    if empty := samples.index.difference([name for some in arrays.values() for name in some]).tolist():
        log.warning(f"{path}: left out samples that have no values: {listed(empty)}.")
    platforms = {}
    for name, some in arrays.items():
        annotation = annotations.get(name, pd.DataFrame())
        platforms[name] = Platform(name, _spelt_as(pd.concat(some, axis=1), annotation.index), annotation)
    return GeoFile(path, platforms, samples.drop(index=empty))


def _spelt_as(table: Any, probes: pd.Index) -> Any:
    """GEO takes probe ids that differ in letter case for the same probe."""
    if table.index.equals(probes):
        return table.set_axis(probes)
    return table.rename(index=match_names(table.index.difference(probes), probes.difference(table.index)))


def _from_data_set(path: Path, parsed: Any) -> GeoFile:
    if "ID_REF" not in parsed.table:
        raise no_table(path, [])
    table = _by_probe(parsed.table, "ID_REF", path)
    ids = [column for column in table.columns if re.fullmatch(r"GSM\d+", column)]
    stated = parsed.metadata.get("sample_count", ["0"])[0]
    _check_count(path, len(ids), int(stated) if stated.isdecimal() else 0)
    name = parsed.metadata.get("platform", [""])[0]
    samples = (
        parsed.columns.loc[ids].rename(columns={"description": "title"}).fillna("").assign(platform=name)
    )
    samples["title"] = samples["title"].str.replace(r"^Value for GSM\d+: |; src: .*", "", regex=True)
    return GeoFile(path, {name: Platform(name, _numbers(table[ids], path), table.drop(columns=ids))}, samples)


def _check_count(path: Path, found: int, stated: int) -> None:
    if found != stated or not found:
        raise InputError(
            f"{path} is incomplete: its header lists {stated} samples, and it holds {found}. Fetch it again."
        )


def no_table(path: Path, supplements: Sequence[str]) -> InputError:
    files = f": {listed([address.rsplit('/', 1)[-1] for address in supplements])}" if supplements else ""
    return InputError(
        f"{path} has no expression table, as is usual for RNA-seq. "
        f"Download the counts from the series' supplementary files at GEO, and give that file instead{files}."
    )


def _by_probe(table: pd.DataFrame, column: str, path: Path) -> pd.DataFrame:
    table = table.drop(columns=column).set_axis(_as_text(table[column]).to_numpy())
    if table.index.has_duplicates:
        raise InputError(
            f"{path} lists a probe twice: {listed(table.index[table.index.duplicated()])}. Fetch it again."
        )
    return table


def _as_text(column: pd.Series) -> pd.Series:
    text = column.astype(str).mask(column.isna(), "")
    return text.str.removesuffix(".0") if column.dtype.kind == "f" else text


def _numbers(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    try:
        return table.astype(float)
    except ValueError as error:
        raise InputError(f"{path} has text among its values ({error}). Correct it, or write null.") from error


def _one_symbol(entry: str) -> str:
    """Read 'TP53', 'TP53 /// TP53', or Affymetrix's 'NM_000546 // TP53 // tumor protein /// ...'."""
    parts = [part.split(" // ") for part in entry.split("///")]
    symbols = {tidy(part[1] if len(part) > 1 else part[0]) for part in parts}
    symbol = symbols.pop() if len(symbols) == 1 else ""
    return "" if symbol.startswith("--") or DATE.fullmatch(symbol) else symbol
