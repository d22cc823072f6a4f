"""Compile numeric kernels once, and never run a stale copy."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import platformdirs
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **options: Any) -> Function:
    """Compile `function` with numba, without the GIL, and cache it on disk.

    Numba notices edits to a kernel's own file only, not to the kernels that it calls. So the cache's
    place depends on every file in the kernel's folder, and a kernel calls only kernels of that folder.
    """
    folder = _cache_folder(Path(inspect.getfile(function)).parent)
    writable = os.access(folder, os.W_OK)
    users_choice = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    try:
        dispatcher: Any = numba.njit(cache=writable, nogil=True, error_model="numpy", **options)(function)
    finally:
        numba.config.CACHE_DIR = users_choice  # type: ignore[attr-defined]
    if writable and hasattr(dispatcher, "compile"):  # it is a plain function under NUMBA_DISABLE_JIT
        dispatcher.compile = partial(_compile_in_turn, dispatcher.compile, folder)
    return cast(Function, dispatcher)


def _compile_in_turn(compile_or_load: Callable[[Any], Any], folder: Path, signature: Any) -> Any:
    """Of the processes that start together, one compiles, and the others wait and load its work."""
    with global_compiler_lock, ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # some shared file systems have no locks
            held.enter_context(FileLock(folder / "lock", is_singleton=True))
        try:
            return compile_or_load(signature)
        except OSError:  # saving failed, as on a full disk; numba has the compiled code in memory
            return compile_or_load(signature)


@cache
def _cache_folder(source: Path) -> Path:
    """Each version of the code has a folder for each kind of machine, since a cluster may share a home."""
    code = b"".join(path.read_bytes() for path in [Path(__file__), *sorted(source.glob("*.py"))])
    machine = f"{sys.version} {numba.__version__} {llvmlite.binding.get_host_cpu_name()}"
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("stablegrn")
    folder = Path(root, hashlib.sha256(code + machine.encode()).hexdigest()[:16])
    with suppress(OSError):  # with nowhere to write, each process compiles for itself
        folder.mkdir(parents=True, exist_ok=True)
    return folder
