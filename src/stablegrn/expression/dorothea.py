"""DoRothEA's two catalogued files. The general reader of R data takes half a minute over each."""

import hashlib
import lzma
import re
from pathlib import Path

import numpy as np
import pandas as pd

from stablegrn.sources.catalogue import PRIORS, source

STRING = re.compile(rb"\0\x04\0\t\0\0\0.([^\0]+)", re.DOTALL)  # its type, its length and its letters


def is_dorothea(path: Path) -> bool:
    """Tell by the checksum, which also fixes the layout."""
    checksums = [source(name).sha256 for name in PRIORS.values()]
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() in checksums


def read_dorothea(path: Path) -> pd.DataFrame:
    """Unpack the table's name, three columns of strings and one of doubles. The attributes follow them."""
    data = lzma.decompress(path.read_bytes())
    columns = data[: data.rindex(b"\0\0\x04\x02\0\0\0\x01\0\x04\0\t\0\0\0\x05names")]
    strings = np.array(b"\n".join(STRING.findall(columns)[1:]).decode().split("\n"), object).reshape(3, -1)
    signs = np.frombuffer(columns[-8 * strings.shape[1] :], ">f8").astype(float)
    return pd.DataFrame(dict(zip(["tf", "confidence", "target", "mor"], [*strings, signs], strict=True)))
