"""Where a command writes: the table that -o names, further tables beside it, and what other flags ask for."""

import logging
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from stablegrn.analysis.options import Request
from stablegrn.cli.options import FILES, flag
from stablegrn.cli.paths import check_outputs
from stablegrn.errors import InputError
from stablegrn.report.export import print_edges, write_edges

log = logging.getLogger(__name__)

PICTURES = (".png", ".pdf", ".svg")
ENDINGS = {"plot": PICTURES, "profiles": PICTURES, "report": (".html", ".htm")}
NOT_TEXT = (".xlsx", ".xls", ".graphml", ".gmt", ".html", *PICTURES)


class Outputs:
    def __init__(self, options: Namespace, further: Iterable[str] = ()) -> None:
        self.table = None if options.output == "-" else Path(options.output)
        self.asked: dict[str, Path] = {name: path for name in FILES if (path := vars(options).get(name))}
        self.beside = {name: _beside(self.table, name) for name in further} if self.table else {}
        if self.table and self.table.suffix.lower() in NOT_TEXT:
            others = ", ".join(flag(name) for name in FILES if name in options)
            raise InputError(f"-o writes text: end its name in .tsv or .csv. See also {others}.")
        for name, path in self.asked.items():
            if name in ENDINGS and path.suffix.lower() not in ENDINGS[name]:
                raise InputError(f"The name of the {name}, {path}, must end in {', '.join(ENDINGS[name])}.")

    @property
    def paths(self) -> list[Path]:
        return [*filter(None, [self.table]), *self.beside.values(), *self.asked.values()]

    def check(self, request: Request) -> None:
        check_outputs(self.paths, request)

    def write_tables(self, table: pd.DataFrame, further: Mapping[str, pd.DataFrame]) -> None:
        if self.table is None:
            sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
            print_edges(table, sys.stdout)
            return
        write_edges(table, self.table)
        for name, one in further.items():
            write_edges(one, self.beside[name])
        for name in self.beside.keys() - further.keys():
            if (path := self.beside.pop(name)).exists():
                log.warning(f"{path} was left as it is, and does not belong to this run.")

    def announce(self) -> None:
        if self.paths:
            log.info(f"Wrote {', '.join(map(str, self.paths))}.")


def title_of(options: Namespace) -> str:
    return ", ".join(Path(name).name for name in options.tables)


def _beside(table: Path, name: str) -> Path:
    """Return edges.NAME.csv.gz for edges.csv.gz."""
    stem, ending = re.split(r"(?i)(?=(?:\.(?:tsv|csv|txt))?(?:\.gz)?$)", table.name, maxsplit=1)
    return table.parent / f"{stem}.{name}{ending or '.tsv'}"
