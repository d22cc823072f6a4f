"""Run the workflow, on very small grids, in a scratch folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

HOME = Path(__file__).parents[1]
TINY = {
    "offline": True,
    "noise": {"runs": 4, "samples": [100], "levels": [1], "scaling_samples": [100], "scaling_targets": [5]},
    "survival": {"permutations": 19},
    "scale_free": {"runs": 4, "genes": [6], "times": [20], "both_directions": False},
    "hela": {"runs": 3, "snr": [4], "panel_size": 10, "panels": 0},
    "beyond": {"noise_runs": 3, "calibration_runs": 3, "networks": 1, "runs": 3, "batch_size": 3},
}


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

    def start(self, *arguments, cores=2, **environment):
        command = [
            sys.executable,
            "-m",
            "snakemake",
            "--directory",
            self.folder,
            "--cores",
            str(cores),
            *arguments,
        ]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(
            command, cwd=HOME, env=os.environ | environment, start_new_session=True, **output
        )

    def run(self, *arguments, succeeds=True, **options):
        process = self.start(*arguments, **options)
        printed = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, printed[-5000:]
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
