"""Copy the Snakemake workflow into a folder of the user's."""

import shutil
from pathlib import Path

from stablegrn.errors import InputError

PARTS = ["Snakefile", "config.yaml", "envs", "profiles", "scripts", "workflow"]
FACTS = "resources/*.tsv"


def init_workflow(folder: Path) -> None:
    """Copy the workflow from the wheel, or from the checkout of an editable install. Overwrite nothing."""
    package = Path(__file__).parent
    home = package / "_workflow" if (package / "_workflow").is_dir() else package.parents[1]
    parts = [*PARTS, *(str(path.relative_to(home)) for path in home.glob(FACTS))]
    if taken := [part for part in parts if (folder / part).exists()]:
        raise InputError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
    for part in parts:
        for path in [home / part, *(home / part).rglob("*")]:
            if path.is_file() and "__pycache__" not in path.parts:
                copy = folder / path.relative_to(home)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
