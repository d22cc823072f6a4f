"""Parameters, resources and wildcards that the rules of every study use."""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

import yaml
from snakemake.logging import logger

import stablegrn
from stablegrn.errors import InputError
from stablegrn.fingerprint import fingerprint

HOME = Path(__file__).parents[1]


def read_yaml(path: str) -> Any:
    return yaml.safe_load((HOME / path).read_text(encoding="utf-8"))


def stop(message: object) -> NoReturn:
    """End the run with a message and no traceback."""
    logger.error(str(message))
    sys.exit(1)


def code(script: str, *modules: str, methods: Iterable[str] = ()) -> Callable[[Any], str]:
    """A parameter that changes with the library code that a script reaches, and with the methods it fits."""
    return lambda wildcards: fingerprint(HOME / "scripts" / f"{script}.py", *modules, methods=methods)


def gene_list(genes: str | list[str] | None) -> list[str] | None:
    """Read a file of genes for a parameter, so that new readers rerun a job only if they change the list."""
    try:
        return stablegrn.read_gene_list(genes) if isinstance(genes, str) else genes
    except InputError as error:
        stop(error)


def batches(runs: int, size: int) -> list[str]:
    """Name the ranges of replicates that make one job each, such as 0-50."""
    return [f"{first}-{min(first + size, runs)}" for first in range(0, runs, size)]


def one_of(names: Iterable[str]) -> str:
    """A wildcard constraint that matches just these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def needs(memory_mb: int, minutes: int) -> dict[str, Callable[..., int]]:
    """A rule's resources on a cluster. They double on each retry; docs/clusters.md has the measurements."""
    return {
        "mem_mb": lambda wildcards, attempt: memory_mb * 2 ** (attempt - 1),
        "runtime": lambda wildcards, attempt: minutes * 2 ** (attempt - 1),
    }
