"""The sample sheet that GEO's descriptions amount to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd


def describe_samples(metadata: Mapping[str, Mapping[str, Sequence[str]]]) -> pd.DataFrame:
    """Make a sample sheet from the lines of each sample's header."""
    sheet: dict[str, dict[str, str]] = {}
    channels: dict[str, dict[str, dict[str, str]]] = {}  # name -> channel -> sample -> value
    for sample, lines in metadata.items():
        sheet[sample] = {"title": lines.get("title", [""])[0], "platform": lines.get("platform_id", [""])[0]}
        for key, values in lines.items():
            if key.startswith("source_name"):
                sheet[sample][key] = values[0]
            elif key.startswith(("characteristics", "description")):
                channel = "ch2" if key.endswith("_ch2") else "ch1"
                for name, colon, value in (text.partition(": ") for text in values):
                    if colon and len(name) <= 50:
                        cells = channels.setdefault(name.strip(), {}).setdefault(channel, {})
                        cells.setdefault(sample, value.strip())
    table = pd.DataFrame.from_dict(sheet, orient="index")
    return pd.concat([table, pd.DataFrame(dict(_columns(channels, table)), table.index)], axis=1).fillna("")


def _columns(channels: Mapping[str, Mapping[str, Any]], taken: pd.DataFrame) -> Iterator[tuple[str, Any]]:
    """What both channels of a two-colour array describe gets a column for each, such as `tissue_ch2`.

    The plain name then goes to the first channel that varies, since a common reference does not.
    """
    for name, cells in channels.items():
        if name not in taken:
            yield name, max(cells.values(), key=lambda column: len(set(column.values())) > 1)
        if len(cells) > 1:
            yield from ((f"{name}_{channel}", column) for channel, column in cells.items())
