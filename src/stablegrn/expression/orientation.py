"""Whether genes are in rows or in columns. It is decided from evidence, and never from the shape."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.errors import InputError, listed
from stablegrn.expression.clues import Clues, matching, overlap
from stablegrn.expression.headings import ABOUT_GENES, GENE_HEADING, SAMPLE_HEADING, SUMMARY, TIME_HEADING
from stablegrn.expression.likeness import resemblance
from stablegrn.expression.names import form, keyword
from stablegrn.expression.times import read_times

log = logging.getLogger(__name__)


CONVINCING_MATCHES = 10  # a few may be chance: WT1 and SP1 are factors, and also names for samples
GENE_ID = re.compile(
    r"ENS[A-Z]*[GT]\d{6,}.*|IMAGE:\d+|.+_at|ILMN_\d+|Y[A-P][LR]\d{3}[WC].*|AT\dG\d{5}|FBgn\d+"
)
SAMPLE_ID = re.compile(r"GSM\d+|[SED]RR\d+|TCGA[-.].+|GTEX[-.].+|(sample|patient)[ _.-]?\d+", re.IGNORECASE)


def genes_are_rows(
    values: Floats, rows: Sequence[str], columns: Sequence[str], corner: str, clues: Clues, where: object
) -> bool:
    """Decide which axis holds the genes, and say why."""
    if clues.genes_in is not None:
        return clues.genes_in == "rows"
    rows, columns = (
        [name for name in names if keyword(name) and not SUMMARY.fullmatch(name)] or names
        for names in (rows, columns)
    )
    for reason, for_rows, for_columns in _evidence(values, rows, columns, corner, clues):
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
    values: Floats, rows: Sequence[str], columns: Sequence[str], corner: str, clues: Clues
) -> Iterator[tuple[str, int, int]]:
    """Yield each kind of evidence, strongest first, with its weight for genes in rows and in columns."""
    heading = keyword(corner)
    gene_corner, sample_corner = (bool(kind.fullmatch(heading)) for kind in (GENE_HEADING, SAMPLE_HEADING))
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
    yield f"the corner cell {corner!r}", gene_corner, False
    about = [sum(bool(ABOUT_GENES.fullmatch(keyword(name))) for name in names) for names in (columns, rows)]
    yield "the headings that describe genes", about[0], about[1]
    across, down = _agreement(values), _agreement(values.T)
    yield "the likeness of the samples", across > max(0.7, down + 0.3), down > max(0.7, across + 0.3)
    # Xena heads its genes with `sample`, so that corner counts only if the names do not speak against it.
    against = _one_family(columns) and not _one_family(rows) and down < 0.5 and columns[0][0] not in "Gg"
    yield f"the corner cell {corner!r}", False, sample_corner and not against
    if max(by_list) > 2:
        yield "the listed genes", *by_list
    named = [int(matching(names, clues.sample_columns).any()) for names in (columns, rows)]
    yield "the named samples", named[0], named[1]


def _agreement(values: Floats) -> float:
    """Return how well the columns agree on the order of the rows, as samples do on that of genes."""
    some = values[:: -(-len(values) // 500), :: -(-values.shape[1] // 50)]
    if len(some) < 8 or some.shape[1] < 3:
        return 0.0
    pairs = [
        resemblance(some[:, [column - 1, column]], np.ones(2, bool))[0] for column in range(some.shape[1])
    ]
    return float(np.median(pairs)) if len(some) >= 50 else min(0.7, float(np.median(pairs)))


def _one_family(names: Sequence[str]) -> bool:
    return max(Counter(map(form, names)).values()) > 0.9 * len(names)


def _mostly(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(name)) for name in names) > len(names) / 2


def _are_times(names: Sequence[str], may_be_gene_ids: bool) -> bool:
    return not (may_be_gene_ids and all(map(str.isdigit, names))) and bool(read_times(names[:500]))
