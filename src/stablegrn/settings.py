"""Check settings against a closed schema, and turn an entry under `datasets:` into a request."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar

import yaml
from jsonschema import Draft202012Validator, ValidationError

from stablegrn.analysis.options import GeneList
from stablegrn.analysis.request import OPTIONS, Reading, respell
from stablegrn.errors import InputError
from stablegrn.sources.catalogue import Source

Asked = TypeVar("Asked", bound=Reading)

TEXT = {"type": "string", "minLength": 1}
SCHEMAS: dict[Any, dict[str, Any]] = {  # by the type of a request's field; any other is text
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    int | None: {"type": "integer"},
    Sequence[str]: {"type": "array", "minItems": 1, "uniqueItems": True, "items": TEXT},
    Mapping[str, Any] | None: {"type": "object", "propertyNames": TEXT},
    GeneList: {
        "type": ["string", "array", "null"],
        "minLength": 1,
        "minItems": 1,
        "items": {"type": ["string", "integer"]},
    },
}


def entry_schema() -> dict[str, Any]:
    """Return the schema of each key of an entry that is an option of some request."""
    return {
        name: {"enum": option.choices} if option.choices else {**SCHEMAS.get(kind, TEXT), **option.limits}
        for name, (kind, option) in OPTIONS.items()
    } | {"time_series": SCHEMAS[bool]}


def entry_request(
    kind: type[Asked], entry: Mapping[str, Any], data_dir: str, **defaults: Any
) -> tuple[Asked, list[Source]]:
    """Return the entry's request, and the public files that it expects under `data_dir`."""
    sources = []

    def place(source: Source) -> str:
        sources.append(source)
        return str(Path(data_dir, source.name))

    tables = entry.get("geo") or entry["file"]
    values = {**defaults, **entry, "tables": [tables] if isinstance(tables, str) else tables}
    return kind.of(values).located(place), sources


def in_entry(message: str) -> str:
    """Spell the options that a message names as the keys of an entry."""
    return respell(message, lambda name, value: f"`{name}: {value}`" if value else f"`{name}`")


def check_settings(settings: dict[str, Any], schema: Mapping[str, Any]) -> None:
    """Raise an error that names every wrong setting.

    A command line gives "true" and nested numbers as text. Where the schema wants something else,
    such text is first read as YAML, in place.
    """
    validator = Draft202012Validator(schema)
    for error in list(validator.iter_errors(settings)):
        if isinstance(error.instance, str) and error.validator in ("type", "enum") and error.path:
            *parents, key = error.path
            with suppress(yaml.YAMLError):
                reduce(getitem, parents, settings)[key] = yaml.safe_load(error.instance)
    faults = [
        f"{'.'.join(map(str, error.path)) or 'top level'}: {_message(error)}"
        for error in validator.iter_errors(settings)
    ]
    if faults:
        raise InputError("\n".join(["The configuration is wrong.", *sorted(faults)]))


def _message(error: ValidationError) -> str:
    return error.schema.get("fault", error.message)
