"""PORTIA with its defaults. It is told of knock-outs; it has no use for other perturbations, or for time."""

import sys
import time

import numpy as np
import portia

task = np.load(sys.argv[1])
dataset, regulators = portia.GeneExpressionDataset(), task["regulators"]
for number, (values, silenced) in enumerate(zip(task["values"], task["knockouts"], strict=True)):
    dataset.add(portia.Experiment(number, values, knockout=np.flatnonzero(silenced).tolist()))
start = time.process_time()
score = portia.run(dataset, tf_idx=regulators, verbose=False)
np.savez(sys.argv[2], score=score[regulators].T, seconds=time.process_time() - start)
