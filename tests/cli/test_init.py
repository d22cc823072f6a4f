import subprocess
import sys

from stablegrn.cli.main import main


def test_init_makes_a_workflow_that_runs_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "new project"
    assert main(["init", str(folder)]) == 0
    command = [sys.executable, "-m", "snakemake", "--profile", "profiles/quick", "--dry-run"]
    assert "rule lymphoma_printed" in subprocess.check_output(
        command, cwd=folder, text=True, stderr=subprocess.STDOUT
    )
    (folder / "config.yaml").write_text("mine")
    assert main(["init", str(folder)]) == 2
    assert "config.yaml" in capsys.readouterr().err
    assert (folder / "config.yaml").read_text() == "mine"
