import os
import shutil
import subprocess
import sys
from pathlib import Path


def test_checkouts_that_share_an_environment_each_run_their_own_library(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "envs/link.py", tmp_path / "stablegrn.py")
    (tmp_path / "pins.txt").write_text("numpy==2")

    def run(name, pins):
        (library := tmp_path / name).mkdir()
        for file, text in {"__init__.py": "", "own.py": f"print({name!r})", "pins.txt": pins}.items():
            (library / file).write_text(text)
        told = {"STABLEGRN_LIBRARY": str(library), "STABLEGRN_PINS": str(library / "pins.txt")}
        command = [sys.executable, "-c", "import stablegrn.own"]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | told, capture_output=True, text=True)

    assert [run(name, "numpy==2").stdout for name in ("first", "second")] == ["first\n", "second\n"]
    assert "built from another envs/pins.txt" in run("third", "numpy==3").stderr
