"""Inferelator's BBSR on activities, with 5 bootstraps. To save time, it fits only the reference's genes."""

import sys
import tempfile
import time

import numpy as np
import pandas as pd
from inferelator import MPControl, inferelator_workflow

MPControl.set_multiprocess_engine("local")  # one process, so that all its time is counted
task = np.load(sys.argv[1])
genes = pd.Index(task["genes"])
regulators = genes[task["regulators"]]
fitted = task["in_reference"] | genes.isin(regulators)
with tempfile.TemporaryDirectory() as folder:
    table = pd.DataFrame(task["values"].T, genes).add_prefix("S")
    table[fitted].to_csv(f"{folder}/expression.tsv", sep="\t")
    pd.DataFrame(task["prior"], genes, regulators)[fitted].to_csv(f"{folder}/prior.tsv", sep="\t")
    regulators.to_series().to_csv(f"{folder}/regulators.tsv", index=False, header=False)
    worker = inferelator_workflow(regression="bbsr", workflow="tfa")
    worker.set_file_paths(
        input_dir=folder,
        output_dir=folder,
        expression_matrix_file="expression.tsv",
        tf_names_file="regulators.tsv",
        priors_file="prior.tsv",
        gold_standard_file="prior.tsv",  # it needs one, but only for its own report
    )
    worker.set_file_properties(expression_matrix_columns_are_genes=False)
    worker.set_run_parameters(num_bootstraps=5, random_seed=0)
    start = time.process_time()
    confidence = worker.run().combined_confidences
    seconds = time.process_time() - start
np.savez(sys.argv[2], score=confidence.reindex(index=genes, columns=regulators).fillna(0), seconds=seconds)
