"""How a request declares its options. The command's arguments and an entry's keys both follow from this."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from stablegrn.sources import catalogue

File = str | Path | None
GeneList = str | Path | list[str] | None  # a file of genes, the genes themselves, or all genes
MENTION = re.compile(r"`(\w+)(?:=['\"]?([^`'\"]+)['\"]?)?`")  # `genes_in`, or `genes_in='rows'`


@dataclass(frozen=True)
class Option:
    metavar: str | None
    help: str
    choices: Sequence[str] | None = None
    limits: Mapping[str, Any] = field(default_factory=dict)  # in the terms of JSON Schema
    public: Mapping[str, str] = field(default_factory=dict)  # the words that stand for catalogued files
    time_series: bool = False  # it is only for time series


def option(metavar: str | None, help: str, default: Any = None, **details: Any) -> Any:
    """Declare a field of a request as an option. The field's type says what values it takes."""
    return field(default=default, metadata={"option": Option(metavar, help, **details)})


@dataclass(frozen=True, kw_only=True)
class Request:
    """What a user asks for, in plain values."""

    @classmethod
    def options(cls) -> list[tuple[str, Any, Option]]:
        """Return each option's name, type and declaration."""
        return [(one.name, one.type, one.metadata["option"]) for one in fields(cls) if one.metadata]

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Build the request from those of the values that are its own."""
        return cls(**{one.name: values[one.name] for one in fields(cls) if one.name in values})

    @property
    def files(self) -> list[str]:
        """The path of every file that is read."""
        values = (getattr(self, name) for name, kind, _ in self.options() if kind in (File, GeneList))
        return [str(value) for value in values if isinstance(value, str | Path)]

    def located(self, place: Callable[[catalogue.Source], str]) -> Self:
        """Replace a word such as "human" by the `place` of its public file, unless a file has that name."""
        paths = {}
        for name, _, declared in self.options():
            word = str(getattr(self, name))
            if word.lower() in declared.public and not Path(word).is_file():
                paths[name] = place(catalogue.source(declared.public[word.lower()]))
        return replace(self, **paths)
