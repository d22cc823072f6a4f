"""Set up the pinned environment in .venv, then run the workflow or the tests in it.

python3 run.py quick [SNAKEMAKE OPTIONS]    the whole workflow with few replicates, offline
python3 run.py test [PYTEST OPTIONS]        the tests
python3 run.py setup                        only the environment
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HOME = Path(__file__).resolve().parent
ENVIRONMENT = HOME / ".venv"
PINS = HOME / "envs" / "pins.txt"
PYTHON = str(ENVIRONMENT / "bin" / "python")
COMMANDS = {
    "quick": ["-m", "snakemake", "--profile", "profiles/quick"],
    "test": ["-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"],
    "setup": ["-c", "print('Ready. To use it: source .venv/bin/activate')"],
}


def set_up() -> None:
    """Install, unless the environment was completed from these very pins, in this very place."""
    stamp = ENVIRONMENT / "installed-from"
    recipe = str(HOME).encode() + PINS.read_bytes() + (HOME / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    print("Installing into .venv; this takes a few minutes, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--requirement", str(PINS), "--editable", str(HOME)]
    if subprocess.run(install).returncode:
        sys.exit("The installation failed; see pip's message above.")
    stamp.write_bytes(recipe)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("stablegrn needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    set_up()
    os.chdir(HOME)
    os.environ["PATH"] = f"{ENVIRONMENT / 'bin'}{os.pathsep}{os.environ['PATH']}"
    os.execv(PYTHON, [PYTHON, *COMMANDS[sys.argv[1]], *sys.argv[2:]])
