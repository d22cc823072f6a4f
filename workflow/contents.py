"""What a target builds, and its report shows, given the data at hand."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from workflow.items import Table
from workflow.jobs import stop
from workflow.public_data import PublicData


@dataclass(frozen=True)
class Contents:
    """Without a target, each method answers for the whole run."""

    sections: Mapping[str, Sequence[Table]]  # by the report's heading
    results: str
    public: PublicData
    own_files: Mapping[str, Sequence[str]]  # by the data set that reads them

    @property
    def items(self) -> dict[str, Table]:
        return {item.path: item for items in self.sections.values() for item in items}

    def files(self, target: str | None = None) -> list[str]:
        if not (items := self._wanted(self.items.values(), target)):
            stop(f"Nothing of {target} can be made without its data.")
        return [f"{self.results}/{item.path}.{ending}" for item in items for ending in item.endings]

    def data_files(self, target: str | None = None) -> list[str]:
        """Every file read for the items, for the report's checksums."""
        needed = [item.needs for item in self._wanted(self.items.values(), target) if item.needs]
        read = ([*self.public.inputs(name).values(), *self.own_files.get(name, [])] for name in needed)
        return list(dict.fromkeys(file for files in read for file in files))

    def shown(self, target: str | None = None) -> dict[str, dict[str, Any]]:
        """The words of each item, by heading and path."""
        found = {heading: self._wanted(items, target) for heading, items in self.sections.items()}
        return {
            heading: {item.path: item.words for item in items} for heading, items in found.items() if items
        }

    def _wanted(self, items: Iterable[Table], target: str | None) -> list[Table]:
        return [item for item in items if target in (None, *item.targets) and self.public.at_hand(item.needs)]
