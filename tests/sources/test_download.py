import gzip
import hashlib
from types import SimpleNamespace

import pytest
from mirror import serving

from stablegrn.errors import InputError
from stablegrn.sources.catalogue import Source, geo_source, source
from stablegrn.sources.download import fetch

BODY = gzip.compress(b"^DATABASE = Geo\n^DATASET = GDS1\n" + bytes(range(256)) * 50)
NAME = "geo/file.soft.gz"


def served_by(server, checked_by="checksum"):
    if checked_by == "checksum":
        return Source(NAME, f"{server.url}/{NAME}", hashlib.sha256(BODY).hexdigest())
    return Source(NAME, f"{server.url}/{NAME}", opening=geo_source("GDS1").opening)


@pytest.mark.parametrize("checked_by", ["checksum", "content"])
@pytest.mark.parametrize("fault", ["cut", "unannounced cut", "stall", "page", "altered", "busy"])
def test_a_bad_download_leaves_nothing(tmp_path, fault, checked_by):
    with serving({NAME: BODY}, [fault]) as server, pytest.raises(InputError) as caught:
        fetch(served_by(server, checked_by), tmp_path, offline=False, timeout=0.5, attempts=1)
    assert f"Get {server.url}/{NAME} and put it at {tmp_path / NAME}" in str(caught.value)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("checked_by", ["checksum", "content"])
@pytest.mark.parametrize(
    ("faults", "pauses", "starts"),
    [
        (["cut"], [1], [0, len(BODY) // 2]),
        (["cut", "no ranges"], [1], [0, 0]),
        (["altered"], [1], [0, 0]),
        (["busy", "forbidden"], [7, 0], [0]),
        (["packed"], [], [0]),
        (["called packed"], [], [0]),
    ],
)
def test_a_download_gets_past_a_fault(tmp_path, monkeypatch, checked_by, faults, pauses, starts):
    waited = []
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=waited.append))
    with serving({NAME: BODY}, faults) as server:
        assert fetch(served_by(server, checked_by), tmp_path, offline=False).read_bytes() == BODY
    assert (waited, server.starts) == (pauses, starts)


def test_a_missing_page_is_asked_for_once(tmp_path):
    with serving({}) as server, pytest.raises(InputError, match="404"):
        fetch(served_by(server), tmp_path, offline=False)
    assert len(server.requests) == 1


def test_offline_asks_nothing(tmp_path):
    with serving({NAME: BODY}) as server, pytest.raises(InputError, match="put it at"):
        fetch(served_by(server), tmp_path, offline=True)
    assert not server.requests


def test_a_file_in_place_is_used_or_refused_but_never_touched(tmp_path):
    path = tmp_path / NAME
    path.parent.mkdir()
    with serving({NAME: BODY}) as server:
        path.write_bytes(BODY)
        assert fetch(served_by(server), tmp_path, offline=False) == path
        path.write_bytes(b"my own")
        with pytest.raises(InputError, match="has the checksum"):
            fetch(served_by(server), tmp_path, offline=False)
    assert path.read_bytes() == b"my own"
    assert not server.requests


def test_another_accession_is_refused(tmp_path):
    with (
        serving({NAME: gzip.compress(b"^DATASET = GDS12\n")}) as server,
        pytest.raises(InputError, match="start"),
    ):
        fetch(served_by(server, "content"), tmp_path, offline=False, attempts=1)


@pytest.mark.parametrize(
    ("accession", "path"),
    [
        ("GSE60", "series/GSEnnn/GSE60/soft/GSE60_family.soft.gz"),
        ("gse285754", "series/GSE285nnn/GSE285754/soft/GSE285754_family.soft.gz"),
        ("GDS5072", "datasets/GDS5nnn/GDS5072/soft/GDS5072.soft.gz"),
    ],
)
def test_geo_addresses(accession, path):
    assert geo_source(accession).url == f"https://ftp.ncbi.nlm.nih.gov/geo/{path}"


def test_real_files_pass(public):
    for known in (source("patients.csv"), geo_source("GDS507")):
        path = public(known.name)
        assert fetch(known, str(path).removesuffix(known.name), offline=True) == path
