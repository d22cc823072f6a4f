import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import stablegrn
from stablegrn.tables import read_table, write_table

PACKAGE = Path(stablegrn.__file__).parent
STAGES = [
    "sources",
    "expression",
    "prepare",
    "methods",
    "metrics",
    "analysis",
    "figures",
    "studies",
    "report",
    "cli",
]


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (prefix + alias.name for alias in node.names)


def test_every_folder_is_a_listed_stage():
    assert {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.glob("*/**/*.py")} == set(STAGES)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_imports_only_from_earlier_ones(stage):
    forbidden = ("snakemake", *(f"stablegrn.{later}" for later in STAGES[STAGES.index(stage) + 1 :]))
    assert not [name for name in imports(PACKAGE / stage) if name.startswith(forbidden)]


def test_fingerprints_follow_the_code_that_is_reached(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "stablegrn")

    def after_adding(file, text):
        with (copy / file).open("a") as source:
            source.write(text)
        roots = ["stablegrn.studies.fang.noise", "stablegrn.studies.fang.figures"]
        calls = f"f({roots[0]!r}, methods=['awte', 'lasso']), f({roots[1]!r})"
        program = f"from stablegrn.fingerprint import fingerprint as f; print({calls})"
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).split()

    fits, figures = after_adding("seeds.py", "")
    assert after_adding("methods/sparse.py", "# a comment\n") == [fits, figures]
    assert after_adding("methods/bayes/__init__.py", "STEP = 2\n") == [fits, figures]
    same_fits, restyled = after_adding("methods/registry.py", "WIDTH = 2\n")
    assert same_fits == fits
    assert restyled != figures
    for file in [copy / "methods/awte.py", *sorted((copy / "methods/loo").glob("[a-z]*.py"))]:
        new_fits, same_figures = after_adding(file, "STEP = 2\n")
        assert new_fits != fits, file
        assert same_figures == restyled
        fits = new_fits


def test_tables_keep_names_and_digits_and_run_no_formula(tmp_path):
    names = ["NA", "007", "=1+1", "'=1", "-x", "a\tb"]
    table = pd.DataFrame({"regulator": names, "value": [0.1 + 0.2, 1e-300, None, -1, 2, 3]})
    write_table(table, tmp_path / "table.tsv")
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.tsv"), table, check_exact=True)
    assert not [line for line in (tmp_path / "table.tsv").read_text().splitlines() if line[0] in "=-+@"]
