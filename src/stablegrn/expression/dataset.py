"""What every reader returns."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Dataset:
    """Expression values, and what is known about each sample. Both tables have the same index."""

    values: pd.DataFrame  # samples x genes
    samples: pd.DataFrame  # samples x annotations
    aside: Sequence[str] = ()  # the columns and rows of the file that hold no expression values
