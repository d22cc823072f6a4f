"""Check settings against a closed schema, and name each fault."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from stablegrn.errors import InputError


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
