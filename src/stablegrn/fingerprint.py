"""A checksum of the library code behind a result, so that a saved result can be known to be stale."""

import ast
import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from stablegrn.methods import registry

PACKAGE = Path(__file__).parent
MODULE_NAME = re.compile(r"stablegrn(\.\w+)+")  # in an import or a string


def fingerprint(*roots: str | Path, methods: Iterable[str] = ()) -> str:
    """Digest the library modules that the roots reach. A root is a module's name or a script's path.

    Comments, docstrings and layout do not count. The registry leads to no method: name those that are used.
    They then stand in for the registry, so that another method's record, or a colour, refits nothing.
    """
    used = [registry.method_named(name).address for name in methods]
    waiting = [
        path for root in (*roots, *used) for path in ([root] if isinstance(root, Path) else _files(root))
    ]
    digests: dict[Path, str] = {}
    while waiting:
        path = waiting.pop()
        if path not in digests:
            digests[path], reached = _read(path)
            waiting += reached
    if used:
        digests[Path(registry.__file__)] = " ".join(sorted(set(used)))
    return hashlib.sha256("".join(sorted(digests.values())).encode()).hexdigest()[:16]


@cache
def _read(path: Path) -> tuple[str, list[Path]]:
    """Return the digest of a file's code, and the library files that it names."""
    tree = ast.parse(path.read_bytes())
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names.append(node.value)
    digest = hashlib.sha256(ast.dump(tree).encode()).hexdigest()
    return digest, [file for name in names for file in _files(name)]


@cache
def _files(name: str) -> list[Path]:
    """Return the file that defines a dotted name, if it is in a module of the library."""
    match = MODULE_NAME.match(name)
    parts = match[0].split(".")[1:] if match else []
    stems = [PACKAGE.joinpath(*parts[:depth]) for depth in range(1, len(parts) + 1)]
    files = (file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")))
    return [file for file in files if file.exists()][-1:]
