import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("STABLEGRN_DATA", Path(__file__).parents[1] / "resources" / "downloads"))


@pytest.fixture(scope="session")
def public():
    """Look up a public data file by name, and skip the test if it is absent."""

    def find(name):
        if not (DATA / name).exists():
            pytest.skip(f"{name} is absent: set STABLEGRN_DATA to a folder that holds the public data")
        return DATA / name

    return find
