"""`stablegrn score`."""

from argparse import Namespace

from stablegrn.cli.paths import list_path
from stablegrn.expression.edge_lists import read_edges
from stablegrn.expression.genes import read_gene_list
from stablegrn.expression.reference import read_reference
from stablegrn.metrics.ranking import score_edges


def score(options: Namespace) -> None:
    lists = [list_path(name, options) for name in (options.regulators, options.targets)]
    regulators, targets = (None if path is None else read_gene_list(path) for path in lists)
    reference = read_reference(options.reference)
    ranking = score_edges(read_edges(options.edges), reference, regulators, targets)
    print("measure\tvalue\tchance")
    print(f"AUROC\t{ranking.auroc:.4g}\t0.5")
    print(f"AUPR\t{ranking.aupr:.4g}\t{ranking.chance:.4g}")
    print(f"early precision\t{ranking.early_precision:.4g}\t{ranking.chance:.4g}")
