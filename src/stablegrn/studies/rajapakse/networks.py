"""The true networks of the scale-free simulation, as a table of edges."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.seeds import generator
from stablegrn.studies.rajapakse.simulator import ATTACHMENT_POWER, draw_network, power_law_exponent

NETWORK = ["genes", "hubs", "network"]


def true_networks(
    seed: int, sizes: Sequence[int], hubs: Sequence[str], count: int, links: int
) -> pd.DataFrame:
    """Draw `count` networks of each size and hub direction, and list their edges."""
    tables = []
    for genes, direction, network in product(sizes, hubs, range(count)):
        truth = draw_network(generator(seed, "network", genes, network), genes, direction, links)
        target, regulator = np.nonzero(truth)
        names = np.array(gene_names(genes))
        pairs = {"regulator": names[regulator], "target": names[target], "coefficient": truth[truth != 0]}
        tables.append(pd.DataFrame({"genes": genes, "hubs": direction, "network": network, **pairs}))
    return pd.concat(tables)


def describe_networks(networks: pd.DataFrame) -> pd.DataFrame:
    """Return each network's size and power-law exponent."""
    return pd.DataFrame(
        {
            "genes": genes,
            "hubs": hubs,
            "edges": len(edges),
            "positive_edges": (edges["coefficient"] > 0).sum(),
            "attachment_power": ATTACHMENT_POWER,
            "power_law_exponent": power_law_exponent(as_matrix(edges, genes) != 0),
        }
        for (genes, hubs, _), edges in networks.groupby(NETWORK)
    )


def gene_names(genes: int) -> list[str]:
    return [f"G{index + 1}" for index in range(genes)]


def as_matrix(edges: pd.DataFrame, genes: int) -> Floats:
    position = pd.Index(gene_names(genes)).get_indexer
    truth = np.zeros((genes, genes))
    truth[position(edges["target"]), position(edges["regulator"])] = edges["coefficient"]
    return truth
