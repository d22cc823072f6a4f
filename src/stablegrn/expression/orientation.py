"""Whether genes are in rows or in columns. It is decided from evidence, and never from the shape."""

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from stablegrn.errors import InputError
from stablegrn.expression.names import keyword, listed
from stablegrn.expression.times import parse_times

log = logging.getLogger(__name__)

# Headings, as `keyword` spells them.
GENE_HEADING = re.compile(
    r"(gene|probe|probeset|transcript|feature|clone|orf|locus|entrez|entrezgene|ensembl|ensemblgene|tracking)"
    r"s?(ids?|names?|symbols?|sym|tag)?|(hugo|hgnc|mgi)?symbols?|idref|yorf"
)
SAMPLE_HEADING = re.compile(r"(sample|patient|subject|cell|array|donor|individual|barcode)s?(ids?|names?)?")
TIME_HEADING = re.compile(
    r"t|(time|timepoint|hour|minute|day|week|zt)s?(in)?(s|h|hrs?|hours|mins?|minutes|d|days)?"
)

GENE_ID = re.compile(
    r"ENS[A-Z]*[GT]\d{6,}.*|IMAGE:\d+|.+_at|ILMN_\d+|Y[A-P][LR]\d{3}[WC].*|AT\dG\d{5}|FBgn\d+"
)
SAMPLE_ID = re.compile(r"GSM\d+|[SED]RR\d+|TCGA[-.].+|GTEX[-.].+|(sample|patient)[ _.-]?\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Clues:
    """What the user has said about a table besides its content."""

    genes_in: str | None = None
    genes: Collection[str] = ()  # from lists of regulators, targets or probes
    samples: Collection[str] = ()  # from a sample sheet
    timed: bool = False  # the table is a time series

    def __post_init__(self) -> None:
        if self.genes_in not in (None, "rows", "columns"):
            raise InputError(f"genes_in is {self.genes_in!r}. It must be 'rows' or 'columns'.")


def overlap(names: Sequence[str], known: Collection[str]) -> int:
    return len({name.casefold() for name in names} & {name.casefold() for name in known})


def genes_are_rows(
    rows: Sequence[str], columns: Sequence[str], corner: str, clues: Clues, where: object
) -> bool:
    """Decide which axis holds the genes, and say why."""
    if clues.genes_in is not None:
        return clues.genes_in == "rows"
    for reason, for_rows, for_columns in _evidence(rows, columns, corner, clues):
        if max(for_rows, for_columns) > 4 * min(for_rows, for_columns):
            log.info(
                f"{where}: genes are in {'rows' if for_rows > for_columns else 'columns'}, going by {reason}."
            )
            return for_rows > for_columns
    hint = (
        " None of the listed genes is in either."
        if clues.genes and not overlap([*rows, *columns], clues.genes)
        else ""
    )
    raise InputError(
        f"{where}: cannot tell whether the genes are the rows ({listed(rows, 3)}) or the columns "
        f"({listed(columns, 3)}).{hint} Say which with --genes-in rows or --genes-in columns."
    )


def _evidence(
    rows: Sequence[str], columns: Sequence[str], corner: str, clues: Clues
) -> list[tuple[str, int, int]]:
    """List each kind of evidence, strongest first, with its weight for genes in rows and in columns."""

    def mostly(form: re.Pattern[str], names: Sequence[str]) -> bool:
        return sum(bool(form.fullmatch(name)) for name in names) > len(names) / 2

    def timed(names: Sequence[str]) -> bool:
        return (clues.timed or bool(TIME_HEADING.fullmatch(heading))) and parse_times(names) is not None

    heading = keyword(corner)
    by_corner = (
        f"the corner cell {corner!r}",
        bool(GENE_HEADING.fullmatch(heading)),
        bool(SAMPLE_HEADING.fullmatch(heading)),
    )
    return [
        ("the listed genes", overlap(rows, clues.genes), overlap(columns, clues.genes)),
        ("the sample sheet", overlap(columns, clues.samples), overlap(rows, clues.samples)),
        ("the form of the gene ids", mostly(GENE_ID, rows), mostly(GENE_ID, columns)),
        ("the form of the sample ids", mostly(SAMPLE_ID, columns), mostly(SAMPLE_ID, rows)),
        # Bare numbers may be gene ids, so against the corner cell they are no time axis.
        (
            "the time axis",
            timed(columns) and not (by_corner[2] and _bare(columns)),
            timed(rows) and not (by_corner[1] and _bare(rows)),
        ),
        by_corner,
    ]


def _bare(names: Sequence[str]) -> bool:
    return all(name.isdigit() for name in names)
