"""Where the inputs are, and whether the outputs can be written."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from stablegrn.analysis.options import Request
from stablegrn.atomic import refuse_to_overwrite
from stablegrn.errors import InputError
from stablegrn.sources.catalogue import Source

Asked = TypeVar("Asked", bound=Request)


def read_request(kind: type[Asked], options: Namespace) -> Asked:
    """Return the request that the arguments make, with its public files downloaded."""
    folder = options.data_dir or os.environ.get("STABLEGRN_DATA") or user_cache_path("stablegrn") / "data"

    def fetched(source: Source) -> str:
        from stablegrn.sources.download import fetch

        return str(fetch(source, folder, options.offline))

    return kind.of(vars(options)).located(fetched)


def check_outputs(outputs: Sequence[Path], request: Request) -> None:
    """Refuse, before any fitting, an output that cannot be written or that would replace an input."""
    refuse_to_overwrite(outputs, request.files)
    for index, output in enumerate(outputs):
        if output.resolve() in [other.resolve() for other in outputs[:index]]:
            raise InputError(f"{output} is named for two outputs. Choose another name for one.")
        if (output.exists() and not output.is_file()) or output.absolute().parent == Path("/dev"):
            raise InputError(f"{output} is a folder or a device. Give the name of a file.")
        if not output.parent.is_dir():
            raise InputError(f"There is no folder {output.parent} for {output.name}. Create it first.")
        if not os.access(output.parent, os.W_OK) or (output.exists() and not os.access(output, os.W_OK)):
            raise InputError(f"{output} is not writable. Choose another place.")
