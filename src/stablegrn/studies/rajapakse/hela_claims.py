"""What Rajapakse and Mundra say of the HeLa networks."""

import numpy as np
import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, greatest, least
from stablegrn.studies.lookup import difference, mean_in, rise, rows_of
from stablegrn.studies.rajapakse.hela_networks import hub_table
from stablegrn.studies.rajapakse.whitfield import ELASTIC_NET_HUBS, SHARED_HUBS
from stablegrn.studies.summary import unstable_edges
from stablegrn.studies.verdict import Claim
from stablegrn.tables import PAIR

SPARSE = ("elastic-net", "lasso")
PRINTED_SIGMA = {"elastic-net": 0.23, "lasso": 0.225}
TOP_QUARTER = 0.75


def _elastic_net_lead(summary: pd.DataFrame, measure: str) -> Estimate:
    one, other = (mean_in(summary, measure, method=method, snr=summary["snr"].max()) for method in SPARSE)
    return difference(one, other)


def _extra_edges(fits: pd.DataFrame) -> Estimate:
    edges = fits.set_index("method")["edges"]
    return Estimate.exact(edges["elastic-net"] - edges["lasso"])


def _extra_unstable(stability: pd.DataFrame, summary: pd.DataFrame, networks: pd.DataFrame) -> Estimate:
    elastic_net, lasso = (
        unstable_edges(
            rows_of(stability, method=method, snr=summary["snr"].max()),
            rows_of(networks, method=method, network="significant"),
        )
        for method in SPARSE
    )
    return Estimate.exact(elastic_net - lasso)


def _degrees(panel: pd.DataFrame, networks: pd.DataFrame, method: str) -> pd.DataFrame:
    table = hub_table(list(panel.drop(columns="time")), rows_of(networks, method=method))
    return table[table["in_panel"]].set_index("gene")


def _is_hub(panel: pd.DataFrame, networks: pd.DataFrame, method: str, genes: tuple[str, ...]) -> pd.Series:
    edges = _degrees(panel, networks, method)["significant_edges"]
    return (edges > edges.quantile(TOP_QUARTER))[edges.index.isin(genes)]


def _shared_hubs(panel: pd.DataFrame, networks: pd.DataFrame) -> Estimate:
    return least(Estimate.exact(_is_hub(panel, networks, method, SHARED_HUBS).mean()) for method in SPARSE)


def _elastic_net_hubs(panel: pd.DataFrame, networks: pd.DataFrame) -> Estimate:
    elastic_net, lasso = (_is_hub(panel, networks, method, ELASTIC_NET_HUBS) for method in SPARSE)
    return Estimate.exact((elastic_net & ~lasso).sum() if len(lasso) else np.nan)


def _il6_rank(panel: pd.DataFrame, networks: pd.DataFrame) -> Estimate:
    if "IL6" not in panel:
        return Estimate.exact(np.nan)
    outgoing = (_degrees(panel, networks, method)["significant_outgoing"] for method in SPARSE)
    return least(Estimate.exact((edges < edges["IL6"]).mean()) for edges in outgoing)


def _edge_sets(networks: pd.DataFrame) -> list[list[pd.MultiIndex]]:
    """For each method, the significant and the stable edges between different genes."""
    between = networks[networks["regulator"] != networks["target"]]
    return [
        [
            pd.MultiIndex.from_frame(rows_of(between, method=method, network=name)[PAIR])
            for name in ("significant", "stable")
        ]
        for method in SPARSE
    ]


def _surviving_share(networks: pd.DataFrame) -> Estimate:
    return greatest(
        Estimate.exact(significant.isin(stable).mean() if len(significant) else np.nan)
        for significant, stable in _edge_sets(networks)
    )


def _new_edges(networks: pd.DataFrame) -> Estimate:
    return least(
        Estimate.exact(len(stable.difference(significant))) for significant, stable in _edge_sets(networks)
    )


