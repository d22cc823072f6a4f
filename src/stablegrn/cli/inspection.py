"""`stablegrn inspect`."""

from argparse import Namespace

from stablegrn.analysis.inspection import inspect_tables
from stablegrn.analysis.request import Reading
from stablegrn.cli.options import with_flags
from stablegrn.cli.paths import read_request


def inspect(options: Namespace) -> None:
    print(with_flags("\n\n".join(map(str, inspect_tables(read_request(Reading, options))))))
