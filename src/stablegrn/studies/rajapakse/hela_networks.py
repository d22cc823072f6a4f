"""The significant and the stable HeLa networks, and where the paper's hubs stand in them."""

from collections.abc import Sequence

import pandas as pd

from stablegrn.studies.rajapakse.whitfield import NAMED_HUBS
from stablegrn.studies.summary import STABLE_ABOVE


def both_networks(edges: pd.DataFrame, stability: pd.DataFrame) -> pd.DataFrame:
    """Stack the significant and the stable edges. A stable edge's coefficient is its mean under noise."""
    pair = ["regulator", "target", "method", "test"]
    significant = edges[edges["selected"]].drop(columns="stability")
    significant = significant.merge(stability[[*pair, "stability"]], how="left").fillna({"stability": 0.0})
    stable = stability.loc[stability["stability"] > STABLE_ABOVE, [*pair, "coefficient", "stability"]]
    stable = stable.assign(score=stable["stability"], selected=True)
    parts = {"significant": significant, "stable": stable}
    table = pd.concat(
        part.reindex(columns=edges.columns).assign(network=name) for name, part in parts.items()
    )
    return table.astype({"selected": bool})


def hub_table(genes: Sequence[str], networks: pd.DataFrame) -> pd.DataFrame:
    """Give each gene's edges to other genes in each network. A named hub outside the panel has no count."""
    between = networks[networks["regulator"] != networks["target"]]
    table = pd.DataFrame({"gene": list(dict.fromkeys([*NAMED_HUBS, *genes]))})
    table["named_hub"] = table["gene"].isin(NAMED_HUBS)
    table["in_panel"] = table["gene"].isin(genes)
    for column, name, ends in [
        ("significant_edges", "significant", ["regulator", "target"]),
        ("significant_outgoing", "significant", ["regulator"]),
        ("stable_edges", "stable", ["regulator", "target"]),
    ]:
        counts = between.loc[between["network"] == name, ends].stack().value_counts()
        table[column] = table["gene"].map(counts).fillna(0).where(table["in_panel"])
    return table
