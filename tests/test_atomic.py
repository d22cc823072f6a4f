import errno
import os

import pytest

from stablegrn.atomic import whole_file


def test_a_link_stays_and_its_target_keeps_its_permissions(tmp_path):
    target, link = tmp_path / "stored", tmp_path / "edges.tsv"
    target.touch(0o600)
    link.symlink_to("stored")
    with whole_file(link) as scratch:
        scratch.write_text(scratch.suffix)
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (".tsv", 0o600)


def test_a_failed_write_names_the_file_and_leaves_the_old_one(tmp_path):
    path = tmp_path / "edges.tsv"
    path.write_text("old")
    with pytest.raises(OSError, match=r"No space.*/edges\.tsv"), whole_file(path) as scratch:
        scratch.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
