"""What every reader returns."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Dataset:
    """Expression values, and what is known about each sample. Both tables have the same index."""

    values: pd.DataFrame  # samples x genes
    samples: pd.DataFrame  # samples x annotations
