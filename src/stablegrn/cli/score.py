"""`stablegrn score`."""

from argparse import Namespace

from stablegrn.analysis.request import Roles
from stablegrn.cli.paths import read_request
from stablegrn.expression.edge_lists import read_edges
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges


def score(options: Namespace) -> None:
    roles = read_request(Roles, options).roles
    reference = read_reference(options.reference)
    ranking = score_edges(read_edges(options.edges), reference, *roles)
    print("measure\tvalue\tchance")
    print(f"AUROC\t{ranking.auroc:.4g}\t0.5")
    print(f"AUPR\t{ranking.aupr:.4g}\t{ranking.chance:.4g}")
    print(f"early precision\t{ranking.early_precision:.4g}\t{ranking.chance:.4g}")
