"""From a user's samples x genes to the values that an analysis uses, and the roles of its genes."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import pandas as pd

from stablegrn.arrays import Bools
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.annotations import without_annotations
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.genes import MOST_NAMED, find_genes, one_column_each
from stablegrn.expression.names import match_names, tidy
from stablegrn.prepare import clean
from stablegrn.prepare.samples import distinct_samples, measured_samples, odd_samples
from stablegrn.prepare.transform import needed_transform, on_log_scale

log = logging.getLogger(__name__)

MAX_PAIRS = 100_000_000

Genes = Iterable[str] | None


class Roles:
    """The regulators and targets. They are sorted, so that their order in any file changes nothing."""

    def __init__(
        self,
        genes: list[str],
        regulators: Genes,
        targets: Genes,
        top: int | None = None,
        elsewhere: Iterable[str] = (),
    ) -> None:
        """A listed regulator need not be among the `genes` if it is known from `elsewhere`."""
        if top is not None and not (isinstance(top, Integral) and top > 0):
            raise InputError(f"`top` is {top!r}. It must be a number of genes, 1 or more.")
        further = set() if regulators is None else set(elsewhere)
        further -= match_names(further, genes).keys()
        self.regulators = sorted(find_genes(regulators, [*genes, *sorted(further)], "regulator"))
        self.targets = sorted(find_genes(targets, genes, "target"))
        self.listed = {
            *(() if regulators is None else self.regulators),
            *(() if targets is None else self.targets),
        }
        self.dropped: dict[str, str] = {}  # each with its reason
        self._top, self._any_regulates = top, regulators is None

    @property
    def genes(self) -> list[str]:
        return sorted({*self.regulators, *self.targets})

    def usable(self, table: pd.DataFrame, transform: str) -> pd.DataFrame:
        """Transform the table, and keep its genes that have few gaps and that vary, with a role or not."""
        transform = needed_transform(table, transform)
        scaled = on_log_scale(table, transform)
        often_missing = table.isna().mean().to_numpy() > clean.MAX_GAPS_IN_GENE
        table = self.drop(table, often_missing, f"with over {clean.MAX_GAPS_IN_GENE:.0%} of values missing")
        flat = clean.barely_varies(table.to_numpy(), table.columns.isin(self.listed))
        table = self.drop(table, flat, "as constant or mostly zero")
        if transform == "counts":
            faint = clean.barely_counted(table.to_numpy(), table.columns.isin(self.listed))
            table = self.drop(table, faint, "as hardly expressed")
        scaled = scaled[sorted(table.columns)]
        if self._top is not None:
            self._keep_most_variable(scaled, self._top)
        return scaled

    def drop(self, table: pd.DataFrame, unusable: Bools, reason: str) -> pd.DataFrame:
        """Drop those genes. Name each that the user listed, and count the others that had a role."""
        if not unusable.any():
            return table
        lost = sorted(set(table.columns[unusable]) & {*self.regulators, *self.targets})
        self.dropped |= dict.fromkeys(lost, reason)
        if asked := [gene for gene in lost if gene in self.listed]:
            log.warning(
                f"Dropped {counted(len(asked), 'listed gene')} {reason}: {listed(asked, MOST_NAMED)}."
            )
        if others := [gene for gene in lost if gene not in self.listed]:
            log.warning(f"Dropped {counted(len(others), 'gene')} {reason}: {listed(others)}.")
        return table.loc[:, ~unusable]

    def without_twins(self, table: pd.DataFrame) -> pd.DataFrame:
        """Keep one of each set of identical genes with a role: a regulator or a listed gene, if possible."""
        regulators, present = set(self.regulators), set(table.columns)
        genes = [gene for gene in self.genes if gene in present]
        twins = clean.twins(table[sorted(genes, key=lambda g: (g not in regulators, g not in self.listed))])
        self.dropped |= {gene: f"as identical to {kept}" for gene, kept in twins.items()}
        if twins:
            order = sorted(twins, key=lambda gene: gene not in self.listed)
            most = min(8 + len(self.listed & twins.keys()), MOST_NAMED)
            log.warning(
                f"Dropped {counted(len(twins), 'gene')} identical to another, whose edges stand for both: "
                f"{listed((f'{gene} (see {twins[gene]})' for gene in order), most)}."
            )
        return table.drop(columns=list(twins))

    def among(self, usable: pd.Index, unmeasured: Iterable[str] = ()) -> tuple[list[str], list[str]]:
        """Return the regulators and the targets that are left for a network."""
        regulators = sorted({*(gene for gene in self.regulators if gene in usable), *unmeasured})
        targets = [gene for gene in self.targets if gene in usable]
        if not regulators or not targets or len({*regulators, *targets}) < 2:
            lost = [gene for gene in self.genes if gene not in usable]
            cause = f" Dropped as constant, mostly zero, identical or too often missing: {listed(lost)}."
            raise InputError(
                f"No pair of a regulator and another gene is left to test.{cause * bool(lost)} "
                "Give more genes."
            )
        if len(regulators) * len(targets) > MAX_PAIRS:
            raise InputError(
                f"{len(regulators):,} regulators x {len(targets):,} targets is over the limit of "
                f"{MAX_PAIRS:,} pairs. "
                "Narrow them with `regulators` (such as human or mouse), `targets` or `top`."
            )
        return regulators, targets

    def _keep_most_variable(self, scaled: pd.DataFrame, top: int) -> None:
        variances = scaled.loc[:, scaled.columns.isin(self.targets)].var()
        self.targets = sorted(variances.nlargest(top).index)
        if self._any_regulates:
            self.regulators = self.targets
        also = ", and as regulators" * self._any_regulates
        log.info(
            f"Kept the {len(self.targets):,} most variable of {len(variances):,} genes as targets{also}."
        )


@dataclass(frozen=True)
class Cleaned:
    values: pd.DataFrame  # samples x every usable gene, with a role or not; on a log scale, without gaps
    roles: Roles
    kept: Bools  # which rows of the given table these are
    transform: str  # as applied: "counts", "log" or "none"
    odd: list[str]  # samples that are kept, though far from the others


def clean_samples(
    table: pd.DataFrame,
    regulators: Genes = None,
    targets: Genes = None,
    transform: str = "auto",
    top: int | None = None,
    elsewhere: Iterable[str] = (),
) -> Cleaned:
    """Clean a table of independent samples, and report every change."""
    regulators, targets = as_list(regulators), as_list(targets)
    table = gene_table(table, regulators, targets).values
    roles = Roles(list(table.columns), regulators, targets, top, elsewhere)
    kept = measured_samples(table)
    kept[kept] = distinct_samples(table.loc[kept])
    table = table.loc[kept]
    chosen = needed_transform(table, transform)
    values = roles.usable(table, chosen)
    clean.report_gaps(values.loc[:, values.columns.isin(roles.genes)], "the gene's median")
    values = roles.without_twins(clean.with_medians(values))
    return Cleaned(values, roles, kept, chosen, odd_samples(values))


def gene_table(table: object, *lists: Genes, where: str = "The table") -> Dataset:
    """Return a caller's DataFrame as a file's would be: a column of floats for each gene, the rest apart."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"Expected a pandas DataFrame with a column for each gene, not {type(table).__name__}. "
            "read_expression makes one from a file."
        )
    parted = without_annotations(table, [tidy(gene) for genes in lists for gene in genes or ()])
    return Dataset(one_column_each(parted.values, where), parted.samples)


def as_list(genes: Genes) -> list[str] | None:
    return None if genes is None else [genes] if isinstance(genes, str) else list(genes)


def clean_table(table: pd.DataFrame, transform: str = "auto", genes: list[str] | None = None) -> pd.DataFrame:
    """Return the usable ones of `genes`, as a static network sees them. The scale is judged from all."""
    values = clean_samples(table, genes, genes, transform).values
    return values[[gene for gene in (table if genes is None else genes) if gene in values]]
