"""Where the inputs are, and whether the outputs can be written."""

import os
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

import platformdirs

from stablegrn.errors import InputError
from stablegrn.sources import catalogue


def table_path(name: str, options: Namespace) -> Path:
    """Return the file of that name, or else the SOFT file of that GEO accession."""
    if catalogue.GEO_ACCESSION.fullmatch(name) and not Path(name).is_file():
        return _fetched(catalogue.geo_source(name), options)
    return Path(name)


def list_path(name: str | None, options: Namespace) -> Path | None:
    """Return the file of that name, or else the list of that species' transcription factors."""
    if name is not None and name.lower() in catalogue.FACTOR_LISTS and not Path(name).is_file():
        return _fetched(catalogue.source(catalogue.FACTOR_LISTS[name.lower()]), options)
    return None if name is None else Path(name)


def _fetched(source: catalogue.Source, options: Namespace) -> Path:
    from stablegrn.sources.download import fetch

    folder = (
        options.data_dir
        or os.environ.get("STABLEGRN_DATA")
        or platformdirs.user_cache_path("stablegrn") / "data"
    )
    return fetch(source, folder, options.offline)


def check_outputs(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any fitting, an output that cannot be written or that would replace an input."""
    inputs = [path for path in inputs if path.exists()]
    for index, output in enumerate(outputs):
        if output.exists() and any(output.samefile(path) for path in inputs):
            raise InputError(f"{output} is an input, and would be overwritten. Choose another name.")
        if output.resolve() in [other.resolve() for other in outputs[:index]]:
            raise InputError(f"{output} is named for two outputs. Choose another name for one.")
        if (output.exists() and not output.is_file()) or output.absolute().parent == Path("/dev"):
            raise InputError(f"{output} is a folder or a device. Give the name of a file.")
        if not output.parent.is_dir():
            raise InputError(f"There is no folder {output.parent} for {output.name}. Create it first.")
        if not os.access(output.parent, os.W_OK) or (output.exists() and not os.access(output, os.W_OK)):
            raise InputError(f"{output} is not writable. Choose another place.")
