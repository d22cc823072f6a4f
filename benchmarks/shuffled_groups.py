"""`compare` on a real table with shuffled labels: false changes, and how many planted ones it finds."""

import argparse
import logging

import numpy as np
import pandas as pd

from stablegrn import compare_groups, read_expression, read_gene_list

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("table", help="on a log scale")
parser.add_argument("regulators")
parser.add_argument("--symbols")
parser.add_argument("--size", type=int, required=True, help="of the second group")
parser.add_argument("--shuffles", type=int, default=20)
parser.add_argument("--planted", type=int, default=0, help="edges added in the second group")
options = parser.parse_args()

logging.disable()
real = read_expression(options.table, symbols=options.symbols)
regulators = real.columns.intersection(read_gene_list(options.regulators))
counts = []
for seed in range(options.shuffles):
    rng, table = np.random.default_rng(seed), real.copy()
    second = pd.Series(rng.permutation(len(real)) < options.size, real.index)
    targets = rng.choice(real.columns.difference(regulators), options.planted, replace=False)
    planted = set(zip(rng.choice(regulators, options.planted), targets, strict=True))
    for regulator, target in planted:  # one standard deviation of the target for one of the regulator
        cause = real[regulator]
        table[target] += second * (cause - cause.mean()) / cause.std() * real[target].std()
    changes = compare_groups(table, second, regulators, transform="none", threads=1).query("selected")
    found = set(zip(changes["regulator"], changes["target"], strict=True))
    counts.append({"found": len(found & planted), "false": len(found - planted)})
    print(counts[-1], flush=True)
print(pd.DataFrame(counts).mean().to_string())
