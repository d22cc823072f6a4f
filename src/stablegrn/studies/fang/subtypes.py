"""Figure A5 of Fang et al.: the motif fitted by AWTE in each subtype apart."""

import pandas as pd

from stablegrn.analysis.edge_table import edge_table
from stablegrn.analysis.groups import group_labels
from stablegrn.analysis.request import Reading
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.metrics.uncertainty import Z
from stablegrn.prepare.regressions import static_problem
from stablegrn.tables import PAIR


def subtype_edges(request: Reading) -> pd.DataFrame:
    """Return a row for each edge and subtype, with its 95% interval, best first."""
    (dataset,) = request.datasets
    tables = []
    for group, values in dataset.values.groupby(group_labels(dataset.samples, "subtype")):
        problem = static_problem(values, *request.roles, None, "none", independent=True)
        fit = fit_network(problem, "awte", Run())
        edges = edge_table(problem, fit).drop(columns="stability")
        errors = pd.DataFrame(fit.standard_error, problem.targets, problem.regulators).unstack()
        margin = Z * errors[pd.MultiIndex.from_frame(edges[PAIR])].to_numpy()
        interval = {"low": edges["coefficient"] - margin, "high": edges["coefficient"] + margin}
        tables.append(edges.assign(group=group, samples=len(problem.x), method="awte", **interval))
    return pd.concat(tables).sort_values("score", ascending=False, kind="stable", ignore_index=True)
