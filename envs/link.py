"""Installed in the conda environment as `stablegrn`: load the library that started this run.

Checkouts that share a `--conda-prefix` share the environment, so the choice must wait until a job starts.
"""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

if Path(os.environ["STABLEGRN_PINS"]).read_bytes() != Path(__file__).with_name("pins.txt").read_bytes():
    raise ImportError(
        f"The environment {sys.prefix} was built from another envs/pins.txt. "
        "Delete it, or give this checkout its own --conda-prefix."
    )
spec = spec_from_file_location(__name__, Path(os.environ["STABLEGRN_LIBRARY"], "__init__.py"))
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
