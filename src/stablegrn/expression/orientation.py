"""Whether genes are in rows or in columns. It is decided from evidence, and never from the shape."""

import logging
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from stablegrn.errors import InputError
from stablegrn.expression.headings import GENE_HEADING, SAMPLE_HEADING, TIME_HEADING
from stablegrn.expression.names import keyword, listed
from stablegrn.expression.times import parse_times

log = logging.getLogger(__name__)


CONVINCING_MATCHES = 10  # a few may be chance: WT1 and SP1 are factors, and also names for samples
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
            axis = "rows" if for_rows > for_columns else "columns"
            log.info(f"{where}: genes are in {axis}, going by {reason}.")
            return axis == "rows"
    hint = " Too few of the listed genes are in either." if clues.genes else ""
    raise InputError(
        f"{where}: cannot tell whether the genes are the rows ({listed(rows, 3)}) or the columns "
        f"({listed(columns, 3)}).{hint} Say which with `genes_in='rows'` or `genes_in='columns'`."
    )


def _evidence(
    rows: Sequence[str], columns: Sequence[str], corner: str, clues: Clues
) -> Iterator[tuple[str, int, int]]:
    """Yield each kind of evidence, strongest first, with its weight for genes in rows and in columns."""
    heading = keyword(corner)
    gene_corner, sample_corner = (
        bool(GENE_HEADING.fullmatch(heading)),
        bool(SAMPLE_HEADING.fullmatch(heading)),
    )
    by_list = overlap(rows, clues.genes), overlap(columns, clues.genes)
    if max(by_list) >= min(CONVINCING_MATCHES, len(set(clues.genes)) / 2):
        yield "the listed genes", *by_list
    yield (
        "the sample sheet",
        overlap(columns, clues.samples) > len(columns) / 2,
        overlap(rows, clues.samples) > len(rows) / 2,
    )
    yield "the form of the gene ids", _mostly(GENE_ID, rows), _mostly(GENE_ID, columns)
    yield "the form of the sample ids", _mostly(SAMPLE_ID, columns), _mostly(SAMPLE_ID, rows)
    if clues.timed or TIME_HEADING.fullmatch(heading):
        yield "the time axis", _are_times(columns, sample_corner), _are_times(rows, gene_corner)
    yield f"the corner cell {corner!r}", gene_corner, sample_corner
    if max(by_list) > 2:
        yield "the listed genes", *by_list


def _mostly(form: re.Pattern[str], names: Sequence[str]) -> bool:
    return sum(bool(form.fullmatch(name)) for name in names) > len(names) / 2


def _are_times(names: Sequence[str], may_be_gene_ids: bool) -> bool:
    return not (may_be_gene_ids and all(map(str.isdigit, names))) and parse_times(names) is not None
