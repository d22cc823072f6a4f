import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from project import HOME, Project

from stablegrn.errors import InputError
from stablegrn.settings import check_settings, entry_schema

SCHEMA = yaml.safe_load((HOME / "workflow/schemas/config.yaml").read_text())
SCHEMA["properties"]["datasets"]["additionalProperties"]["properties"].update(entry_schema())


def test_the_run_stops_and_names_every_fault(tmp_path):
    project = Project(
        tmp_path, noise={"runns": 5}, hela={"snr": [0]}, datasets={"mine": {"file": "x", "method": "laso"}}
    )
    printed = project.run(succeeds=False)
    assert all(
        name in printed for name in ["noise: ", "'runns'", "hela.snr.0: ", "datasets.mine.method: 'laso'"]
    )
    assert "Traceback" not in printed
    assert not project.results.exists()


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"ofline": True}, "ofline"),
        ({"offline": "maybe"}, "offline"),
        ({"scale_free": {"genes": []}}, "scale_free.genes"),
        ({"lymphoma": {"aliases": {"IRF9": ["x"]}}}, "IRF9"),
        ({"datasets": {"a/b": {"file": "x"}}}, "a/b"),
        ({"datasets": {"d": {"regulators": "human"}}}, "datasets.d: .*either file or geo"),
        ({"datasets": {"d": {"file": "x", "geo": "GSE1"}}}, "datasets.d: .*either file or geo"),
        ({"datasets": {"d": {"file": "x", "time_series": True, "groups": "g"}}}, "datasets.d: .*time series"),
        ({"datasets": {"d": {"file": "x", "survival": {"time": "t"}}}}, "datasets.d.survival: 'event'"),
    ],
)
def test_faults_are_named(settings, name):
    with pytest.raises(InputError, match=name):
        check_settings(settings, SCHEMA)


def test_text_from_the_command_line_is_read_by_the_schema():
    settings = {"offline": "true", "results": "true", "noise": {"runs": "5", "levels": ["0.5"]}}
    check_settings(settings, SCHEMA)
    assert settings == {"offline": True, "results": "true", "noise": {"runs": 5, "levels": [0.5]}}


def test_an_offline_run_names_what_it_skips_and_a_file_put_in_place_is_picked_up(tmp_path):
    project = Project(tmp_path, data_dir="data")
    printed = project.run("--dry-run")
    assert "Not run: hela" in printed
    assert "filt0.9Data.txt and put it at data/filt0.9Data.txt" in printed
    assert "rule hela_panel" not in printed
    assert "cannot be made" in project.run("results/hela/panel.tsv", succeeds=False)

    (project.folder / "data").mkdir()
    names = ["filt0.9Data.txt", "witfildCommG50.txt", "CellCycleGeneList_1134.txt"]
    for name in names:
        (project.folder / "data" / name).write_text("my own")
    assert "hela_panel" in project.pending()
    assert "has the checksum" in project.run("results/hela/panel.tsv", succeeds=False)
    assert [(project.folder / "data" / name).read_text() for name in names] == ["my own"] * 3


def test_the_interpreter_may_be_in_a_folder_with_spaces(tmp_path):
    (tmp_path / "my environment").symlink_to(sys.prefix)
    python = tmp_path / "my environment" / Path(sys.executable).relative_to(sys.prefix)
    project = Project(tmp_path)
    command = [python, "-m", "snakemake", "rajapakse_table1", "--cores", "1", "--directory", project.folder]
    subprocess.run(command, cwd=HOME, check=True)
    assert "scale_free/rajapakse_table1.tsv" in project.tables()
