"""What Fang et al. say of their simulation. Each table holds the runs of one experiment."""

from functools import partial
from itertools import pairwise, product

import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, greatest, least, mean_of
from stablegrn.studies.lookup import by_run, method_gap
from stablegrn.studies.verdict import Claim

BASELINES = ("ols", "ridge", "lasso")


def _values(table: pd.DataFrame, key: str) -> list[float]:
    return sorted(set(table[key]))


def _growth(paper: pd.DataFrame, measure: str, method: str, samples: float) -> pd.Series:
    """How much a measure grows from the lowest noise level to the highest."""
    at = partial(by_run, paper, measure, method=method, samples=samples)
    return at(level=paper["level"].max()) - at(level=paper["level"].min())


def _least_growth(paper: pd.DataFrame, measure: str) -> Estimate:
    cells = product(("awte", *BASELINES), _values(paper, "samples"))
    return least(mean_of(_growth(paper, measure, *cell)) for cell in cells)


def _least_extra_growth(paper: pd.DataFrame, measure: str) -> Estimate:
    return least(
        mean_of(_growth(paper, measure, method, samples) - _growth(paper, measure, "awte", samples))
        for method, samples in product(BASELINES, _values(paper, "samples"))
    )


def _deficit_when_easy(paper: pd.DataFrame) -> Estimate:
    cell = {"samples": paper["samples"].min(), "level": paper["level"].min()}
    return least(method_gap(paper, "distance", "awte", method, **cell) for method in BASELINES)


def _lead_when_hard(runs: pd.DataFrame, measure: str) -> Estimate:
    cell = {"samples": runs["samples"].max(), "level": runs["level"].max()}
    return least(method_gap(runs, measure, method, "awte", **cell) for method in BASELINES)


def _lasso_gaps(paper: pd.DataFrame, noisy: bool) -> list[Estimate]:
    levels = [level for level in _values(paper, "level") if (level > 1) == noisy]
    return [
        method_gap(paper, "distance", "lasso", method, samples=paper["samples"].max(), level=level)
        for method, level in product(("ols", "ridge"), levels)
    ]


def _extra_spread(paper: pd.DataFrame) -> Estimate:
    def spread(method: str) -> pd.Series:
        error = by_run(paper, "iner", method=method, samples=paper["samples"].max(), level=1)
        return (error - error.median()).abs()

    return least(mean_of(spread(method) - spread("awte")) for method in ("ols", "ridge"))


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
        "noise_raises_iner",
        "More noise gives every method a larger INER.",
        "Fang, Figure 1",
        "Rise in mean INER from the lowest noise level to the highest, least over methods and n",
        lambda paper: _least_growth(paper, "iner"),
        above=0,
    ),
    Claim(
        "noise_raises_fdr",
        "More noise gives every method a larger FDR.",
        "Fang, Figure 2",
        "Rise in mean FDR from the lowest noise level to the highest, least over methods and n",
        lambda paper: _least_growth(paper, "fdr"),
        above=0,
    ),
    Claim(
        "awte_iner_grows_less",
        "AWTE's INER grows less with noise than that of least squares, ridge or lasso.",
        "Fang, Figure 1",
        "A baseline's rise in INER minus AWTE's, least over baselines and n",
        lambda paper: _least_extra_growth(paper, "iner"),
        above=0,
    ),
    Claim(
        "awte_fdr_grows_less",
        "AWTE's FDR grows less with noise than that of least squares, ridge or lasso.",
        "Fang, Figure 2",
        "A baseline's rise in FDR minus AWTE's, least over baselines and n",
        lambda paper: _least_extra_growth(paper, "fdr"),
        above=0,
    ),
    Claim(
        "awte_loses_when_easy",
        "With few samples and little noise, AWTE finds edges less well than the baselines.",
        "Fang, Figure 3",
        "AWTE's distance minus a baseline's at the least n and noise, least over baselines",
        _deficit_when_easy,
        above=0,
    ),
    Claim(
        "awte_wins_when_hard",
        "With many samples and much noise, AWTE finds edges better than the baselines.",
        "Fang, Figure 3",
        "A baseline's distance minus AWTE's at the greatest n and noise, least over baselines",
        lambda paper: _lead_when_hard(paper, "distance"),
        above=0,
    ),
    Claim(
        "awte_beats_fair_baselines",
        "AWTE is more accurate than conventional regression (here, baselines with an intercept).",
        "Fang, abstract",
        "A baseline's INER minus AWTE's at the greatest n and noise, least over baselines",
        lambda intercept: _lead_when_hard(intercept, "iner"),
        above=0,
    ),
    Claim(
        "least_squares_spreads_widely",
        "Least squares and ridge have a wide range of INER even with many samples and little noise.",
        "Fang, section 4",
        "Their mean absolute deviation of INER minus AWTE's, at the greatest n and noise 1, the lesser",
        _extra_spread,
        above=0,
    ),
    Claim(
        "lasso_better_in_high_noise",
        "With many samples and noise above 1, lasso finds edges better than least squares and ridge.",
        "Fang, section 4",
        "Lasso's distance minus theirs at the greatest n, greatest over those noise levels",
        lambda paper: greatest(_lasso_gaps(paper, noisy=True)),
        below=0,
    ),
    Claim(
        "lasso_worse_in_low_noise",
        "With many samples and noise up to 1, lasso finds edges less well than least squares and ridge.",
        "Fang, section 4",
        "Lasso's distance minus theirs at the greatest n, least over those noise levels",
        lambda paper: least(_lasso_gaps(paper, noisy=False)),
        above=0,
    ),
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
