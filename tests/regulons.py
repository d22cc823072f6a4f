"""A made-up experiment whose regulons move together."""

import numpy as np
import pandas as pd


def experiment(seed, changed=0, each=3, regulators=30, size=12):
    """Return a table, its prior and its sheet. The first `changed` regulators are more active in kind a."""
    rng = np.random.default_rng(seed)
    owner = np.repeat(np.arange(regulators), size)
    signs = rng.choice([1, 1, -1], len(owner))
    activity = rng.normal(size=(2 * each, regulators)) * rng.uniform(0.2, 0.8, regulators)
    activity[:each, :changed] += 4
    values = 8 + activity[:, owner] * signs + rng.normal(size=(2 * each, len(owner)))
    table = pd.DataFrame(values).rename(index="S{}".format, columns="G{}".format)
    prior = pd.DataFrame({"regulator": [f"TF{one}" for one in owner], "target": table.columns, "sign": signs})
    return table, prior, pd.DataFrame({"kind": ["a"] * each + ["b"] * each}, table.index)
