"""The kernel cache, seen from separate processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import stablegrn

HELPER = """
from stablegrn.compiled import kernel

@kernel
def factor():
    return {}
"""
MAIN = """
from stablegrn.helper import factor
from stablegrn.compiled import kernel

@kernel
def scale(x):
    return factor() * x

print(scale(7), "loaded" if scale.stats.cache_hits else "compiled")
"""


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    shutil.copytree(Path(stablegrn.__file__).parent, folder / "stablegrn", ignore=lambda *_: ["__pycache__"])
    (folder / "stablegrn/helper.py").write_text(HELPER.format(2))
    (folder / "main.py").write_text(MAIN)
    return folder


def run(source, cache, copies=1):
    command, environment = (
        [sys.executable, "-B", source / "main.py"],
        os.environ | {"NUMBA_CACHE_DIR": str(cache)},
    )
    jobs = [
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) for _ in range(copies)
    ]
    return sorted(job.communicate()[0].strip() for job in jobs)


def test_jobs_that_start_together_compile_once(source, tmp_path):
    assert run(source, tmp_path / "cache", copies=3) == ["14 compiled", "14 loaded", "14 loaded"]


def test_only_editing_a_called_kernel_recompiles(source, tmp_path):
    run(source, tmp_path / "cache")
    (source / "stablegrn/unused.py").write_text(HELPER.format(3))
    (source / "beside.py").write_text(HELPER.format(3))
    assert run(source, tmp_path / "cache") == ["14 loaded"]
    (source / "stablegrn/helper.py").write_text(HELPER.format(3))
    assert run(source, tmp_path / "cache") == ["21 compiled"]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_damaged_cache_is_rebuilt(source, tmp_path, ending):
    run(source, tmp_path / "cache")
    for path in (tmp_path / "cache").rglob(f"*.{ending}"):
        path.write_bytes(path.read_bytes()[:100])
    assert run(source, tmp_path / "cache", copies=2) == ["14 compiled", "14 loaded"]


def test_without_locks_a_killed_job_holds_up_no_other(source, tmp_path):
    no_locks = "import errno, fcntl\ndef flock(*_): raise OSError(errno.ENOSYS, '')\nfcntl.flock = flock\n"
    killed = "import numba, os\nnumba.core.dispatcher.Dispatcher.compile = lambda *_: os._exit(1)\n"
    (source / "main.py").write_text(no_locks + killed + MAIN)
    assert run(source, tmp_path / "cache") == [""]
    assert not [lock for lock in (tmp_path / "cache").rglob("lock") if lock.read_text()]  # no owner's mark
    (source / "main.py").write_text(no_locks + MAIN)
    assert run(source, tmp_path / "cache") == ["14 compiled"]


def test_works_with_nowhere_to_write(source, tmp_path):
    (tmp_path / "file").touch()  # not even root can make a folder under a file
    assert run(source, tmp_path / "file" / "cache") == ["14 compiled"]
    assert not list(source.rglob("__pycache__"))


def test_works_on_a_full_disk(source, tmp_path):
    pytest.importorskip("resource")
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    (source / "main.py").write_text(no_room + MAIN)
    assert run(source, tmp_path / "cache") == ["14 compiled"]
