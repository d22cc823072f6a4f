"""HeLa cell cycle, experiment 3 of Whitfield et al. (2002), as hours x genes."""

import csv
import logging
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from stablegrn.errors import InputError
from stablegrn.seeds import generator

log = logging.getLogger(__name__)

HOURS = [0, *range(47)]  # the first two arrays are both at 0 h
NOT_GENES = {"", "ORF", "NA", "antigen"}  # yeast controls and stray words in the symbol file
NOT_SYMBOLS = {"EST", "ESTs", "ESTs,", "Homo", "Human"}  # how the whole table names an unknown clone
# The hubs that Rajapakse and Mundra name. Both methods find IL-6, c-myc, TSP1, the IAPs and Noxa; lasso
# misses NF-kB, p53 and FGFR3.
SHARED_HUBS = ("IL6", "MYC", "THBS1", "BIRC2", "BIRC3", "BIRC5", "PMAIP1")
ELASTIC_NET_HUBS = ("NFKB1", "NFKB2", "RELB", "TP53", "FGFR3")
NAMED_HUBS = SHARED_HUBS + ELASTIC_NET_HUBS


def read_clones(path: str | Path) -> pd.DataFrame:
    """Read the filtered copy of 4,151 clones."""
    return _by_hour(pd.read_csv(path, sep="\t"))


def read_genes(table_path: str | Path, symbols_path: str | Path) -> pd.DataFrame:
    """Read the filtered copy, and average each gene's clones."""
    symbols = pd.read_csv(symbols_path, sep="\t", dtype=str, keep_default_na=False, index_col="CloneID")
    return _by_gene(read_clones(table_path), symbols["GeneSymbol"])


def read_whole_table(path: str | Path) -> pd.DataFrame:
    """Read experiment 3 from the authors' table of all five experiments. Genes with a gap are left out."""
    cells = pd.read_csv(
        path, sep="\t", header=None, dtype=str, quoting=csv.QUOTE_NONE, encoding="latin-1", na_filter=False
    )
    header, block = cells.iloc[0, 52:100], cells.iloc[1:, 52:100]
    if pd.to_numeric(header, errors="coerce").tolist() != HOURS:
        raise InputError(f"{path}: columns 53 to 100 should be headed 0, 0, 1 ... 46, not {header.tolist()}.")
    symbols = cells.iloc[1:, 1].str.split().str[1].fillna("")
    genes = _by_gene(_by_hour(block.apply(pd.to_numeric)), symbols[~symbols.isin(NOT_SYMBOLS)])
    whole = genes.dropna(axis="columns")
    log.warning("Left out %d of %d genes for gaps.", genes.shape[1] - whole.shape[1], genes.shape[1])
    return whole


def choose_panel(genes: pd.DataFrame, periodic_path: str | Path, size: int = 91) -> pd.DataFrame:
    """Take the paper's named hubs, then the most variable genes of Whitfield's periodic list."""
    periodic = _periodic(periodic_path)
    by_variance = genes.var().sort_values(ascending=False, kind="stable").index
    return _around_hubs(genes, [gene for gene in by_variance if gene in periodic], size)


def random_panel(
    genes: pd.DataFrame, periodic_path: str | Path, size: int, seed: int, draw: int
) -> pd.DataFrame:
    """Take the named hubs, then genes at random: periodic ones in an odd draw, and any in an even one."""
    pool = _periodic(periodic_path) if draw % 2 else set(genes)
    shuffled = generator(seed, "hela panel", draw).permutation(list(genes))
    return _around_hubs(genes, [gene for gene in shuffled if gene in pool], size)


def own_panel(genes: pd.DataFrame, wanted: Sequence[str]) -> pd.DataFrame:
    """Take the user's genes, whatever their letter case."""
    spelling = {gene.upper(): gene for gene in genes}
    if absent := [gene for gene in wanted if gene.upper() not in spelling]:
        raise InputError(f"The HeLa table, whose symbols date from 2002, lacks {', '.join(absent)}.")
    return genes[list(dict.fromkeys(spelling[gene.upper()] for gene in wanted))]


def _periodic(path: str | Path) -> set[str]:
    return set(pd.read_csv(path, sep="\t")["NAME"].str.split().str[0])


def _around_hubs(genes: pd.DataFrame, others: Sequence[str], size: int) -> pd.DataFrame:
    chosen = list(dict.fromkeys([*(gene for gene in NAMED_HUBS if gene in genes), *others]))
    if size > len(chosen):
        raise InputError(f"The panel can hold at most {len(chosen)} genes, not {size}.")
    return genes[chosen[:size]]


def _by_hour(clones: pd.DataFrame) -> pd.DataFrame:
    return clones.T.groupby(pd.Index(HOURS, name="time")).mean()


def _by_gene(clones: pd.DataFrame, symbols: pd.Series) -> pd.DataFrame:
    return clones.T.groupby(symbols[~symbols.isin(NOT_GENES)]).mean().T.rename_axis(columns=None)
