"""Run a subcommand, print what the library reports, and turn users' mistakes into messages."""

import logging
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from stablegrn.cli.options import build_parser, with_flags
from stablegrn.errors import InputError


class _Summary(logging.StreamHandler):
    """Prints each line once, and keeps it for the report."""

    def __init__(self, notes: list[str]) -> None:
        super().__init__()
        self.notes = notes

    def format(self, record: logging.LogRecord) -> str:
        return ("Note: " if record.levelno >= logging.WARNING else "") + with_flags(record.getMessage())

    def emit(self, record: logging.LogRecord) -> None:
        if (line := self.format(record)) not in self.notes:
            self.notes.append(line)
            super().emit(record)


def main(arguments: Sequence[str] | None = None) -> int:
    """Return the exit status: 0, 2 for input that cannot be used, 1 for a failure of the machine."""
    options = build_parser().parse_args(arguments)
    options.notes = []
    handler, log = _Summary(options.notes), logging.getLogger("stablegrn")
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        resolve_name(options.work)(options)  # imported only now, so that --help is quick
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), 2)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("Out of memory. Narrow the genes with --regulators or --targets.", 1)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"stablegrn: error: {with_flags(message)}", file=sys.stderr)
    return status
