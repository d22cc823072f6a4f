"""From a user's files to an edge table: the one path that the command and the workflow share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.analysis.infer import infer_dynamic, infer_static
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.genes import read_gene_list
from stablegrn.expression.read import read_dataset
from stablegrn.expression.samples import sheet_columns
from stablegrn.expression.series import split_series

GeneList = str | Path | list[str] | None  # a file of genes, the genes themselves, or all genes


@dataclass(frozen=True)
class Request:
    """Which files to read, and how."""

    tables: Sequence[str | Path]
    reading: dict[str, Any]  # the options of `read_dataset`
    timed: bool = False
    even_steps: bool = False
    regulators: GeneList = None
    targets: GeneList = None
    covariates: Sequence[str] = ()

    @cached_property
    def roles(self) -> dict[str, Any]:
        """The lists of regulators and of targets."""
        lists = {"regulators": self.regulators, "targets": self.targets}
        return {
            role: read_gene_list(genes) if isinstance(genes, str | Path) else genes
            for role, genes in lists.items()
        }

    @cached_property
    def datasets(self) -> list[Dataset]:
        """One for each table."""
        genes = [gene for genes in self.roles.values() for gene in genes or []]
        return [read_dataset(table, genes=genes, timed=self.timed, **self.reading) for table in self.tables]

    def covariates_of(self, dataset: Dataset) -> pd.DataFrame | None:
        return sheet_columns(dataset.samples, self.covariates) if self.covariates else None

    def infer(self, **options: Any) -> pd.DataFrame:
        """Return the edge table. The options are those of `infer_static`."""
        if not self.timed:
            (dataset,) = self.datasets
            return infer_static(
                dataset.values, covariates=self.covariates_of(dataset), **self.roles, **options
            )
        series = [one for dataset in self.datasets for one in split_series(dataset, self.even_steps)]
        covariates = [self.covariates_of(one) for one in series] if self.covariates else None
        return infer_dynamic([one.values for one in series], covariates=covariates, **self.roles, **options)
