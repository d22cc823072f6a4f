"""Files that appear whole or not at all, and never in the place of an input."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stablegrn.errors import InputError


def refuse_to_overwrite(outputs: Iterable[str | Path], inputs: Iterable[str | Path]) -> None:
    """Raise an error if an output is one of the inputs, under any name."""
    present = [path for path in map(Path, inputs) if path.exists()]
    for output in map(Path, outputs):
        if output.exists() and any(map(output.samefile, present)):
            raise InputError(f"{output} is an input, and would be overwritten. Choose another name.")


@contextmanager
def whole_file(path: str | Path, replace: bool = True) -> Iterator[Path]:
    """Yield a scratch path with the same ending, and move it to `path` if the block succeeds.

    A symbolic link stays, and its target is written. A file that is replaced keeps its permissions.
    Without `replace`, a file that has appeared at `path` in the meantime is kept instead.
    """
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".part-{uuid.uuid4().hex[:8]}-{Path(path).name}")
    try:
        yield scratch
        if replace or not target.exists():
            with suppress(OSError):  # there may be no such file, or no permissions on its file system
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except OSError as error:
        if error.errno and (error.filename is None or str(error.filename) == str(scratch)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()
