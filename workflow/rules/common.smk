# Small things that the rules of every study use.

import re
from dataclasses import asdict
from functools import partial

from stablegrn.fingerprint import fingerprint


def code(script, *modules):
    """A parameter that changes when the script, or library code that it reaches, changes."""
    return fingerprint(HOME / "scripts" / f"{script}.py", *modules)


def batches(runs, size):
    """Name the ranges of replicates that make one job each, such as 0-50."""
    return [f"{first}-{min(first + size, runs)}" for first in range(0, runs, size)]


def one_of(names):
    """A wildcard constraint that matches just these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def needs(memory_mb, minutes):
    """A rule's resources on a cluster. They double on each retry; docs/clusters.md has the measurements."""
    return dict(
        mem_mb=lambda wildcards, attempt: memory_mb * 2 ** (attempt - 1),
        runtime=lambda wildcards, attempt: minutes * 2 ** (attempt - 1),
    )
