"""Files that appear whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_file(path: str | Path, replace: bool = True) -> Iterator[Path]:
    """Yield a scratch path with the same ending, and move it to `path` if the block succeeds.

    Without `replace`, a file that has appeared at `path` in the meantime is kept instead.
    """
    path = Path(path)
    scratch = path.with_name(f".part-{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield scratch
        if replace or not path.exists():
            scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
