"""What Fang et al. say of Figures 4, A2 and A3. Each table holds the runs of one experiment."""

from functools import partial
from itertools import pairwise, product

import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, greatest, least, mean_of
from stablegrn.studies.lookup import by_run
from stablegrn.studies.verdict import Claim


def _values(table: pd.DataFrame, key: str) -> list[float]:
    return sorted(set(table[key]))


def _least_fall(runs: pd.DataFrame, key: str) -> Estimate:
    return least(
        mean_of(by_run(own, "iner_per_pair", samples=fewer) - by_run(own, "iner_per_pair", samples=more))
        for (_, own), (fewer, more) in product(runs.groupby(key), pairwise(_values(runs, "samples")))
    )


def _dependence_on_targets(scaling: pd.DataFrame) -> Estimate:
    gaps = []
    for samples, targets in product(_values(scaling, "samples"), _values(scaling, "targets")[:-1]):
        at = partial(by_run, scaling, "iner_per_pair", samples=samples)
        reference = at(targets=scaling["targets"].max())
        relative = (at(targets=targets) - reference) / reference.mean()
        gaps += [mean_of(relative), mean_of(-relative)]
    return greatest(gaps)


def _past_3000(scaling: pd.DataFrame, measure: str) -> list[Estimate]:
    cells = scaling[scaling["samples"] > 3000].groupby(["samples", "targets"])
    return [mean_of(rows[measure]) for _, rows in cells]


CLAIMS = [
    Claim(
        "iner_falls_with_n",
        "AWTE's error falls as samples are added.",
        "Fang, Figure 4A",
        "Fall in mean INER/pq from one n to the next, least over n and q",
        lambda scaling: _least_fall(scaling, "targets"),
        above=0,
    ),
    Claim(
        "iner_per_pair_ignores_q",
        "AWTE's INER/pq does not depend on the number of targets.",
        "Fang, Figure 4B",
        "Relative difference in mean INER/pq from that at the greatest q, greatest over n and q",
        _dependence_on_targets,
        below=0.1,
    ),
    Claim(
        "pd_past_3000",
        "Past 3,000 samples, AWTE's power of detection is above 0.95.",
        "Fang, Figure 4",
        "Mean PD, least over q and n > 3,000",
        lambda scaling: least(_past_3000(scaling, "pd")),
        above=0.95,
    ),
    Claim(
        "fdr_past_3000",
        "Past 3,000 samples, AWTE's FDR is below 0.05.",
        "Fang, Figure 4",
        "Mean FDR, greatest over q and n > 3,000",
        lambda scaling: greatest(_past_3000(scaling, "fdr")),
        below=0.05,
    ),
    Claim(
        "other_noise_laws",
        "AWTE's error also falls with n under other laws of noise.",
        "Fang, Figure A2",
        "Fall in mean INER/pq from one n to the next, least over n, log-normal and uniform noise",
        lambda families: _least_fall(families, "family"),
        above=0,
    ),
    Claim(
        "tested_fdr_past_3000",
        "With edges called at p < 0.05, the FDR still ends below 0.05.",
        "Fang, Figure A3",
        "Mean FDR at p < 0.05, greatest over q and n > 3,000",
        lambda scaling: greatest(_past_3000(scaling, "tested_fdr")),
        below=0.05,
    ),
    Claim(
        "testing_costs_power",
        "Calling edges at p < 0.05 finds fewer true edges than the best cut-off does.",
        "Fang, Figure A3",
        "PD at the best cut-off minus PD at p < 0.05, mean over all n and q",
        lambda scaling: mean_of((scaling["pd"] - scaling["tested_pd"]).groupby(scaling["run"]).mean()),
        above=0,
    ),
]
