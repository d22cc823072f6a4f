"""What Fang et al. say of Figures 1 to 3. They are box plots, so the claims compare medians."""

from itertools import product

import pandas as pd

from stablegrn.metrics.uncertainty import Estimate, greatest, least, mean_of, median_contrast
from stablegrn.studies.lookup import by_run
from stablegrn.studies.verdict import Claim

BASELINES = ("ols", "ridge", "lasso")


def _ends(paper: pd.DataFrame, measure: str, method: str, samples: int) -> list[pd.Series]:
    """The runs at the highest noise level, and at the lowest."""
    levels = paper["level"].max(), paper["level"].min()
    return [by_run(paper, measure, method=method, samples=samples, level=level) for level in levels]


def _least_growth(paper: pd.DataFrame, measure: str) -> Estimate:
    cells = product(("awte", *BASELINES), set(paper["samples"]))
    return least(median_contrast(_ends(paper, measure, *cell), [1, -1]) for cell in cells)


def _least_extra_growth(paper: pd.DataFrame, measure: str) -> Estimate:
    return least(
        median_contrast(
            _ends(paper, measure, method, samples) + _ends(paper, measure, "awte", samples), [1, -1, -1, 1]
        )
        for method, samples in product(BASELINES, set(paper["samples"]))
    )


def _gap(runs: pd.DataFrame, measure: str, one: str, other: str, **cell: object) -> Estimate:
    return median_contrast([by_run(runs, measure, method=method, **cell) for method in (one, other)], [1, -1])


def _deficit_when_easy(paper: pd.DataFrame) -> Estimate:
    cell = {"samples": paper["samples"].min(), "level": paper["level"].min()}
    return least(_gap(paper, "distance", "awte", method, **cell) for method in BASELINES)


def _lead_when_hard(paper: pd.DataFrame) -> Estimate:
    cell = {"samples": paper["samples"].max(), "level": paper["level"].max()}
    return least(_gap(paper, "distance", method, "awte", **cell) for method in BASELINES)


def _lasso_gaps(paper: pd.DataFrame, noisy: bool) -> list[Estimate]:
    levels = [level for level in set(paper["level"]) if (level > 1) == noisy]
    return [
        _gap(paper, "distance", "lasso", method, samples=paper["samples"].max(), level=level)
        for method, level in product(("ols", "ridge"), levels)
    ]


def _least_deficit(intercept: pd.DataFrame) -> Estimate:
    return least(
        _gap(cell, "iner", "awte", method)
        for (_, cell), method in product(intercept.groupby(["samples", "level"]), BASELINES)
    )


def _extra_spread(paper: pd.DataFrame) -> Estimate:
    def spread(method: str) -> pd.Series:
        error = by_run(paper, "iner", method=method, samples=paper["samples"].max(), level=1)
        return (error - error.median()).abs()

    return least(mean_of(spread(method) - spread("awte")) for method in ("ols", "ridge"))


CLAIMS = [
    Claim(
        "noise_raises_iner",
        "More noise gives every method a larger INER.",
        "Fang, Figure 1",
        "Rise in median INER from the lowest noise level to the highest, least over methods and n",
        lambda paper: _least_growth(paper, "iner"),
        above=0,
    ),
    Claim(
        "noise_raises_fdr",
        "More noise gives every method a larger FDR.",
        "Fang, Figure 2",
        "Rise in median FDR from the lowest noise level to the highest, least over methods and n",
        lambda paper: _least_growth(paper, "fdr"),
        above=0,
    ),
    Claim(
        "awte_iner_grows_less",
        "AWTE's INER grows less with noise than that of least squares, ridge or lasso.",
        "Fang, Figure 1",
        "A baseline's rise in median INER minus AWTE's, least over baselines and n",
        lambda paper: _least_extra_growth(paper, "iner"),
        above=0,
    ),
    Claim(
        "awte_fdr_grows_less",
        "AWTE's FDR grows less with noise than that of least squares, ridge or lasso.",
        "Fang, Figure 2",
        "A baseline's rise in median FDR minus AWTE's, least over baselines and n",
        lambda paper: _least_extra_growth(paper, "fdr"),
        above=0,
    ),
    Claim(
        "awte_loses_when_easy",
        "With few samples and little noise, AWTE finds edges less well than the baselines.",
        "Fang, Figure 3",
        "AWTE's median distance minus a baseline's at the least n and noise, least over baselines",
        _deficit_when_easy,
        above=0,
    ),
    Claim(
        "awte_wins_when_hard",
        "With many samples and much noise, AWTE finds edges better than the baselines.",
        "Fang, Figure 3",
        "A baseline's median distance minus AWTE's at the greatest n and noise, least over baselines",
        _lead_when_hard,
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
        "Lasso's median distance minus theirs at the greatest n, greatest over those noise levels",
        lambda paper: greatest(_lasso_gaps(paper, noisy=True)),
        below=0,
    ),
    Claim(
        "lasso_worse_in_low_noise",
        "With many samples and noise up to 1, lasso finds edges less well than least squares and ridge.",
        "Fang, section 4",
        "Lasso's median distance minus theirs at the greatest n, least over those noise levels",
        lambda paper: least(_lasso_gaps(paper, noisy=False)),
        above=0,
    ),
]

# Not the paper's claim, but our criticism of it.
FINDINGS = [
    Claim(
        "intercept_beats_awte",
        "AWTE's lead comes from baselines without an intercept. With one, least squares, ridge and lasso "
        "are all more accurate than AWTE.",
        "Fair baselines",
        "AWTE's median INER minus a baseline's, least over baselines, n and noise levels",
        _least_deficit,
        above=0,
    )
]
