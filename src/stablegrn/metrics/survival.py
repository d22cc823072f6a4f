"""Does a Cox score of a few genes, split at its median, separate survival?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.statistics import logrank_test

from stablegrn.arrays import Bools, Floats, Ints
from stablegrn.metrics.cox import RIDGE, fit_cox
from stablegrn.prepare.residuals import independent_columns, residuals
from stablegrn.prepare.scaling import standardise
from stablegrn.seeds import generator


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


def survival_tables(
    patients: Patients, groups: Floats | None, seed: int, folds: int, permutations: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the Kaplan-Meier curves and the tests of the cross-validated and the in-sample split.

    Both p-values repeat the whole procedure on permuted genes. The log-rank p-value, which ignores that
    the score was fitted, stands beside them. `groups` holds indicator columns for the adjusted hazard ratio.
    """
    fold = generator(seed, "survival folds").permutation(len(patients.time)) % folds
    curves, tests = [], []
    for name, folding in {"cross-validated": fold, "in-sample": None}.items():
        high = high_risk(patients, folding)
        observed = _separation(patients, high)
        orders = (generator(seed, "survival", index).permutation(len(high)) for index in range(permutations))
        shuffled = (replace(patients, genes=patients.genes[order]) for order in orders)
        as_large = sum(_separation(other, high_risk(other, folding)) >= observed for other in shuffled)
        time, event = patients.time, patients.event
        tests.append(
            {
                "split": name,
                "patients": len(time),
                "deaths": event.sum(),
                "permutations": permutations,
                "permutation_p": (1 + as_large) / (1 + permutations),
                "log_rank_p": logrank_test(time[high], time[~high], event[high], event[~high]).p_value,
                **_hazard_ratio("hazard_ratio", patients, high, np.empty((len(high), 0))),
                **_hazard_ratio("adjusted_ratio", patients, high, groups),
            }
        )
        for risk, chosen in {"high": high, "low": ~high}.items():
            curves.append(_kaplan_meier(time[chosen], event[chosen]).assign(split=name, risk=risk))
    return pd.concat(curves), pd.DataFrame(tests)


def high_risk(patients: Patients, fold: Ints | None) -> Bools:
    """Say whose score is above the median, both being learned from the other folds (or, with none, all)."""
    design = np.hstack([patients.genes, patients.covariates])
    high = np.zeros(len(design), dtype=bool)
    for held_out in [~high] if fold is None else [fold == index for index in np.unique(fold)]:
        training = held_out if fold is None else ~held_out
        beta, _ = fit_cox(design[training], patients.time[training], patients.event[training])
        score = patients.genes @ beta[: patients.genes.shape[1]]
        high[held_out] = score[held_out] > np.median(score[training])
    return high


def _separation(patients: Patients, high: Bools) -> float:
    """Return the split's gain in log-likelihood over the covariates; negative if high scores do better."""
    beta, with_split = fit_cox(np.column_stack([high, patients.covariates]), patients.time, patients.event)
    return float(
        np.sign(beta[0]) * (with_split - fit_cox(patients.covariates, patients.time, patients.event)[1])
    )


def _hazard_ratio(name: str, patients: Patients, high: Bools, others: Floats | None) -> dict[str, float]:
    """Return the split's hazard ratio, adjusted for the covariates and `others`; NaN without `others`."""
    if others is None:
        return dict.fromkeys([name, f"{name}_low", f"{name}_high"], np.nan)
    design = np.column_stack([high, patients.covariates, others])
    table = pd.DataFrame(design[:, independent_columns(design)]).rename(columns=str)
    table = table.assign(time=patients.time, event=patients.event)
    row = CoxPHFitter(penalizer=RIDGE / len(table)).fit(table, "time", "event").summary.loc["0"]
    ratio, low, top = row[["exp(coef)", "exp(coef) lower 95%", "exp(coef) upper 95%"]]
    return {name: ratio, f"{name}_low": low, f"{name}_high": top}


def _kaplan_meier(time: Floats, event: Bools) -> pd.DataFrame:
    fitted = KaplanMeierFitter().fit(time, event, label="survival")
    curve = fitted.confidence_interval_.set_axis(["low", "high"], axis="columns")
    return fitted.survival_function_.join([curve, fitted.event_table[["at_risk", "censored"]]]).reset_index(
        names="time"
    )
