"""Fetch a public file, verify it, and only then put it in the data folder."""

import gzip
import hashlib
import logging
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

import requests
from tenacity import (
    RetryCallState,
    Retrying,
    before_sleep_log,
    retry_if_exception,
    stop_after_attempt,
    wait_exponential,
)
from tqdm import tqdm
from urllib3 import Retry
from urllib3.exceptions import HTTPError as TransferError
from urllib3.exceptions import InvalidHeader

from stablegrn.atomic import whole_file
from stablegrn.errors import InputError
from stablegrn.sources.catalogue import Source

log = logging.getLogger(__name__)

LONGEST_PAUSE = 300  # seconds
BAD_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)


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
        wait=_pause,
        before_sleep=before_sleep_log(log, logging.WARNING),
        reraise=True,
    )
    log.info(f"Downloading {source.url}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path, replace=False) as scratch:
            scratch.touch()
            retrying(_download, source, scratch, timeout)
    except (OSError, TransferError, _BadCopy) as error:  # the errors of `requests` are OSErrors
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


def _download(source: Source, scratch: Path, timeout: float) -> None:
    """Fetch what an earlier attempt has left to fetch."""
    have = scratch.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with requests.get(source.url, headers=headers, stream=True, timeout=timeout) as response:
        response.raise_for_status()
        have *= response.status_code == requests.codes.partial_content
        size = response.raw.length_remaining
        shown = {"desc": source.name, "initial": have, "leave": False, "delay": 1, "disable": None}
        with (
            scratch.open("ab" if have else "wb") as file,
            tqdm.wrapattr(file, "write", size and have + size, **shown) as counted,
        ):
            shutil.copyfileobj(response.raw, counted)
    # Some servers give a .gz file this header too, so unpack only what is not yet the file.
    if response.headers.get("Content-Encoding") in ("gzip", "x-gzip") and _fault(source, scratch):
        with (
            suppress(*BAD_GZIP),
            whole_file(scratch) as plain,
            gzip.open(scratch) as packed,
            plain.open("wb") as file,
        ):
            shutil.copyfileobj(packed, file)
    if fault := _fault(source, scratch):
        scratch.write_bytes(b"")
        raise _BadCopy(f"what came {fault}")


def _may_pass(error: BaseException) -> bool:
    """Say whether another attempt could go better. NCBI and GitHub answer 403 when they are busy."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (403, 408, 429)
    return isinstance(error, requests.RequestException | TransferError | _BadCopy)


def _pause(state: RetryCallState) -> float:
    """Wait as long as the server asks, within reason, or else longer each time."""
    response = getattr(state.outcome and state.outcome.exception(), "response", None)
    with suppress(InvalidHeader):
        if response is not None and (asked := Retry().get_retry_after(response.raw)) is not None:
            return min(asked, LONGEST_PAUSE)
    return wait_exponential(min=1, max=30)(state)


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
    except BAD_GZIP as error:
        return f"is not a whole gzip file ({error})"
    return None if re.search(source.opening.encode(), start) else f"does not start as {source.name} should"
