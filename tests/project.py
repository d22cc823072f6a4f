"""Run the workflow, on very small grids, in a scratch folder."""

import multiprocessing
import os
import re
import sys
import tempfile
from pathlib import Path

import yaml

HOME = Path(__file__).parents[1]
TINY = {
    "offline": True,
    "noise": {"runs": 4, "samples": [100], "levels": [1], "scaling_samples": [100], "scaling_targets": [5]},
    "survival": {"permutations": 19},
    "scale_free": {"runs": 4, "genes": [6], "times": [20], "both_directions": False},
    "hela": {"runs": 3, "snr": [4], "panel_size": 10, "panels": 0},
    "beyond": {
        "noise_runs": 3,
        "calibration_runs": 3,
        "scenario_runs": 1,
        "subtilis": False,
        "networks": 1,
        "runs": 3,
        "batch_size": 3,
    },
}

# Importing Snakemake takes longer than most runs here, so each run is forked from a process that has done it.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["snakemake.cli", "pytest", "project"])


def snakemake(arguments, environment, printed):
    from snakemake.cli import main

    os.setsid()
    os.chdir(HOME)
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    with printed.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    main(arguments)


class Project:
    def __init__(self, parent, **settings):
        self.folder = parent / "my project"
        self.folder.mkdir()
        self.results = self.folder / "results"
        self.configure(**settings)

    def configure(self, **settings):
        """Write a config.yaml of the tiny grids with these changes."""
        merged = {
            key: TINY.get(key, {}) | value if isinstance(value, dict) else value
            for key, value in settings.items()
        }
        (self.folder / "config.yaml").write_text(yaml.safe_dump(TINY | merged))

    def start(self, *arguments, cores=2, printed=Path(os.devnull), **environment):
        arguments = ["--directory", str(self.folder), "--cores", str(cores), *arguments]
        process = FORKS.Process(target=snakemake, args=(arguments, os.environ | environment, printed))
        process.start()
        return process

    def run(self, *arguments, succeeds=True, **options):
        with tempfile.NamedTemporaryFile("r") as file:
            process = self.start(*arguments, printed=Path(file.name), **options)
            process.join()
            printed = file.read()
        assert (process.exitcode == 0) == succeeds, printed[-5000:]
        return printed

    def pending(self, *arguments, **options):
        """Return the rules that would run, apart from the targets themselves."""
        printed = self.run("--dry-run", *arguments, **options)
        return set(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", printed, re.MULTILINE)) - {
            "all",
            *arguments,
        }

    def tables(self):
        """Return the bytes of every table but the batches and the run times."""
        paths = [
            path
            for path in self.results.rglob("*.tsv")
            if not re.search("batches|run_times|.part-", str(path))
        ]
        return {str(path.relative_to(self.results)): path.read_bytes() for path in paths}
