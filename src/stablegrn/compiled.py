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

from stablegrn.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **options: Any) -> Function:
    """Compile `function` with numba, without the GIL, and cache it on disk.

    Numba notices edits to a kernel's own file only, not to the kernels that it calls. So the cache's
    place depends on all the library code that the kernel's file imports.
    """
    folder = _cache_folder(Path(inspect.getfile(function)))
    writable = os.access(folder, os.W_OK)
    users_choice = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    try:
        dispatcher: Any = numba.njit(cache=writable, nogil=True, error_model="numpy", **options)(function)
    finally:
        numba.config.CACHE_DIR = users_choice  # type: ignore[attr-defined]
    if writable and hasattr(dispatcher, "compile"):  # it is a plain function under NUMBA_DISABLE_JIT
        dispatcher.compile = partial(_compile_in_turn, dispatcher.compile, dispatcher._cache, folder)
    return cast(Function, dispatcher)


def step(function: Function, forceinline: bool = False, **options: Any) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them, and takes their `fastmath`.

    Without numba's runtime it cannot allocate, and so spends no time on counting references to its arrays.
    """
    bare: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(
        Function, numba.njit(error_model="numpy", forceinline=forceinline, **bare, **options)(function)
    )


def inlined(function: Function) -> Function:
    """Compile a small step once, and put its code into each of its callers."""
    return step(function, forceinline=True)


def expanded(function: Function) -> Function:
    """Compile a step as part of its caller's text: for one with few callers, this compiles fastest."""
    return step(function, inline="always")


def _compile_in_turn(compile_or_load: Callable[[Any], Any], saved: Any, folder: Path, signature: Any) -> Any:
    """Of the processes that start together, one compiles, and the others wait and load its work."""
    with global_compiler_lock, ExitStack() as held:
        # Where the file system has no locks, go without: a marker file would outlive a job that is killed.
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(folder / "lock", is_singleton=True, fallback_to_soft=False))
        try:
            return compile_or_load(signature)
        except Exception:  # the saved copy is damaged; or saving failed, and numba has the code in memory
            with suppress(OSError):
                saved.flush()
            return compile_or_load(signature)


@cache
def _cache_folder(source: Path) -> Path:
    """Each version of the code has a folder for each kind of machine, since a cluster may share a home."""
    machine = f"{sys.version} {numba.__version__} {llvmlite.binding.get_host_cpu_name()}"
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("stablegrn")
    folder = Path(root, hashlib.sha256(f"{fingerprint(source)} {machine}".encode()).hexdigest()[:16])
    with suppress(OSError):  # with nowhere to write, each process compiles for itself
        folder.mkdir(parents=True, exist_ok=True)
    return folder
