import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from project import Project

import stablegrn

TARGETS = ["fang_fig1", "rajapakse_table2"]
NOISE = {"noise_fit", "noise_summary", "draw"}
SCALE_FREE = {"scale_free_fit", "scale_free_summary", "tabulate"}
SMALL_BATCHES = {"noise": {"batch_size": 1}, "scale_free": {"batch_size": 3}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("built"))
    project.run(*TARGETS, cores=1)
    return project


def test_a_target_builds_only_what_it_needs_and_only_once(built):
    assert {path.name for path in built.results.rglob("*.p??")} == {"fang_fig1.png", "fang_fig1.pdf"}
    assert {path.name for path in (built.results / "logs").iterdir()} == NOISE | SCALE_FREE | {
        "scale_free_networks"
    }
    assert "Nothing to be done" in built.run(*TARGETS)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (["noise={levels: [2]}"], NOISE),
        (
            ["scale_free={times: [21]}", "noise={scaling_targets: [7]}", "hela={runs: 9}", "offline=false"],
            SCALE_FREE,
        ),
        (["seed=5"], NOISE | SCALE_FREE | {"scale_free_networks"}),
    ],
)
def test_a_setting_reruns_what_depends_on_it(built, change, expected):
    assert built.pending(*TARGETS, "--config", *change) == expected


def test_a_job_reruns_only_for_the_methods_and_the_code_that_it_uses(built, tmp_path):
    copy = shutil.copytree(Path(stablegrn.__file__).parent, tmp_path / "stablegrn")

    def pending_after_editing(*patterns):
        for pattern in patterns:
            for file in [*copy.glob(pattern)] or pytest.fail(f"no file is called {pattern}"):
                file.write_text(file.read_text() + "CHANGED = True\n")
        return built.pending(*TARGETS, PYTHONPATH=str(tmp_path))

    unused = ["methods/bayes/*.py", "methods/robust/*.py", "expression/*.py", "analysis/*.py"]
    assert pending_after_editing(*unused, "figures/style.py") == {"draw"}
    assert pending_after_editing("methods/awte.py") == NOISE
    assert pending_after_editing("methods/sparse.py") == NOISE | SCALE_FREE


def test_tables_depend_on_neither_cores_nor_batches_nor_kills(built, tmp_path):
    project = Project(tmp_path, **SMALL_BATCHES)
    statuses = []
    for moment in ["logs/noise_fit/*.log", "scale_free/paper/batches/*.tsv", "logs/draw/noise/*.log"]:
        process = project.start(*TARGETS)
        while process.is_alive() and not any(project.results.glob(moment)):
            time.sleep(0.01)
        if process.is_alive():
            os.killpg(process.pid, signal.SIGKILL)
        process.join()
        statuses.append(process.exitcode)
        project.run("--unlock")
    assert statuses[:2] == [-signal.SIGKILL] * 2
    project.run(*TARGETS)
    assert project.tables() == built.tables()
    assert len(built.tables()) == 8


def test_a_run_resumes_after_the_disk_fills(built, tmp_path):
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=1m", "full", tmp_path], capture_output=True
    ).returncode:
        pytest.skip("a small disk cannot be mounted here")
    try:
        project = Project(tmp_path, **SMALL_BATCHES)
        for room in [40_000, 90_000]:
            (tmp_path / "filler").write_bytes(b"")
            (tmp_path / "filler").write_bytes(bytes(shutil.disk_usage(tmp_path).free - room))
            project.run(*TARGETS, succeeds=False)
            (tmp_path / "filler").unlink()
            project.run("--unlock")
        project.run(*TARGETS)
        assert project.tables() == built.tables()
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_the_generic_cluster_profile_asks_for_more_on_a_retry(built, tmp_path):
    # A stand-in for the scheduler, whose first job fails.
    (tmp_path / "qsub").write_text(
        f'#!/bin/bash\necho "$@" >> "{tmp_path}/asked"\n'
        f'if [ $(wc -l < "{tmp_path}/asked") = 1 ]; then exit 1; fi\n'
        'bash "${@: -1}" >&2\necho 1\n'
    )
    (tmp_path / "qsub").chmod(0o755)
    project = Project(tmp_path)
    options = ["--profile", "profiles/cluster", "--seconds-between-status-checks", "1"]
    project.run("rajapakse_table1", *options, PATH=f"{tmp_path}:{os.environ['PATH']}")
    first, second = (tmp_path / "asked").read_text().splitlines()
    assert "mem=500mb -l walltime=300" in first
    assert "mem=1000mb -l walltime=600" in second
    networks = "scale_free/paper/networks.tsv"
    assert project.tables()[networks] == built.tables()[networks]
