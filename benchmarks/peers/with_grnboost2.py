"""GRNBoost2 with its defaults, one target after another, which spares it a cluster's overhead."""

import sys
import time

import numpy as np
from arboreto.core import SGBM_KWARGS, infer_partial_network

task = np.load(sys.argv[1])
values, genes, places = task["values"], task["genes"].tolist(), task["regulators"]
regulators, score = [genes[place] for place in places], np.zeros((len(genes), len(places)))
column, levels = {name: number for number, name in enumerate(regulators)}, values[:, places]
start = time.process_time()
for row, gene in enumerate(genes):
    links = infer_partial_network("GBM", SGBM_KWARGS, levels, regulators, gene, values[:, row])
    score[row, [column[name] for name in links["TF"]]] = links["importance"]
np.savez(sys.argv[2], score=score, seconds=time.process_time() - start)
