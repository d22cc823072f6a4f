# Which data sets are at hand, and what to say about the others.

import shutil

ATTEMPTS = f"{OUT}/.attempts"
SOURCES = {}  # data set -> the public files that it needs
NOT_RUN = {}  # data set -> why

if workflow.is_main_process:  # a download that failed is tried again by the next run
    shutil.rmtree(ATTEMPTS, ignore_errors=True)


def absent(dataset):
    return [source for source in SOURCES.get(dataset, []) if not Path(DATA, source.name).exists()]


def at_hand(dataset):
    """Say whether a data set's files are there, once any download has been tried."""
    if absent(dataset) and not config["offline"]:
        checkpoints.download.get(dataset=dataset)
    if absent(dataset) and dataset not in NOT_RUN:
        why = "its data is absent" if config["offline"] else f"a download failed (see {LOGS}/download)"
        advice = [f"  {source.advice(DATA)}" for source in absent(dataset)]
        NOT_RUN[dataset] = "\n".join([f"Not run: {dataset}, because {why}.", *advice])
        logger.warning(NOT_RUN[dataset])
    return not absent(dataset)


def public_files(dataset):
    """A data set's files. They are only ever inputs, so that Snakemake cannot delete a user's copy."""
    if not at_hand(dataset):
        stop(f"The target cannot be made without the data of {dataset}.")
    return [str(Path(DATA, source.name)) for source in SOURCES[dataset]]


def not_run_messages():
    return [NOT_RUN[dataset] for dataset in SOURCES if not at_hand(dataset)]


def say_what_was_not_run():
    for message in NOT_RUN.values():
        logger.warning(message)
    if NOT_RUN and not config["offline"]:
        stop("Everything else was built.")
