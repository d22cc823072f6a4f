"""The public files that stablegrn knows: each one's address, and how to tell a good copy."""

import csv
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from stablegrn.errors import InputError

FACTOR_LISTS = {"human": "lambert2018.txt", "mouse": "mm_mgi_tfs.txt"}
PRIORS = {"human": "dorothea_hs.rda", "mouse": "dorothea_mm.rda"}
GEO_ACCESSION = re.compile(r"(GSE|GDS)(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file with a fixed checksum or, where its publisher regenerates it, a text that opens it."""

    name: str  # its path in the data folder
    url: str
    sha256: str | None = None
    opening: str | None = None  # a regular expression that its first 64 KiB must match

    def advice(self, data_dir: str | Path) -> str:
        """Tell the user how to supply the file by hand."""
        return f"Get {self.url} and put it at {Path(data_dir, self.name)}"


WHOLE_HELA = Source(
    "dataPlusScores_all5.txt",
    "http://genome-www.stanford.edu/Human-CellCycle/HeLa/data/dataPlusScores_all5.txt",
    opening=r"\AUID\tNAME\t",
)


def source(name: str) -> Source:
    """Return the file of that name in `addresses.tsv`."""
    lines = files(__package__).joinpath("addresses.tsv").read_text(encoding="utf-8").splitlines()
    return {row["name"]: Source(**row) for row in csv.DictReader(lines, delimiter="\t")}[name]


def geo_source(accession: str) -> Source:
    """Return the SOFT file of a GEO series or data set, at the address that GEO's naming pattern gives."""
    match = GEO_ACCESSION.fullmatch(accession)
    if not match:
        raise InputError(f"{accession!r} is not a GEO series or data set, such as GSE60 or GDS507.")
    kind, number = match[1].upper(), match[2]
    folder, entity, ending = ("series", "SERIES", "_family") if kind == "GSE" else ("datasets", "DATASET", "")
    name = f"{kind}{number}{ending}.soft.gz"
    url = f"https://ftp.ncbi.nlm.nih.gov/geo/{folder}/{kind}{number[:-3]}nnn/{kind}{number}/soft/{name}"
    return Source(f"geo/{name}", url, opening=rf"\^{entity} = {kind}{number}\b")