def _sigma_miss(fits: pd.DataFrame) -> Estimate:
    return greatest(
        Estimate.exact(abs(rows_of(fits, method=method)["residual_sd"].item() / printed - 1))
        for method, printed in PRINTED_SIGMA.items()
    )


CLAIMS = [
    Claim(
        "elastic_net_more_edges",
        "On HeLa, elastic net gives more significant edges than lasso.",
        "Rajapakse, Figures 4 and 5",
        "Elastic net's edges minus lasso's",
        _extra_edges,
        above=0,
    ),
    Claim(
        "elastic_net_more_stable",
        "On HeLa, elastic net is more stable than lasso.",
        "Rajapakse, Figure 7a",
        "Elastic net's stability minus lasso's at the highest SNR",
        lambda summary: _elastic_net_lead(summary, "overlap"),
        above=0,
    ),
    Claim(
        "elastic_net_higher_f",
        "Under perturbation, elastic net recovers its own network better than lasso does.",
        "Rajapakse, Figure 7b",
        "Elastic net's F-measure minus lasso's at the highest SNR",
        lambda summary: _elastic_net_lead(summary, "f_measure"),
        above=0,
    ),
    Claim(
        "stability_rises_with_snr",
        "Stability rises with the signal-to-noise ratio.",
        "Rajapakse, Figure 7a",
        "Stability at the highest SNR minus that at the lowest, the lesser of the two methods",
        lambda summary: least(rise(summary, "overlap", "snr", method=method) for method in SPARSE),
        above=0,
    ),
    Claim(
        "f_rises_with_snr",
        "The F-measure rises with the signal-to-noise ratio.",
        "Rajapakse, Figure 7b",
        "F-measure at the highest SNR minus that at the lowest, the lesser of the two methods",
        lambda summary: least(rise(summary, "f_measure", "snr", method=method) for method in SPARSE),
        above=0,
    ),
    Claim(
        "named_hubs",
        "IL-6, c-myc, TSP1, the IAPs and Noxa are hubs under both methods.",
        "Rajapakse, results on real data",
        "Share of those in the panel that are in its top quarter by edges, the lesser of the two methods",
        _shared_hubs,
        above=0.5,
    ),
    Claim(
        "hubs_only_under_elastic_net",
        "Some hubs, such as NF-κB, p53 and FGFR3, appear under elastic net and not under lasso.",
        "Rajapakse, results on real data",
        "Number of those in the panel that are in its top quarter by edges under elastic net alone",
        _elastic_net_hubs,
        above=0,
    ),
    Claim(
        "il6_regulates_many",
        "IL-6 has many outgoing edges.",
        "Rajapakse, results on real data",
        "Share of the panel's genes with fewer outgoing edges, the lesser of the two methods",
        _il6_rank,
        above=TOP_QUARTER,
    ),
    Claim(
        "new_edges_after_perturbation",
        "A few new edges appear after perturbation.",
        "Rajapakse, Figures 4 and 5",
        "Stable edges between genes that were not significant, the lesser of the two methods",
        _new_edges,
        above=0,
    ),
    Claim(
        "few_edges_are_stable",
        "Only a few of the significant edges withstand perturbation.",
        "Rajapakse, discussion",
        "Share of the significant edges between genes that are stable, the greater of the two methods",
        _surviving_share,
        below=0.5,
    ),
    Claim(
        "lasso_fewer_unstable_edges",
        "Lasso gives fewer unstable edges than elastic net.",
        "Rajapakse, Figure 6",
        "Elastic net's significant or found edges with stability up to 0.5 minus lasso's, at the highest SNR",
        _extra_unstable,
        above=0,
    ),
    Claim(
        "residual_sd",
        "The residual standard deviation is 0.225 for lasso and 0.23 for elastic net.",
        "Rajapakse, methods",
        "Relative difference from the printed value, the greater of the two methods",
        _sigma_miss,
        below=0.1,
    ),
]
