"""What every script needs from its job: a log, its batch of replicates, and its data."""

import atexit
import gc
import json
import logging
import pickle
import resource
import sys
import time
from pathlib import Path
from types import TracebackType
from typing import Any

from stablegrn.errors import InputError

# Collecting garbage among the imports, and again at exit, would take a quarter of a short job's time.
gc.disable()


def open_log(job: Any) -> None:
    """Send all messages to the job's log, a user's mistake as one line, and record what the job used."""
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    sys.stderr = Path(job.log[0]).open("w", buffering=1, encoding="utf-8")  # noqa: SIM115
    logging.basicConfig(format="%(message)s", force=True)
    logging.getLogger("stablegrn").setLevel(logging.INFO)
    sys.excepthook = _show_error
    atexit.register(_record_usage, job, time.monotonic())


def keep_notes() -> list[str]:
    """Return a list that gathers what the library reports from now on."""
    from stablegrn.settings import in_entry

    notes: list[str] = []
    handler = logging.Handler()
    handler.emit = lambda record: notes.append(in_entry(record.getMessage()))
    logging.getLogger("stablegrn").addHandler(handler)
    return notes


def batch(job: Any) -> range:
    return range(*map(int, job.wildcards.batch.split("-")))


def verify_public(job: Any) -> None:
    """Refuse a public file that is not what it should be."""
    from stablegrn.sources.catalogue import Source
    from stablegrn.sources.download import verify

    for name, source in job.params.expected.items():
        verify(Source(**source), Path(job.input[name]))


def item_rows(job: Any) -> Any:
    """Return the rows that a figure or a table is made from."""
    from stablegrn.tables import read_table

    table = read_table(job.input.source)
    for column, values in job.params.recipe["rows"].items():
        table = table[table[column].isin(values)]
    return table


def save(value: Any, path: str) -> None:
    """Hand an object to a later job."""
    from stablegrn.atomic import whole_file

    with whole_file(path) as scratch, scratch.open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def load(path: str) -> Any:
    with Path(path).open("rb") as file:
        return pickle.load(file)


def parsed_request(job: Any, kind: type, notes: list[str] | None = None) -> Any:
    """Return an entry's request with its files already read. The notes from reading are added to `notes`."""
    cached, noted = load(job.input.parsed)
    request = kind(**job.params.request)
    vars(request).update(cached)
    if notes is not None:
        notes += noted
    return request


def _show_error(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    if isinstance(error, InputError):
        from stablegrn.settings import in_entry

        print(f"Error: {in_entry(str(error))}", file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, traceback)


def _record_usage(job: Any, start: float) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    times = {"seconds": time.monotonic() - start, "processor_seconds": time.process_time()}
    usage = {"rule": job.rule, **times, "memory_mb": peak}
    Path(job.log[0]).with_suffix(".json").write_text(json.dumps(usage), encoding="utf-8")
