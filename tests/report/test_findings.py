import base64
import json
import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from stablegrn.expression.dataset import Dataset
from stablegrn.report.findings import Findings, write_report

MARKUP = "</script><img src=x onerror=alert(1)>"


def findings(genes, samples, pairs):
    rng = np.random.default_rng(0)
    values = pd.DataFrame(rng.normal(size=(samples, len(genes))), columns=genes)
    edges = pd.DataFrame({"regulator": rng.choice(genes[:1500], pairs), "target": rng.choice(genes, pairs)})
    edges[["coefficient", "score", "q_value", "probability"]] = rng.normal(size=(pairs, 4))
    edges["selected"] = edges["regulator"] == genes[0]
    sheet = pd.DataFrame({"sample": [f"{MARKUP}{number}" for number in range(samples)]})
    tables = {"edges": edges, "programme_values": values.iloc[:, :60].rename_axis("sample")}
    return Findings(MARKUP, [MARKUP], Dataset(values, sheet), tables)


def data_of(path):
    return json.loads(BeautifulSoup(path.read_text(), "html.parser").find(id="data").string)


def test_a_whole_genome_fits_and_every_regulator_keeps_its_best(tmp_path):
    found = findings([f"ENSG{number:011}" for number in range(20_000)], 450, 100_000)
    write_report(found, tmp_path / "a.html")
    assert (tmp_path / "a.html").stat().st_size < 8e6  # which leaves room for pictures
    data = data_of(tmp_path / "a.html")
    assert data["tables"]["edges"]["rows"] < data["tables"]["edges"]["of"] == 100_000
    assert len(data["tables"]["edges"]["columns"][0]["words"]) == 1500
    genes = data["genes"]
    first = np.frombuffer(base64.b64decode(genes["bytes"]), np.uint8)[: genes["length"]]
    expected = found.expression.values[genes["names"][0]][::2]
    np.testing.assert_allclose(genes["low"][0] + genes["step"][0] * first, expected, atol=0.02)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_a_browser_shows_the_tables_with_names_as_text(tmp_path):
    write_report(findings([MARKUP, "B", "__proto__"], 10, 12), tmp_path / "a.html")
    flags = ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]
    flags += [
        "no-first-run",
        "disable-sync",
        "dump-dom",
        "virtual-time-budget=3000",
        f"user-data-dir={tmp_path}",
    ]
    flags += ["no-sandbox"] * (os.geteuid() == 0)
    command = ["chromium", *(f"--{flag}" for flag in flags), (tmp_path / "a.html").as_uri()]
    page = BeautifulSoup(subprocess.run(command, capture_output=True, check=True).stdout, "html.parser")
    assert page.select_one("#ranking .tabulator-cell").text == MARKUP
    assert page.select_one("#chosen h2").text == f"{MARKUP} and its best targets"
    assert page.select("#chosen .tabulator-cell canvas")
    assert not page.select("img")
