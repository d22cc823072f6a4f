"""What a run was made with: versions, data and time."""

import json
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from stablegrn.sources.download import checksum

PACKAGES = [
    "stablegrn",
    "numpy",
    "scipy",
    "numba",
    "scikit-learn",
    "pandas",
    "GEOparse",
    "matplotlib",
    "lifelines",
]


def versions(**others: str) -> pd.DataFrame:
    found = {"python": platform.python_version(), **others, **{name: version(name) for name in PACKAGES}}
    return pd.DataFrame({"package": found.keys(), "version": found.values()})


def checksums(paths: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame([(path, checksum(path)) for path in paths], columns=["file", "sha256"])


def usage(logs: Path) -> pd.DataFrame:
    """Total the records that jobs leave beside their logs."""
    records = [json.loads(path.read_bytes()) for path in logs.glob("*/**/*.json")]
    jobs = pd.DataFrame(records, columns=["rule", "seconds", "processor_seconds", "memory_mb"])
    totals = jobs.groupby("rule").agg(
        jobs=("seconds", "size"),
        total_seconds=("seconds", "sum"),
        processor_seconds=("processor_seconds", "sum"),
        longest_seconds=("seconds", "max"),
        peak_memory_mb=("memory_mb", "max"),
    )
    return totals.sort_values("total_seconds", ascending=False).reset_index()
