"""What a user can ask for: the requests that the command and the workflow share.

Each option is declared here and nowhere else. Nothing heavy is imported until a file is read.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from stablegrn.analysis.options import MENTION, File, GeneList, Request, option
from stablegrn.errors import InputError
from stablegrn.methods.registry import DEFAULT_METHOD, METHODS
from stablegrn.sources.catalogue import FACTOR_LISTS, GEO_ACCESSION, PRIORS, Source, geo_source

if TYPE_CHECKING:
    import pandas as pd

    from stablegrn.expression.dataset import Dataset

MAX_STABILITY = 10_000
# The tables that a network may come with.
FURTHER_TABLES = ("programmes", "programme_values", "programme_genes", "targets", "prior_worth")


@dataclass(frozen=True, kw_only=True)
class Roles(Request):
    """Which genes count."""

    regulators: GeneList = option(
        "FILE",
        "the genes that may regulate (default: all); human or mouse for their transcription factors",
        public=FACTOR_LISTS,
    )
    targets: GeneList = option("FILE", "the genes that may respond (default: all)", public=FACTOR_LISTS)

    @cached_property
    def roles(self) -> tuple[list[str] | None, list[str] | None]:
        """The regulators and the targets."""
        from stablegrn.expression.genes import read_gene_list

        regulators, targets = (
            read_gene_list(genes) if isinstance(genes, str | Path) else genes and [*map(str, genes)]
            for genes in (self.regulators, self.targets)
        )
        return regulators, targets


@dataclass(frozen=True, kw_only=True)
class Reading(Roles):
    """Which tables to read, and how."""

    tables: Sequence[str | Path]
    time_series: bool = False
    samples: File = option("FILE", "a sample sheet; for time series it may have the columns time and series")
    covariates: Sequence[str] = option(
        "A,B", "columns of the sample sheet, or GEO's annotations, to adjust for", ()
    )
    genes_in: str | None = option(
        None, "needed only if the table gives no evidence", choices=["rows", "columns"]
    )
    transform: str = option(
        None,
        "counts: even out depth, then log2; auto (the default) decides from the values",
        "auto",
        choices=["auto", "counts", "log", "none"],
    )
    symbols: File = option("FILE", "a table of probe ids and their gene symbols")
    symbol_column: str | None = option("NAME", "the column of the table or GEO platform that names the genes")
    sheet: str | None = option("NAME", "the sheet of a workbook, or the object of an R file")
    platform: str | None = option("GPL", "the platform of a GEO series that has several")
    sample_columns: Sequence[str] = option("A,B", "all the samples, where * stands for any text", ())
    ignore: Sequence[str] = option("A,B", "columns or rows to leave out, where * stands for any text", ())
    top: int | None = option("N", "keep only the N most variable targets", limits={"minimum": 1})
    independent: bool = option(
        None, "take samples as independent, though they look like a time course", False
    )
    time_column: str | None = option("NAME", "the sheet's column of times", time_series=True)
    series_columns: Sequence[str] = option(
        "A,B", "the sheet's columns of subjects and arms, which tell series apart", (), time_series=True
    )
    even_steps: bool = option(
        None, "treat consecutive time points as equally far apart", False, time_series=True
    )

    @property
    def files(self) -> list[str]:
        return [*map(str, self.tables), *super().files]

    def located(self, place: Callable[[Source], str]) -> Self:
        tables = [
            place(geo_source(name)) if GEO_ACCESSION.fullmatch(name) and not Path(name).is_file() else name
            for name in map(str, self.tables)
        ]
        return replace(super().located(place), tables=tables)

    @cached_property
    def datasets(self) -> "list[Dataset]":
        """One for each table."""
        from stablegrn.expression.read import read_dataset

        if len({Path(table).resolve() for table in self.tables}) < len(self.tables):
            raise InputError("A table is given twice, which would count its evidence twice. Give each once.")
        return [
            read_dataset(
                table,
                self.genes_in,
                genes=[gene for genes in self.roles for gene in genes or []],
                samples=self.samples,
                symbols=self.symbols,
                symbol_column=self.symbol_column,
                sheet=self.sheet,
                platform=self.platform,
                sample_columns=self.sample_columns,
                ignore=self.ignore,
                timed=self.time_series,
            )
            for table in self.tables
        ]

    def series_of(self, dataset: "Dataset") -> "list[Dataset]":
        from stablegrn.expression.series import split_series

        return split_series(dataset, self.even_steps, self.time_column, self.series_columns)

    @property
    def stacked(self) -> "Dataset":
        """The samples of all the tables, with the genes that they share."""
        import pandas as pd

        from stablegrn.expression.dataset import Dataset

        if len(self.datasets) == 1:
            return self.datasets[0]
        values = pd.concat([one.values for one in self.datasets], join="inner")
        return Dataset(values, pd.concat([one.samples for one in self.datasets]))

    def covariates_of(self, dataset: "Dataset") -> "pd.DataFrame | None":
        from stablegrn.expression.samples import sheet_columns

        return sheet_columns(dataset.samples, self.covariates) if self.covariates else None


@dataclass(frozen=True, kw_only=True)
class Informed(Reading):
    """What is known already."""

    prior: File = option(
        "FILE",
        "known edges: a list, a matrix or an edge table; human or mouse for DoRothEA's levels A to C",
        public=PRIORS,
    )

    @cached_property
    def prior_edges(self) -> "pd.DataFrame | None":
        from stablegrn.expression.prior import read_prior

        return None if self.prior is None else read_prior(self.prior)


@dataclass(frozen=True, kw_only=True)
class Fitting(Reading):
    """How to fit the network."""

    method: str | None = option(
        "NAME",
        f"{', '.join(METHODS)} (default: {DEFAULT_METHOD})",
        choices=list(METHODS),
    )
    method_options: Mapping[str, Any] | None = option(
        "YAML", "the method's own options, such as 'common: BCL6' for awte"
    )
    seed: int = option("N", "the source of every random draw (default: 0)", 0, limits={"minimum": 0})


@dataclass(frozen=True, kw_only=True)
class NetworkRequest(Fitting, Informed):
    """What else is known, or wanted."""

    stability: int | None = option(
        "N",
        "refit on N subsamples of 80%, and give the share that select each edge",
        limits={"minimum": 0, "maximum": MAX_STABILITY, "not": {"const": 1}},
    )
    perturbed: str | None = option(
        "COLUMN", "the sheet's column that names the genes silenced or overexpressed in each sample"
    )

    def perturbed_of(self, dataset: "Dataset") -> "pd.Series | None":
        from stablegrn.expression.samples import sheet_columns

        return sheet_columns(dataset.samples, [self.perturbed]).iloc[:, 0] if self.perturbed else None


@dataclass(frozen=True, kw_only=True)
class CompareRequest(Fitting):
    """What to compare."""

    groups: str | None = option("COLUMN", "the sheet's column that names 2 to 8 groups of samples")


@dataclass(frozen=True, kw_only=True)
class RegulatorsRequest(Informed):
    """What to compare."""

    contrast: str | None = option(
        "COLUMN:A:B",
        "test each activity in the samples whose COLUMN is A against those where it is B",
        limits={"pattern": "^.+:.+:.+$"},
    )


REQUESTS: list[type[Request]] = [CompareRequest, RegulatorsRequest, NetworkRequest]
OPTIONS = {name: (kind, declared) for request in REQUESTS for name, kind, declared in request.options()}


def respell(message: str, spell: Callable[[str, str | None], str]) -> str:
    """Rewrite each option that a message names, as `genes_in` or `genes_in='rows'`, for one front end."""

    def spelt(mention: re.Match[str]) -> str:
        return spell(mention[1], mention[2]) if mention[1] in OPTIONS else mention[0]

    return MENTION.sub(spelt, message)
