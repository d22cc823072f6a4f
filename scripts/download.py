import logging
from dataclasses import replace

from adapter import open_log

from stablegrn.errors import InputError
from stablegrn.sources.catalogue import Source
from stablegrn.sources.download import fetch

open_log(snakemake)
settings = snakemake.params.download
for fields in snakemake.params.sources:
    source = Source(**fields)
    if settings["mirror"]:
        source = replace(source, url=f"{settings['mirror'].rstrip('/')}/{source.name}")
    try:
        fetch(source, snakemake.params.folder, False, settings["timeout"], settings["attempts"])
    except InputError as error:
        logging.error(error)  # the workflow finds the file absent, and names the study as not run
        break
