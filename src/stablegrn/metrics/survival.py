"""Does a Cox score of a few genes predict survival? One test decides, and nothing shown goes beyond it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from lifelines import KaplanMeierFitter
from scipy.special import chdtri

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.metrics.cox import fit_cox
from stablegrn.prepare.residuals import independent_columns, residuals
from stablegrn.prepare.scaling import standardise
from stablegrn.seeds import generator

LEVEL = 0.05


@dataclass(frozen=True)
class Patients:
    genes: Floats  # patients x genes, with the covariates regressed out and of unit variance
    covariates: Floats  # patients x columns, of unit variance; there may be none
    time: Floats
    event: Bools

    @classmethod
    def of(cls, genes: Floats, covariates: Floats, time: Floats, event: Bools) -> "Patients":
        return cls(
            standardise(residuals(genes, covariates)).values, standardise(covariates).values, time, event
        )


def survival_table(
    patients: Patients, genes: Sequence[str], groups: Floats | None, seed: int, folds: int, permutations: int
) -> pd.DataFrame:
    """Return the rows of the Kaplan-Meier curves, then one for each gene. All carry the test's p-value.

    The curve of all patients is always given, and those of high and low scores only if the test passes:
    without a signal, fitting parts them one way and cross-validation the other. `groups` holds indicator
    columns, for a second set of hazard ratios that is adjusted for them.
    """
    time, event = patients.time, patients.event
    p_value = permutation_p(patients, seed, permutations)
    members = {"all": np.ones(len(time), dtype=bool)}
    if p_value <= LEVEL:
        high = high_risk(patients, generator(seed, "survival folds").permutation(len(time)) % folds)
        members |= {"high": high, "low": ~high}
    curves = [
        _kaplan_meier(time[chosen], event[chosen]).assign(risk=risk)
        for risk, chosen in members.items()
        if chosen.any()
    ]
    ratios = pd.DataFrame(
        {"gene": genes, **_hazard_ratios("hazard_ratio", patients, np.empty((len(time), 0)))}
    )
    if groups is not None:
        ratios = ratios.assign(**_hazard_ratios("adjusted_ratio", patients, groups))
    test = {
        "patients": len(time),
        "deaths": event.sum(),
        "permutations": permutations,
        "permutation_p": p_value,
    }
    return pd.concat([*curves, ratios], ignore_index=True).assign(signature=", ".join(genes), **test)


def permutation_p(patients: Patients, seed: int, permutations: int) -> float:
    """Return how often a score fitted to permuted genes has as high a likelihood as the real one."""

    def likelihood(genes: Floats) -> float:
        return fit_cox(np.hstack([genes, patients.covariates]), patients.time, patients.event).value

    observed, rng = likelihood(patients.genes), generator(seed, "survival")
    as_high = sum(likelihood(rng.permutation(patients.genes)) >= observed for _ in range(permutations))
    return (1 + as_high) / (1 + permutations)


def high_risk(patients: Patients, fold: Ints) -> Bools:
    """Say whose score is above the median, both being learned from the other folds."""
    design = np.hstack([patients.genes, patients.covariates])
    high = np.zeros(len(design), dtype=bool)
    for held_out in (fold == index for index in np.unique(fold)):
        beta = fit_cox(design[~held_out], patients.time[~held_out], patients.event[~held_out]).coefficient
        score = patients.genes @ beta[: patients.genes.shape[1]]
        high[held_out] = score[held_out] > np.median(score[~held_out])
    return high


def _hazard_ratios(name: str, patients: Patients, others: Floats) -> dict[str, Floats]:
    """Return each gene's ratio for one standard deviation, given the rest, with Scheffé's joint intervals.

    One of those excludes 1 only if the Wald test of all the genes together passes.
    """
    count, rest = patients.genes.shape[1], np.hstack([patients.covariates, others])
    fit = fit_cox(
        np.hstack([patients.genes, rest[:, independent_columns(rest)]]), patients.time, patients.event
    )
    beta = fit.coefficient[:count]
    reach = np.sqrt(chdtri(count, LEVEL) * np.linalg.inv(fit.information).diagonal()[:count])
    return {name: np.exp(beta), f"{name}_low": np.exp(beta - reach), f"{name}_high": np.exp(beta + reach)}


def _kaplan_meier(time: Floats, event: Bools) -> pd.DataFrame:
    fitted = KaplanMeierFitter().fit(time, event, label="survival")
    curve = fitted.confidence_interval_.set_axis(["low", "high"], axis="columns")
    return fitted.survival_function_.join([curve, fitted.event_table[["at_risk", "censored"]]]).reset_index(
        names="time"
    )
