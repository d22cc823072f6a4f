"""Compile numeric kernels once, and never run a stale copy."""

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **options: Any) -> Function:
    """Compile `function` with numba, without the GIL, and cache it on disk.

    Numba notices edits to a kernel's own file only, not to the kernels that it calls. So the cache's
    place depends on every file in the kernel's folder, and a kernel calls only kernels of that folder.
    """
    folder = _cache_folder(Path(inspect.getfile(function)).parent)
    users_choice = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    try:
        compiler = numba.njit(cache=os.access(folder, os.W_OK), nogil=True, error_model="numpy", **options)
        return cast(Function, compiler(function))
    finally:
        numba.config.CACHE_DIR = users_choice  # type: ignore[attr-defined]


@cache
def _cache_folder(source: Path) -> Path:
    code = b"".join(path.read_bytes() for path in [Path(__file__), *sorted(source.glob("*.py"))])
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("stablegrn")
    folder = Path(root, hashlib.sha256(code).hexdigest()[:16])
    with suppress(OSError):  # with nowhere to write, each process compiles for itself
        folder.mkdir(parents=True, exist_ok=True)
    return folder
