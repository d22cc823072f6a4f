import subprocess
import sys
from pathlib import Path

import networkx
import pandas as pd
import pytest

from stablegrn import fit_dynamic, infer_dynamic, infer_static, read_expression
from stablegrn.cli.main import main
from stablegrn.cli.options import with_flags
from stablegrn.expression.edge_lists import read_edges
from stablegrn.expression.genes import read_gene_list
from stablegrn.expression.read import read_time_series
from stablegrn.settings import in_entry
from stablegrn.tables import read_table

STATIC = "static expression.tsv --regulators regulators.txt"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that holds the example."""
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()

    assert "generated" in run("example .").err
    return run


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def auroc(output):
    return float(output.out.splitlines()[1].split("\t")[1])


def test_static_gives_the_librarys_edges_and_every_output(run):
    outputs = "-o edges.tsv --plot network.png --graphml network.graphml --xlsx edges.xlsx"
    summary = run(f"{STATIC} --samples samples.tsv --covariates batch --stability 3 --seed 4 {outputs}").err
    for part in ("genes are in rows", "Read 120 samples of 25 genes", "with bayes", "Selected"):
        assert part in summary
    batch = pd.read_csv("samples.tsv", sep="\t", index_col=0)[["batch"]]
    table, regulators = read_expression("expression.tsv"), read_gene_list("regulators.txt")
    edges = infer_static(table, regulators, covariates=batch, stability=3, seed=4)
    pd.testing.assert_frame_equal(read_edges("edges.tsv"), edges, check_exact=True)
    assert Path("network.png").read_bytes().startswith(b"\x89PNG")
    assert len(networkx.read_graphml("network.graphml").edges) == edges["selected"].sum()
    assert len(pd.read_excel("edges.xlsx")) == edges["selected"].sum()
    assert auroc(run("score edges.tsv reference.tsv")) > 0.95


def test_dynamic_gives_the_librarys_edges(run):
    assert (
        "3 time series with 57 steps"
        in run("dynamic time_series.tsv -o edges.tsv --report a.html --profiles a.png").err
    )
    assert Path("a.html").read_text().count("<img") == 2
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    edges = infer_dynamic(read_time_series("time_series.tsv"))
    pd.testing.assert_frame_equal(read_edges("edges.tsv"), edges, check_exact=True)
    assert auroc(run("score edges.tsv reference.tsv")) > 0.9


def test_a_sheet_gives_uneven_times_steady_states_and_perturbed_genes(run):
    first, second, third = read_time_series("time_series.tsv")
    tables = [first.iloc[[0, 1, 2, 4, 8, 16]], second.iloc[:12], third.iloc[:4].set_axis([float("nan")] * 4)]
    labels = [[""] * 6, [""] * 12, ["TF1", "TF2", "", ""]]
    table = pd.concat(tables)
    names = pd.Index([f"lib{number:02}" for number in range(len(table))], name="sample")
    table.set_axis(names).to_csv("table.csv")
    sheet = {
        "time": table.index,
        "series": [*"a" * 6, *"b" * 12, *[""] * 4],
        "gene": [*[""] * 18, *labels[2]],
    }
    pd.DataFrame(sheet, names).to_csv("sheet.csv")
    summary = run("dynamic table.csv --samples sheet.csv --perturbed gene -o edges.tsv").err
    assert "4 steady states" in summary and "2 genes perturbed" in summary
    result = fit_dynamic(tables, perturbed=labels)
    pd.testing.assert_frame_equal(read_edges("edges.tsv"), result.edges, check_exact=True)
    pd.testing.assert_frame_equal(read_table("edges.targets.tsv"), result.tables["targets"], check_exact=True)


def test_a_methods_own_options_and_diagnostics_pass_through(run):
    table, regulators = read_expression("expression.tsv"), read_gene_list("regulators.txt")
    for common in regulators[:2]:
        run(f'{STATIC} --method awte --method-options {{"common":"{common}"}} -o {common}.tsv')
        edges = infer_static(table, regulators, method="awte", method_options={"common": common})
        pd.testing.assert_frame_equal(read_edges(f"{common}.tsv"), edges, check_exact=True)
        assert common in edges.attrs["diagnostics"].values()


def test_each_front_end_spells_an_option_its_own_way():
    message = "Use `genes_in='rows'` or `sheet`, for the gene `A`."
    assert with_flags(message) == "Use --genes-in rows or --sheet, for the gene `A`."
    assert in_entry(message) == "Use `genes_in: rows` or `sheet`, for the gene `A`."


def test_series_in_separate_files(run):
    for number, series in enumerate(read_time_series("time_series.tsv")):
        series.to_csv(f"{number}.csv")
    options = "--method ols -o -"
    assert run(f"dynamic 0.csv 1.csv 2.csv {options}").out == run(f"dynamic time_series.tsv {options}").out


def test_an_accession_and_a_species_are_enough(run, public):
    folder = public("geo/GDS507.soft.gz").parents[1]
    Path("targets.txt").write_text("CA9\nVEGFA\nPRPF8\nCAPNS1\n")
    options = ["--regulators", "human", "--targets", "targets.txt", "--method", "ridge", "-o", "edges.tsv"]
    assert main(["static", "GDS507", *options, "--offline", "--data-dir", str(folder)]) == 0
    assert set(read_edges("edges.tsv")["regulator"]) <= set(read_gene_list(public("lambert2018.txt")))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("static absent.tsv -o edges.tsv", "Cannot read absent.tsv"),
        ("static GDS507 --offline --data-dir data -o edges.tsv", "GDS507.soft.gz and put it at data"),
        (f"{STATIC} -o ./expression.tsv", "is an input"),
        (f"{STATIC} -o edges.tsv --graphml regulators.txt", "is an input"),
        (f"{STATIC} -o a --graphml a", "two outputs"),
        (f"{STATIC} -o .", "is a folder"),
        (f"{STATIC} -o absent/edges.tsv", "no folder absent"),
        (f"{STATIC} -o edges.xlsx", "--xlsx"),
        (f"{STATIC} -o edges.tsv --plot network.doc", "must end in"),
        (f"{STATIC} -o edges.tsv --covariates batch", "Give one with --samples"),
        (f"{STATIC} -o edges.tsv --samples reference.tsv", "has no row for 120"),
        (f"{STATIC} -o edges.tsv --genes-in columns", "None of the regulators"),
        (f'{STATIC} -o edges.tsv --method ols --method-options {{"common":1}}', "has no option 'common'"),
        ("regulators expression.tsv -o a.tsv", "Give a --prior"),
        ("dynamic expression.tsv -o edges.tsv", "Cannot read times"),
        ("dynamic time_series.tsv time_series.tsv -o edges.tsv", "given twice"),
        ("score regulators.txt reference.tsv", "needs the columns"),
        ("example samples.tsv", "is a file"),
    ],
)
def test_a_mistake_gives_a_message_and_touches_no_file(run, command, message):
    before = contents()
    assert message in run(command, status=2).err
    assert contents() == before


def test_a_table_beside_the_output_never_replaces_an_input(run):
    Path("regulators.txt").rename("edges.targets.tsv")
    assert (
        "is an input" in run("static expression.tsv --targets edges.targets.tsv -o edges.tsv", status=2).err
    )


def test_a_link_to_an_input_is_not_overwritten(run):
    Path("link.tsv").symlink_to("expression.tsv")
    assert "is an input" in run("static link.tsv -o expression.tsv", status=2).err


def test_the_example_never_replaces_a_users_file(run):
    run("example .")
    Path("samples.tsv").write_text("mine")
    assert "would be overwritten" in run("example .", status=2).err
    assert Path("samples.tsv").read_text() == "mine"


def test_help_loads_no_numerical_library():
    code = "from stablegrn.cli.main import main; main(['dynamic', '--help'])"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", code], capture_output=True, text=True, check=True
    )
    assert "--even-steps" in done.stdout and "numpy" not in done.stderr
