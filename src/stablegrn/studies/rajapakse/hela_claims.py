"""What Rajapakse and Mundra say of the HeLa networks."""

import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, greatest, least
from stablegrn.studies.lookup import difference, mean_in, rows_of, stability_gain
from stablegrn.studies.verdict import Claim

SPARSE = ("elastic-net", "lasso")
PRINTED_SIGMA = {"elastic-net": 0.23, "lasso": 0.225}


def _elastic_net_lead(summary: pd.DataFrame, measure: str) -> Estimate:
    one, other = (mean_in(summary, measure, method=method, snr=summary["snr"].max()) for method in SPARSE)
    return difference(one, other)


def _f_gain(summary: pd.DataFrame) -> Estimate:
    ends = summary["snr"].max(), summary["snr"].min()
    return least(
        difference(*(mean_in(summary, "f_measure", method=method, snr=snr) for snr in ends))
        for method in SPARSE
    )


def _elastic_net_excess(counts: pd.Series) -> Estimate:
    return Estimate.exact(counts.get("elastic-net", 0) - counts.get("lasso", 0))


def _named_among_hubs(hubs: pd.DataFrame) -> Estimate:
    shares = []
    for _, genes in hubs[hubs["in_panel"]].groupby("method"):
        is_hub = genes["significant_edges"] > genes["significant_edges"].quantile(0.75)
        shares.append(Estimate.exact(is_hub[genes["named_hub"]].mean()))
    return least(shares)


def _surviving_share(hubs: pd.DataFrame) -> Estimate:
    totals = hubs.groupby("method")[["stable_edges", "significant_edges"]].sum()
    return greatest(map(Estimate.exact, totals["stable_edges"] / totals["significant_edges"]))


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
        lambda fits: _elastic_net_excess(fits.set_index("method")["edges"]),
        above=0,
    ),
    Claim(
        "elastic_net_more_stable",
        "On HeLa, elastic net is more stable than lasso.",
        "Rajapakse, Figure 7a",
        "Elastic net's stability minus lasso's at the highest SNR",
        lambda summary: _elastic_net_lead(summary, "stability"),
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
        "Stability at the highest SNR minus the lowest with edges, the lesser of the two methods",
        lambda summary: least(stability_gain(summary, "snr", method=method) for method in SPARSE),
        above=0,
    ),
    Claim(
        "f_rises_with_snr",
        "The F-measure rises with the signal-to-noise ratio.",
        "Rajapakse, Figure 7b",
        "F-measure at the highest SNR minus that at the lowest, the lesser of the two methods",
        _f_gain,
        above=0,
    ),
    Claim(
        "named_hubs",
        "IL-6, c-myc, TSP1, the IAPs and the other named genes are hubs.",
        "Rajapakse, results on real data",
        "Share of the panel's named genes in its top quarter by edges, the lesser of the two methods",
        _named_among_hubs,
        above=0.5,
    ),
    Claim(
        "few_edges_are_stable",
        "Only a few of the significant edges withstand perturbation.",
        "Rajapakse, discussion",
        "Stable edges over significant edges between genes, the greater of the two methods",
        _surviving_share,
        below=0.5,
    ),
    Claim(
        "lasso_fewer_unstable_edges",
        "Lasso gives fewer unstable edges than elastic net.",
        "Rajapakse, Figure 6",
        "Elastic net's edges with stability up to 0.5 minus lasso's, at the highest SNR",
        lambda stability: _elastic_net_excess(
            stability.loc[stability["stability"] <= 0.5, "method"].value_counts()
        ),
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
