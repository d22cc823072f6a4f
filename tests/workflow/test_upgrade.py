"""What a user kept from 0.1.0, which wrote these results from made-up data."""

import shutil
from pathlib import Path

import pandas as pd
from project import Project

from stablegrn.cli.main import main
from stablegrn.tables import PAIR, read_table

OLD = Path(__file__).with_name("made_by_0.1.0")
ENTRY = "results/datasets/mine"


def test_an_old_edge_table_scores_as_it_did(capsys):
    assert main(["score", str(OLD / ENTRY / "edges.tsv"), str(OLD / "data/known.tsv")]) == 0
    assert "AUROC\t0.75\t0.5\nAUPR\t0.85\t0.4\n" in capsys.readouterr().out


def test_an_old_config_runs_and_no_old_table_is_mixed_with_new_ones(tmp_path):
    project = Project(tmp_path)
    shutil.copytree(OLD, project.folder, dirs_exist_ok=True)
    old = list(project.results.rglob("*.*"))
    for path in old:
        path.touch()  # newer than the data, and with no record of Snakemake's: they look current
    dates = {path: path.stat().st_mtime_ns for path in old}
    project.run("dataset_mine", "rajapakse_table1")
    kept = [path.name for path in old if path.stat().st_mtime_ns == dates[path]]
    assert kept == ["group_edges.tsv"]  # no rule reads or writes it
    before, after = (read_table(folder / ENTRY / "edges.tsv") for folder in (OLD, project.folder))
    assert list(after)[: before.shape[1]] == list(before)
    before, after = (edges[edges["selected"]].set_index(PAIR).sort_index() for edges in (before, after))
    pd.testing.assert_series_equal(after["coefficient"], before["coefficient"], atol=0.2)
    assert "<img" in (project.folder / ENTRY / "report.html").read_text()

    (project.results / ".format-2").touch()  # as --forceall does
    assert not project.pending("dataset_mine")
