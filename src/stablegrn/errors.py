"""The error that a user can put right, and the lists of names in its messages."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the file, gene or sample, and the cure."""


def listed(names: Iterable[object], most: int = 8) -> str:
    """Return 'A, B, C', or 'A, B and 40 more'."""
    texts = [str(name)[:80] for name in names]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")
