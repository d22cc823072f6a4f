"""Hidden factors as programmes: the genes that move together, and what they go with."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from stablegrn.arrays import Floats
from stablegrn.expression.names import counted
from stablegrn.expression.numbers import is_missing
from stablegrn.prepare.covariates import MAX_CODES
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import residuals

MOST_PROGRAMMES = 20
LEADING_GENES, CLOSEST_REGULATORS = 25, 8
MEMBER = 0.4  # the correlation from which a gene belongs to a programme
FOLLOWS_SHARE, FOLLOWS_P = 0.25, 0.01  # of its variance, and after allowing for all the comparisons


@dataclass(frozen=True)
class Programmes:
    problem: Problem
    values: pd.DataFrame  # samples x programmes, each of variance 1
    loadings: pd.DataFrame  # genes x programmes: correlations

    @classmethod
    def of(cls, problem: Problem, factors: Floats) -> "Programmes":
        """Rotate the factors so that each has genes of its own, most of which rise with it."""
        table = problem.standardised()
        values = factors[:, :MOST_PROGRAMMES] * np.sqrt(len(table))
        loadings = table.T @ values / len(table)
        turn = _varimax(loadings)
        turn *= np.where(((loadings @ turn) ** 3).sum(axis=0) < 0, -1, 1)
        turn = turn[:, np.argsort(-((loadings @ turn) ** 2).sum(axis=0))]
        names = [f"P{number + 1}" for number in range(len(turn))]
        samples = pd.Index(range(len(table)) if problem.samples is None else problem.samples, name="sample")
        return cls(
            problem,
            pd.DataFrame(values @ turn, samples, names),
            pd.DataFrame(loadings @ turn, problem.genes, names),
        )

    def explaining(self, edges: pd.DataFrame) -> np.ndarray:
        """For each edge that is not selected, name the programme to which both its genes belong, if any."""
        strength = self.loadings.abs().to_numpy()
        own = np.append(np.where(strength.max(axis=1) >= MEMBER, strength.argmax(axis=1), -1), -1)
        regulator, target = (
            own[self.loadings.index.get_indexer(edges[role])] for role in ("regulator", "target")
        )
        shared = np.where((regulator == target) & ~edges["selected"], target, -1)
        return np.array([*self.loadings.columns, None], dtype=object)[shared]

    def tables(self, sheet: pd.DataFrame | None) -> dict[str, pd.DataFrame]:
        regulators = self.loadings.loc[self.loadings.index.isin(self.problem.regulators)]
        follows = self._follows(sheet)
        rows = [
            {
                "programme": name,
                "variance_share": np.mean(loading**2),
                "genes": int((loading.abs() >= MEMBER).sum()),
                "leading_genes": _strongest(loading, LEADING_GENES),
                "regulators": _strongest(regulators[name], CLOSEST_REGULATORS),
                "follows": follows[name],
            }
            for name, loading in self.loadings.items()
        ]
        members = (
            self.loadings.rename_axis(index="gene", columns="programme")
            .stack()
            .rename("correlation")
            .reset_index()
        )
        members = members[members["correlation"].abs() >= MEMBER]
        order = np.lexsort(
            [-members["correlation"].abs(), self.loadings.columns.get_indexer(members["programme"])]
        )
        members = members.iloc[order][["programme", "gene", "correlation"]].reset_index(drop=True)
        return {"programmes": pd.DataFrame(rows), "programme_values": self.values, "programme_genes": members}

    def summary(self) -> str:
        share = (self.loadings**2).mean().sum()
        count = counted(self.values.shape[1], "programme")
        return f"Found {count} of genes that move together, with {share:.0%} of the variance."

    def _follows(self, sheet: pd.DataFrame | None) -> dict[str, str]:
        """Name the columns that explain much of each programme, and more than chance would."""
        shares = {}
        if sheet is not None:
            sheet = sheet[~sheet.index.duplicated()].reindex(self.values.index)
            level = FOLLOWS_P / max(sheet.shape[1] * self.values.shape[1], 1)
            shares = {
                name: _explained_share(self.values.to_numpy(), column, level)
                for name, column in sheet.items()
            }
        table = pd.DataFrame(shares, self.values.columns, dtype=float)
        return {
            name: ", ".join(
                f"{column} ({share:.0%})" for column, share in row[row >= FOLLOWS_SHARE].nlargest(3).items()
            )
            for name, row in table.iterrows()
        }


def _explained_share(values: Floats, column: pd.Series, level: float) -> Floats:
    """Return the adjusted R squared on a column of numbers or of categories; 0 where it may be chance."""
    text = column.astype(object).map(lambda cell: "" if pd.isna(cell) else str(cell).strip())
    known = ~text.map(lambda cell: is_missing(cell) and cell.casefold() != "none").to_numpy(bool)
    text, values = text[known], values[known]
    numbers = pd.to_numeric(text, errors="coerce")
    measured = bool(np.isfinite(numbers).all()) and numbers.nunique() > MAX_CODES
    terms = 1 if measured else text.nunique() - 1
    if not 0 < terms <= len(text) - 4:
        return np.zeros(values.shape[1])
    values = values - values.mean(axis=0)
    if measured:
        left = residuals(values, numbers.to_numpy(float)[:, None])
    else:
        left = values - pd.DataFrame(values).groupby(text.to_numpy()).transform("mean").to_numpy()
    unexplained, spare = np.maximum(left.var(axis=0) / values.var(axis=0), 1e-12), len(text) - 1 - terms
    chance = fdtrc(terms, spare, np.maximum(1 / unexplained - 1, 0) * spare / terms)
    return np.where(chance < level, 1 - unexplained * (len(text) - 1) / spare, 0)


def _strongest(loading: pd.Series, most: int) -> str:
    """List the members that follow it most closely. Those that fall as it rises are marked."""
    strength = loading.abs()
    genes = strength[strength >= MEMBER].nlargest(most).index
    return ", ".join(f"{gene}{' (-)' * bool(loading[gene] < 0)}" for gene in genes)


def _varimax(loadings: Floats) -> Floats:
    """Return Kaiser's rotation, which makes each column's squared loadings as unequal as they can be."""
    turn, best = np.eye(loadings.shape[1]), 0.0
    for _ in range(500):
        turned = loadings @ turn
        squares = turned * turned
        left, gains, right = np.linalg.svd(loadings.T @ (turned * (squares - squares.mean(axis=0))))
        turn = left @ right
        if gains.sum() <= best * (1 + 1e-8):
            break
        best = gains.sum()
    return turn
