"""What a study shows in the report, and the evidence for its claims. rules/report.smk makes them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

from workflow.jobs import read_yaml

CAPTIONS = read_yaml("workflow/report/captions.yaml")
PAPERS = {"noise": "fang", "lymphoma": "fang", "scale_free": "rajapakse", "hela": "rajapakse"}


@dataclass(frozen=True)
class Table:
    """A table in the report. Without a `source`, a rule of its own writes it."""

    path: str  # under the results folder, with no ending. Its last part is its key in captions.yaml
    source: str | Sequence[str] = ()  # the saved tables that it is made from, read as one
    function: str = ""  # in the library; it takes those tables, then the `options`
    _: KW_ONLY
    rows: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # column -> the values that are kept
    options: Mapping[str, Any] = field(default_factory=dict)
    needs: str | None = None  # the data set without which it cannot be made
    data: str = ""  # ends its title
    target: str | None = None  # a target that builds it, beyond those that its path gives
    endings = ("tsv",)

    @property
    def targets(self) -> list[str]:
        """Its study, its paper and, if it is one of the paper's, its own name."""
        study, name = self.path.split("/")[0], Path(self.path).name
        paper = PAPERS.get(study)
        own = name if paper and name.startswith(f"{paper}_") else None
        return [target for target in (study, paper, own, self.target) if target]

    @property
    def words(self) -> dict[str, Any]:
        """What the report needs."""
        words = CAPTIONS[Path(self.path).name]
        title = f"{words['title']}: {self.data}" if self.data else words["title"]
        return {"title": title, "caption": words["caption"], "draw": isinstance(self, Figure)}

    @property
    def recipe(self) -> dict[str, Any]:
        """What the job that makes it needs."""
        function = self.function and f"stablegrn.{self.function}"
        return {"function": function, "rows": self.rows, "options": self.options}


class Figure(Table):
    """A figure, saved beside the rows that it was drawn from. Its function takes the title second."""

    endings = ("png", "pdf", "tsv")


@dataclass(frozen=True)
class Evidence:
    module: str  # under `stablegrn.studies`; it has a list called CLAIMS
    data: str  # the heading of these verdicts
    tables: Mapping[str, str | Sequence[str]]  # the name that the claims use -> files, read as one
    needs: str | None = None
    substitute: bool = False  # the data are not the paper's
    reading: str = ""  # the same `data` under several readings gets one verdict; the first is the main one
    runs: int | None = None  # the replicates of a cell, if there are any
