import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from planted import regulators_of, regulons
from project import Project
from regulons import experiment

from stablegrn import compare_groups, fit_static, infer_static, rank_regulators, read_expression
from stablegrn.cli.main import main
from stablegrn.expression.edge_lists import read_edges
from stablegrn.tables import read_table

GENES = ["TF1", "NA", "=SUM(A1)", "<script>x</script>", "1234"]
ENTRY = {
    "file": "my data/table.csv",
    "regulators": "my data/regulators.txt",
    "samples": "my data/sheet.csv",
    "covariates": ["batch"],
    "stability": 4,
    "groups": "kind",
    "survival": {"time": "months", "event": "status"},
    "reference": "my data/known.tsv",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    # The entry's name is also that of a built-in study.
    project = Project(tmp_path_factory.mktemp("entries"), datasets={"hela": ENTRY})
    data = project.folder / "my data"
    data.mkdir()
    rng = np.random.default_rng(0)
    values = rng.normal(size=(90, 5))
    values[:, 2:] += values[:, [0, 0, 1]]
    samples = pd.Index([f"S{index}" for index in range(90)], name="sample")
    pd.DataFrame(values, samples, GENES).T.rename_axis("gene").to_csv(data / "table.csv")
    sheet = {
        "batch": ["a", "b", "c"] * 30,
        "kind": ["x", "y"] * 45,
        "months": rng.exponential(np.exp(-2 * values[:, 0])),
    }
    pd.DataFrame(sheet, samples).assign(status="dead").to_csv(data / "sheet.csv")
    (data / "regulators.txt").write_text("TF1\nNA\nUNMEASURED\n")
    (data / "known.tsv").write_text(f"TF1\t{GENES[2]}\nTF1\t{GENES[3]}\nNA\t1234\nUNMEASURED\t1234\n")
    project.run("dataset_hela")
    return project


def test_an_entry_runs_alone_and_gets_everything(project):
    folder = project.results / "datasets/hela"
    assert {path.name for path in project.results.iterdir()} == {"datasets", "logs", ".format-2"}
    assert read_table(folder / "roc.tsv")["auc"][0] == 1  # the unmeasured regulator's edge is no candidate
    assert read_table(folder / "survival.tsv")["permutation_p"][0] == 0.05
    assert set(read_table(folder / "groups.tsv")["target"]) >= set(GENES[2:])
    page = (folder / "report.html").read_text()
    assert page.count("<img") == 4
    assert r"\u003cscript\u003ex" in page
    assert "<script>x" not in page
    assert (folder / "regulons.gmt").read_text().startswith("NA\tselected targets\t1234\n")
    assert not [path for path in folder.glob("*.tsv") if "\t=SUM" in path.read_text()]


def test_only_one_job_parses_the_table(project):
    logs = [log.parent.name for log in project.results.rglob("*.log") if "Read 90 samples" in log.read_text()]
    assert logs == ["entry_read"]
    assert "Read 90 samples" in (project.results / "datasets/hela/notes.tsv").read_text()


def test_a_fit_in_several_jobs_resumes_and_gives_the_same_tables(tmp_path):
    entry = {"file": "table.csv", "regulators": [f"R{one}" for one in range(10)], "stability": 2}
    project = Project(tmp_path, datasets={"parts": entry | {"jobs": 3}})
    table = regulons(np.random.default_rng(0), factors=1)[0]
    table.T.to_csv(project.folder / "table.csv", index_label="gene")
    edges = "results/datasets/parts/edges.tsv"
    project.run("results/datasets/parts/.parts/2-of-3.pickle", "--notemp")
    printed = project.run(edges)
    assert "3-of-3.log" in printed and "2-of-3.log" not in printed and "entry_plan" not in printed
    whole = fit_static(read_expression(project.folder / "table.csv"), entry["regulators"], stability=2)
    pd.testing.assert_frame_equal(read_edges(project.folder / edges), whole.edges, check_exact=True)
    assert "Fitting 150 targets" in (project.results / "datasets/parts/notes.tsv").read_text()
    assert not list(project.results.rglob("*-of-3.pickle"))
    assert not project.pending(edges)


def test_the_three_ways_in_give_the_same_edges(project, monkeypatch):
    monkeypatch.chdir(project.folder / "my data")
    options = "--regulators regulators.txt --samples sheet.csv --covariates batch --stability 4"
    main(f"static table.csv -o edges.tsv {options}".split())
    batch = pd.read_csv("sheet.csv", index_col="sample")[["batch"]]
    library = infer_static(read_expression("table.csv"), ["TF1", "NA"], covariates=batch, stability=4)
    for path in ["edges.tsv", project.results / "datasets/hela/edges.tsv"]:
        pd.testing.assert_frame_equal(read_edges(path), library, check_exact=True)


def test_the_three_ways_in_give_the_same_further_tables(tmp_path, monkeypatch):
    table, truth, hidden = regulons(np.random.default_rng(0), samples=40, regulators=4, others=30, factors=1)
    sheet = pd.DataFrame({"dose": hidden[:, 0], "silenced": ["R0", "R1, T3", *[""] * 38]}, table.index)
    prior, regulators = pd.DataFrame(sorted(truth), columns=["regulator", "target"]), regulators_of(table)
    entry = {"file": "table.csv", "samples": "sheet.csv", "prior": "prior.csv", "perturbed": "silenced"}
    project = Project(tmp_path, datasets={"mine": entry | {"regulators": "list.txt", "stability": 0}})
    monkeypatch.chdir(project.folder)
    table.rename_axis("sample").to_csv("table.csv")
    sheet.to_csv("sheet.csv")
    prior.to_csv("prior.csv", index=False)
    Path("list.txt").write_text("\n".join(regulators))
    project.run("results/datasets/mine/edges.tsv")
    options = "--regulators list.txt --samples sheet.csv --prior prior.csv --perturbed silenced"
    assert main(f"static table.csv -o e.tsv {options}".split()) == 0
    library = fit_static(
        read_expression("table.csv"), regulators, prior=prior, perturbed=sheet["silenced"], samples=sheet
    )
    assert len(library.tables) == 4 and library.tables["programmes"]["follows"][0].startswith("dose")
    for path in ["e.tsv", "results/datasets/mine/edges.tsv"]:
        pd.testing.assert_frame_equal(read_edges(path), library.edges, check_exact=True)
    for name, expected in library.tables.items():
        for path in [f"e.{name}.tsv", f"results/datasets/mine/{name}.tsv"]:
            written = read_table(path)
            pd.testing.assert_frame_equal(written, expected.reset_index()[list(written)], check_exact=True)


def test_the_three_ways_in_give_the_same_changes(project, monkeypatch):
    monkeypatch.chdir(project.folder / "my data")
    options = "--regulators regulators.txt --samples sheet.csv --covariates batch --groups kind"
    assert main(f"compare table.csv -o changes.tsv --plot changes.svg {options}".split()) == 0
    sheet = pd.read_csv("sheet.csv", index_col="sample")
    library = compare_groups(
        read_expression("table.csv"), sheet["kind"], ["TF1", "NA"], covariates=sheet[["batch"]]
    )
    for path in ["changes.tsv", project.results / "datasets/hela/changes.tsv"]:
        pd.testing.assert_frame_equal(read_table(path), library, check_exact=True)


def test_a_survival_setting_refits_no_network(project):
    pending = project.pending("dataset_hela", "--config", "survival={folds: 4}")
    assert pending == {"entry_survival", "draw", "entry_report"}
    pending = project.pending("dataset_hela", "--config", "datasets={hela: {survival: {genes: [TF1]}}}")
    assert pending == {"entry_survival", "draw", "entry_report"}


def test_a_bad_sheet_stops_an_entry_before_any_fit(project):
    bad = f"datasets={ {'bad': ENTRY | {'survival': {'time': 'months', 'event': 'kind'}}} }"
    printed = project.run("dataset_bad", "--config", bad, "results=other", succeeds=False)
    assert "Error: The column 'kind' has 'x' for S0" in printed
    assert not (project.folder / "other/logs/entry_network").exists()


@pytest.mark.parametrize("name", ["groups.tsv", "edges.tsv"])  # a figure's table, and a rule's own output
def test_an_entry_never_overwrites_its_input(tmp_path, name):
    entry = {"file": "table.csv", "samples": "sheet.tsv", "groups": "kind"}
    project = Project(tmp_path, results=".", datasets={"mine": entry})
    sheet = project.folder / "datasets/mine" / name
    sheet.parent.mkdir(parents=True)
    sheet.write_text("mine")
    (project.folder / "sheet.tsv").symlink_to(sheet)
    (project.folder / "table.csv").touch()
    assert f"datasets/mine/{name} is an input" in project.run("dataset_mine", succeeds=False)
    assert sheet.read_text() == "mine"


def test_a_file_replaced_by_an_older_one_is_noticed(project):
    reference = project.folder / ENTRY["reference"]
    before = reference.stat()
    os.utime(reference, (0, 1000))
    pending = project.pending("dataset_hela")
    os.utime(reference, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert pending == {"entry_roc", "draw", "entry_report"}


def test_three_against_three_gives_the_commands_tables(tmp_path, monkeypatch):
    entry = {"file": "table.csv", "samples": "sheet.csv", "prior": "prior.csv", "contrast": "kind:a:b"}
    project = Project(tmp_path, datasets={"small": entry | {"network": False}})
    monkeypatch.chdir(project.folder)
    table, prior, sheet = experiment(0, changed=1)
    table.rename_axis("sample").to_csv("table.csv")
    sheet.to_csv("sheet.csv")
    prior.to_csv("prior.csv", index=False)
    project.run("dataset_small")
    options = "--samples sheet.csv --prior prior.csv --contrast kind:a:b"
    main(f"regulators table.csv -o r.tsv {options}".split())
    folder = project.results / "datasets/small"
    for own, name in [
        ("r", "regulators"),
        ("r.activities", "activities"),
        ("r.known_targets", "known_targets"),
    ]:
        assert (project.folder / f"{own}.tsv").read_bytes() == (folder / f"{name}.tsv").read_bytes()
    library = rank_regulators(table, prior, sheet, "kind:a:b").regulators
    pd.testing.assert_frame_equal(read_table("r.tsv").drop(columns="note"), library.drop(columns="note"))
    assert "changed at q" in (folder / "report.html").read_text()
