# Stop at once on a wrong setting, and name the places that all rules share.

import os
import shlex
import sys

import yaml

import stablegrn
from stablegrn.errors import InputError
from stablegrn.settings import check_settings, entry_schema

HOME = Path(workflow.basedir)


def read_yaml(path):
    return yaml.safe_load((HOME / path).read_text(encoding="utf-8"))


def stop(message):
    """End the run with a message and no traceback."""
    logger.error(message)
    sys.exit(1)


schema = read_yaml("workflow/schemas/config.yaml")
schema["properties"]["datasets"]["additionalProperties"]["properties"].update(entry_schema())
try:
    check_settings(config, schema)
except InputError as error:
    stop(str(error))

OUT = str(Path(config["results"]).expanduser())
DATA = str(Path(config["data_dir"]).expanduser())
LOGS = f"{OUT}/logs"
SEED = config["seed"]
ENV = str(HOME / "envs/stablegrn.yaml")
LIBRARY = Path(stablegrn.__file__).parent
# For envs/stablegrn.post-deploy.sh.
os.environ.update(STABLEGRN_LIBRARY=str(LIBRARY), STABLEGRN_PINS=str(HOME / "envs/pins.txt"))

# Snakemake gives the shell its interpreter's path unquoted. If that has a space, find it through PATH.
if shlex.quote(sys.executable) != sys.executable:
    interpreter_folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([interpreter_folder, *os.get_exec_path()]))
