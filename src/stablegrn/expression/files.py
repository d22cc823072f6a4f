"""Opening users' files, which may be compressed, as bytes or as text."""

import gzip
import logging
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from bs4.dammit import UnicodeDammit

from stablegrn.errors import InputError, listed

log = logging.getLogger(__name__)

MAX_BYTES = 2_000_000_000  # uncompressed
BLOCK = 1 << 20


def blocks(path: Path) -> Iterator[bytes]:
    """Yield the file's uncompressed content, a block at a time."""
    too_large = InputError(
        f"{path} is larger than the limit of {MAX_BYTES / 1e9:g} GB, uncompressed. "
        "Keep only the genes and samples that you need."
    )
    try:
        if path.is_fifo() or path.is_char_device():
            raise InputError(f"{path} is a pipe or a device. Save its content as a file first.")
        if path.stat().st_size > MAX_BYTES:
            raise too_large
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            while block := stream.read(BLOCK):
                if stream.tell() > MAX_BYTES:
                    raise too_large
                yield block
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is damaged or cut short ({error}). Fetch or compress it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def first_bytes(path: Path) -> bytes:
    """Return enough of the content to tell its format."""
    start = next(blocks(path), b"").removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        raise InputError(f"{path} is empty. Save or fetch it again.")
    return start


def read_text(path: Path) -> str:
    """Return the text of a file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252."""
    decoded = UnicodeDammit(b"".join(blocks(path)), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if not str(decoded.original_encoding).startswith("utf") and not text.isascii():
        log.warning(
            f"{path} is not UTF-8, and was read as {decoded.original_encoding}. If these words look wrong, "
            f"save it as UTF-8: {listed(w for w in dict.fromkeys(_WORD.findall(text)) if not w.isascii())}."
        )
    return text


_WORD = re.compile(r'(?<![^\s,;"])[^\s,;"]*?[^\x00-\x7f][^\s,;"]*')
