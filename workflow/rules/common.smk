# Stop at once on a wrong setting, and name the places that all rules share.

import os
import shlex
import sys

import stablegrn
from stablegrn.errors import InputError
from stablegrn.settings import check_settings, entry_schema
from workflow.entries import Entries, Entry, stamps
from workflow.items import Evidence, Figure, Table
from workflow.jobs import HOME, batches, code, gene_list, needs, one_of, read_yaml, stop

schema = read_yaml("workflow/schemas/config.yaml")
schema["properties"]["datasets"]["additionalProperties"]["properties"].update(entry_schema())
try:
    check_settings(config, schema)
except InputError as error:
    stop(error)

OUT = str(Path(config["results"]).expanduser())
DATA = str(Path(config["data_dir"]).expanduser())
LOGS = f"{OUT}/logs"
FORMAT = f"{OUT}/.format-2"
SEED = config["seed"]
ENTRIES = Entries(
    {name: Entry(name, entry, DATA, SEED) for name, entry in (config["datasets"] or {}).items()}
)
ENV = str(HOME / "envs/stablegrn.yaml")
LIBRARY = Path(stablegrn.__file__).parent
# For the conda environment, through envs/stablegrn.post-deploy.sh and envs/link.py.
os.environ.update(STABLEGRN_LIBRARY=str(LIBRARY), STABLEGRN_PINS=str(HOME / "envs/pins.txt"))

# Snakemake gives the shell its interpreter's path unquoted. If that has a space, find it through PATH.
if shlex.quote(sys.executable) != sys.executable:
    interpreter_folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([interpreter_folder, *os.get_exec_path()]))
