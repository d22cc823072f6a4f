"""A checksum of the library code behind a result, so that a saved result can be known to be stale."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
# An import, or a string such as the registry's "stablegrn.methods.ols:fit_ols".
MODULE_NAME = re.compile(r"stablegrn(\.\w+)+")


def fingerprint(*roots: str | Path) -> str:
    """Digest the library modules that the roots reach. A root is a module's name or a script's path.

    Comments, docstrings and layout do not count.
    """
    waiting = [path for root in roots for path in ([root] if isinstance(root, Path) else _files(root))]
    digests: dict[Path, str] = {}
    while waiting:
        path = waiting.pop()
        if path not in digests:
            digests[path], reached = _read(path)
            waiting += reached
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
    """Return the files that importing a dotted name runs, but for the package's own lazy `__init__`."""
    match = MODULE_NAME.match(name)
    parts = match[0].split(".")[1:] if match else []
    stems = [PACKAGE.joinpath(*parts[:depth]) for depth in range(1, len(parts) + 1)]
    return [
        file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")) if file.exists()
    ]
