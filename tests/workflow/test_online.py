"""One whole run against a loopback mirror that has a generated GSE60, and neither HeLa nor DREAM4."""

import re

import numpy as np
import pytest
from conftest import DATA
from generated_gse60 import generate
from mirror import serving
from project import HOME, Project

from stablegrn.sources.download import checksum
from stablegrn.tables import read_table

SOFT, PLANTED, _ = generate(read_table(HOME / "resources/germinal_center_edges.tsv"))
SERIES = "geo/GSE60_family.soft.gz"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    files = {SERIES: SOFT} | {path.name: path.read_bytes() for path in DATA.glob("DLBCL.rda")}
    with serving(files) as server:
        download = {"mirror": server.url, "attempts": 1}
        project = Project(
            tmp_path_factory.mktemp("online"), offline=False, data_dir="data", download=download
        )
        project.printed = project.run(succeeds=False)
        yield project


def test_a_failed_download_is_named_and_the_rest_is_built(run):
    assert "Not run: hela, because a download failed" in run.printed
    assert "put it at data/filt0.9Data.txt" in run.printed
    assert "Error in rule" not in run.printed
    claims = read_table(run.results / "claims.tsv").set_index("name")["verdict"]
    assert claims["named_hubs"] == "not run" != claims["ridge_is_poor"]
    page = (run.results / "report.html").read_text()
    assert page.index("Verdicts</h2>") < page.index("Not run: hela") < page.index("<img")
    assert page.count("<img") == len(list(run.results.rglob("*.png"))) >= 18
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


def test_the_next_run_tries_the_download_again(run):
    assert "download" in run.pending()


def test_the_gse60_branch_recovers_a_planted_network(run, public):
    public("DLBCL.rda")
    assert (run.folder / "data" / SERIES).read_bytes() == SOFT
    assert checksum(run.folder / "data" / SERIES) in (run.results / "report.html").read_text()
    folder = run.results / "lymphoma/gse60"
    for name in ["fang_tableA1", "fang_tableA3", "fang_tableA4", "fang_tableA5"]:
        table = read_table(folder / f"{name}.tsv").query("source == 'ours'").set_index("regulator")
        found = table.loc[PLANTED.index, PLANTED.columns].to_numpy()
        assert np.corrcoef(found.ravel(), PLANTED.to_numpy().ravel())[0, 1] > 0.95
        assert (np.sign(found) == np.sign(PLANTED)).to_numpy()[PLANTED != 0].all()
    assert read_table(folder / "fang_fig5.tsv")["auc"].min() > 0.95
    assert "ATR is absent from GPL174" in (folder / "notes.tsv").read_text()
    assert set(read_table(folder / "fang_figA5.tsv")["group"]) == {"GCB", "ABC"}
    assert read_table(folder / "fang_figA6.tsv")["signature"][0] == "SPIB, BACH2, POU2F2"
    assert not run.pending("results/lymphoma/gse60/fang_fig5.png", "results/lymphoma/gse60/fang_figA6.png")
