"""The error that a user can put right, and the counts and lists in messages."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the file, gene or sample, and the cure."""


def listed(names: Iterable[object], most: int = 8) -> str:
    """Return 'A, B, C', or 'A, B and 40 more'."""
    texts = [str(name)[:80] for name in names]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def counted(count: int, noun: str) -> str:
    """Return '1 gene' or '2,000 genes'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
