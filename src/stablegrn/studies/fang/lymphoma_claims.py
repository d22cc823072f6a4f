"""What Fang et al. say of the lymphoma network, its motif and survival."""

from collections.abc import Iterable, Mapping
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import binomtest, norm, pearsonr

from stablegrn.metrics.uncertainty import Estimate, Z, least
from stablegrn.studies.lookup import difference, rows_of
from stablegrn.studies.verdict import Claim

MOTIF_SIGNS = {"SPIB": 1, "BACH2": -1, "POU2F2": 1}
MOTIF_TARGETS = ("IRF4", "AICDA")


def _effects(table: pd.DataFrame, signs: Mapping[str, int], targets: tuple[str, ...]) -> list[Estimate]:
    """AWTE's coefficients times the signs that the paper gives them, for the pairs that the cohort has."""
    return [
        Estimate.normal(sign * edge.coefficient, abs(edge.coefficient) / edge.score)  # the score is |t|
        for (regulator, sign), target in product(signs.items(), targets)
        for edge in rows_of(table, method="awte", regulator=regulator, target=target).itertuples()
    ]


def _stronger(groups: pd.DataFrame, regulators: tuple[str, ...], one: str, other: str) -> Estimate:
    signs = {gene: MOTIF_SIGNS[gene] for gene in regulators}
    sides = (_effects(rows_of(groups, group=group), signs, MOTIF_TARGETS) for group in (one, other))
    return least(map(difference, *sides))


def _significant_only_under(edges: pd.DataFrame, method: str, other: str, sign: int, **pair: str) -> Estimate:
    """Return by how much one method's signed z passes 1.96, or the other's falls short: the lesser."""
    own = rows_of(edges, **pair).set_index("method")
    if own.empty:
        return Estimate.exact(np.nan)
    z = sign * np.sign(own["coefficient"]) * norm.isf(own["p_value"] / 2)
    return Estimate.exact(min(z[method] - Z, Z - z[other]))


def _lacking(edges: pd.DataFrame, regulators: Iterable[str]) -> str:
    absent = [gene for gene in dict.fromkeys(regulators) if gene not in set(edges["regulator"])]
    return f"The data lack {', '.join(absent)}." if absent else ""


def _other_data(substitute: bool, edges: pd.DataFrame, printed: pd.DataFrame) -> str:
    """The printed values need the paper's cohort, and all its regulators: each one changes the others."""
    if substitute:
        return "It is about the paper's own data, and this is another cohort."
    return _lacking(edges, printed["regulator"])


def _correlation_with_printed(edges: pd.DataFrame, printed: pd.DataFrame) -> Estimate:
    both = rows_of(edges, method="awte").merge(printed, on=["regulator", "target"])
    result = pearsonr(both["coefficient"], both["awte"])
    return Estimate(result.statistic, *result.confidence_interval())


def _permutation_p(survival: pd.DataFrame) -> Estimate:
    if survival.empty:
        return Estimate.exact(np.nan)
    test = survival.iloc[0]
    as_large = round(test["permutation_p"] * (test["permutations"] + 1)) - 1
    return Estimate(test["permutation_p"], *binomtest(as_large, int(test["permutations"])).proportion_ci())


CLAIMS = [
    Claim(
        "awte_coefficients",
        "AWTE gives the printed coefficients.",
        "Fang, Table A1",
        "Correlation of our coefficients with the printed ones",
        _correlation_with_printed,
        above=0.9,
        obstacle=_other_data,
    ),
    Claim(
        "motif",
        "SPIB and POU2F2 go with more IRF4 and AICDA, and BACH2 with less.",
        "Fang, Table A1",
        "AWTE's coefficient times the paper's sign, least over those of the six edges that the cohort has",
        lambda edges: least(_effects(edges, MOTIF_SIGNS, MOTIF_TARGETS)),
        above=0,
    ),
    Claim(
        "bcl6_lowers_irf4",
        "BCL6 goes with less IRF4.",
        "Fang, section 3.3",
        "AWTE's coefficient",
        lambda edges: least(_effects(edges, {"BCL6": 1}, ("IRF4",))),
        below=0,
    ),
    Claim(
        "irf8_lowers_irf4",
        "IRF8 goes with less IRF4.",
        "Fang, section 3.3",
        "AWTE's coefficient",
        lambda edges: least(_effects(edges, {"IRF8": 1}, ("IRF4",))),
        below=0,
    ),
    Claim(
        "bach2_irf4_only_under_awte",
        "BACH2 goes with less IRF4 significantly under AWTE, and not under least squares.",
        "Fang, section 3.3",
        "The lesser of the two methods' margins from p = 0.05, as normal deviates",
        lambda edges: _significant_only_under(edges, "awte", "ols", -1, regulator="BACH2", target="IRF4"),
        above=0,
        obstacle=_other_data,
    ),
    Claim(
        "bcl6_aicda_only_under_least_squares",
        "BCL6 goes with more AICDA significantly under least squares, and not under AWTE.",
        "Fang, section 3.3",
        "The lesser of the two methods' margins from p = 0.05, as normal deviates",
        lambda edges: _significant_only_under(edges, "ols", "awte", 1, regulator="BCL6", target="AICDA"),
        above=0,
        obstacle=_other_data,
    ),
    Claim(
        "genes_not_normal",
        "Most of the genes fail a test of normality.",
        "Fang, Figure A4",
        "Share of genes with a Shapiro-Wilk p < 0.05",
        lambda normality: Estimate.exact((normality.groupby("gene")["p_value"].first() < 0.05).mean()),
        above=0.5,
    ),
    Claim(
        "bach2_weaker_in_abc",
        "BACH2 holds IRF4 and AICDA down less in ABC patients than in GCB patients.",
        "Fang, Figure A5",
        "Strength of the negative coefficient in GCB minus that in ABC, the lesser of the two edges",
        lambda groups: _stronger(groups, ("BACH2",), "GCB", "ABC"),
        above=0,
    ),
    Claim(
        "activators_stronger_in_abc",
        "SPIB and POU2F2 raise IRF4 and AICDA more in ABC patients than in GCB patients.",
        "Fang, Figure A5",
        "Coefficient in ABC minus that in GCB, least over the edges that the cohort has",
        lambda groups: _stronger(groups, ("SPIB", "POU2F2"), "ABC", "GCB"),
        above=0,
    ),
    Claim(
        "signature_separates_survival",
        "The motif's regulators separate patients by survival.",
        "Fang, Figure A6",
        "Permutation p-value of their Cox score",
        _permutation_p,
        below=0.05,
        obstacle=lambda edges: _lacking(edges, MOTIF_SIGNS),
    ),
]
