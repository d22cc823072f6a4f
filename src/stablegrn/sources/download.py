"""Fetch a public file, verify it, and only then put it in the data folder."""

import gzip
import hashlib
import logging
import re
import zlib
from pathlib import Path

import requests
from tenacity import Retrying, before_sleep_log, retry_if_exception, stop_after_attempt, wait_exponential

from stablegrn.atomic import whole_file
from stablegrn.errors import InputError
from stablegrn.sources.catalogue import Source

log = logging.getLogger(__name__)


class _BadCopy(Exception):
    """What the server sent is not the file."""


def fetch(
    source: Source, data_dir: str | Path, offline: bool, timeout: float = 60, attempts: int = 3
) -> Path:
    """Return the path of a verified copy. A file that is already there is never replaced or deleted."""
    path = Path(data_dir, source.name)
    if path.exists():
        verify(source, path)
        return path
    if offline:
        raise InputError(f"Downloads are off. {source.advice(data_dir)}")
    retrying = Retrying(
        retry=retry_if_exception(_may_pass),
        stop=stop_after_attempt(attempts),
        wait=wait_exponential(min=1, max=30),
        before_sleep=before_sleep_log(log, logging.WARNING),
        reraise=True,
    )
    try:
        retrying(_download, source, path, timeout)
    except (OSError, _BadCopy) as error:  # the errors of `requests` are OSErrors
        raise InputError(f"The download failed ({error}). {source.advice(data_dir)}") from error
    return fetch(source, data_dir, offline=True)


def verify(source: Source, path: Path) -> None:
    """Raise an error if the file is not a good copy."""
    if fault := _fault(source, path):
        raise InputError(f"{path} {fault}. Move it away, or replace it with {source.url}")


def checksum(path: str | Path) -> str:
    """Return the file's SHA-256."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _download(source: Source, path: Path, timeout: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path, replace=False) as scratch:
        with scratch.open("wb") as file, requests.get(source.url, stream=True, timeout=timeout) as response:
            response.raise_for_status()
            file.writelines(response.iter_content(1 << 20))
        if fault := _fault(source, scratch):
            raise _BadCopy(f"what came {fault}")


def _may_pass(error: BaseException) -> bool:
    """Say whether another attempt could go better."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (408, 429)
    return isinstance(error, requests.RequestException | _BadCopy)


def _fault(source: Source, path: Path) -> str | None:
    """Say what is wrong with a copy, if anything."""
    if source.opening is None:
        seen = checksum(path)
        return None if seen == source.sha256 else f"has the checksum {seen}, not {source.sha256}"
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            start = file.read(1 << 16)
            while file.read(1 << 24):  # gzip checks its own checksum at the end
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        return f"is not a whole gzip file ({error})"
    return None if re.search(source.opening.encode(), start) else f"does not start as {source.name} should"
