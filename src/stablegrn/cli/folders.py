"""`stablegrn example` and `stablegrn init`."""

import logging
from argparse import Namespace

log = logging.getLogger(__name__)


def example(options: Namespace) -> None:
    from stablegrn.sources.example import write_example

    names = write_example(options.folder)
    log.info(f"Wrote generated data, not measurements, to {options.folder}: {', '.join(names)}.")


def init(options: Namespace) -> None:
    from stablegrn.deploy import init_workflow

    init_workflow(options.folder)
    log.info(f"Copied the workflow to {options.folder}. Edit config.yaml there, and run snakemake.")
