"""GEO's SOFT files, of a series (GSE) or a data set (GDS), read with GEOparse."""

import logging
import re
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.errors import InputError
from stablegrn.expression.files import blocks, first_bytes
from stablegrn.expression.names import DATE, keyword, listed, match_names, tidy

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
            raise InputError(f"{self.path} {problem}. Choose one with --platform: {choices}.")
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
    if kind[1] == b"SERIES":
        return _from_series(path, _parse(path, "GSE"))
    return _from_data_set(path, _parse(path, "GDS"))


def _parse(path: Path, geotype: str) -> Any:
    """Give GEOparse a plain copy, since it passes over a bad checksum or a file that ends in a table."""
    import GEOparse

    with tempfile.TemporaryDirectory() as folder:
        plain, end = Path(folder, "plain.soft"), b""
        with plain.open("wb") as file:
            for block in blocks(path):
                file.write(block)
                end = end[-1000:] + block
        if not end.rstrip().endswith(b"_table_end") and not end.rstrip().endswith(b"data_row_count = 0"):
            raise InputError(f"{path} is cut short: it does not end with a whole table. Fetch it again.")
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                options = {"encoding": "utf-8-sig", "errors": "replace"}
                return GEOparse.get_GEO(
                    filepath=str(plain), geotype=geotype, silent=True, open_kwargs=options
                )
        except (OSError, MemoryError):
            raise
        except Exception as error:  # GEOparse raises bare Exception, AssertionError and more
            raise InputError(f"{path} is not valid SOFT ({tidy(error)[:200]}). Fetch it again.") from error


def _from_series(path: Path, series: Any) -> GeoFile:
    _check_count(path, len(series.gsms), len(series.metadata.get("sample_id", [])))
    samples = describe_samples({name: sample.metadata for name, sample in series.gsms.items()})
    columns: dict[str, dict[str, pd.Series]] = {}
    for name, sample in series.gsms.items():
        if {"ID_REF", "VALUE"} <= set(sample.table.columns) and len(sample.table):
            values = _numbers(_by_probe(sample.table, "ID_REF", path)[["VALUE"]], path)["VALUE"]
            columns.setdefault(samples.loc[name, "platform"], {})[name] = values
    if not columns:
        raise no_table(path, series.metadata.get("supplementary_file", []))
    if empty := samples.index.difference([name for some in columns.values() for name in some]).tolist():
        log.warning(f"{path}: left out samples that have no values: {listed(empty)}.")
    platforms = {}
    for name, some in columns.items():
        table = series.gpls[name].table if name in series.gpls else pd.DataFrame()
        annotation = _by_probe(table, "ID", path) if "ID" in table else pd.DataFrame()
        platforms[name] = Platform(name, pd.concat(some, axis=1), annotation)
    return GeoFile(path, platforms, samples.drop(index=empty))


def _from_data_set(path: Path, data_set: Any) -> GeoFile:
    if "ID_REF" not in data_set.table:
        raise no_table(path, [])
    table = _by_probe(data_set.table, "ID_REF", path)
    ids = [column for column in table.columns if re.fullmatch(r"GSM\d+", column)]
    stated = data_set.metadata.get("sample_count", ["0"])[0]
    _check_count(path, len(ids), int(stated) if stated.isdecimal() else 0)
    name = data_set.metadata.get("platform", [""])[0]
    samples = (
        data_set.columns.loc[ids].rename(columns={"description": "title"}).fillna("").assign(platform=name)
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


def describe_samples(metadata: Mapping[str, Mapping[str, Sequence[str]]]) -> pd.DataFrame:
    """Make a sample sheet from the lines of each sample's header."""
    sheet = {}
    for sample, lines in metadata.items():
        row = {"title": lines.get("title", [""])[0], "platform": lines.get("platform_id", [""])[0]}
        for key, values in lines.items():
            if key.startswith("source_name"):
                row[key] = values[0]
            elif key.startswith(("characteristics", "description")):
                for name, colon, value in (text.partition(": ") for text in values):
                    if colon and len(name) <= 50:
                        row.setdefault(name.strip(), value.strip())
        sheet[sample] = row
    return pd.DataFrame.from_dict(sheet, orient="index").fillna("")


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
