"""Hidden factors as programmes: the genes that move together, and what they go with."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from stablegrn.arrays import Floats, Ints
from stablegrn.errors import counted, listed
from stablegrn.expression.numbers import is_missing
from stablegrn.prepare.covariates import MAX_CODES
from stablegrn.prepare.problem import Problem
from stablegrn.prepare.residuals import residuals
from stablegrn.tables import PAIR

MOST_PROGRAMMES = 20
SEED_GENES, ROUNDS = 1000, 50
ALIKE = 0.8  # programmes that are so correlated are one
LEADING_GENES, CLOSEST_REGULATORS = 25, 8
MEMBER = 0.4  # the correlation from which a gene belongs to a programme
FOLLOWS_SHARE, FOLLOWS_P = 0.25, 0.01  # of its variance, and after allowing for all the comparisons


@dataclass(frozen=True)
class Programmes:
    problem: Problem
    values: pd.DataFrame  # samples x programmes, each of variance 1
    loadings: pd.DataFrame  # genes x programmes: correlations
    closest: Ints  # each gene's programme

    @classmethod
    def of(cls, problem: Problem, factors: Floats) -> "Programmes":
        """Group the genes by how they follow the factors. The programme with most variance comes first."""
        factors = factors * np.sqrt(len(factors))
        loadings = problem.standardised().T @ factors / len(factors)
        turn = _directions(loadings)
        loadings = loadings @ turn
        names = [f"P{number + 1}" for number in range(turn.shape[1])]
        samples = pd.Index(range(len(factors)) if problem.samples is None else problem.samples, name="sample")
        return cls(
            problem,
            pd.DataFrame(factors @ turn, samples, names),
            pd.DataFrame(loadings, problem.genes, names),
            np.abs(loadings).argmax(axis=1),
        )

    def explaining(self, edges: pd.DataFrame) -> np.ndarray:
        """For each edge that is not selected, name its target's programme, if both genes follow that."""
        follows = self.loadings.abs().to_numpy() >= MEMBER
        regulator, target = (self.loadings.index.get_indexer(edges[role]) for role in PAIR)
        own = self.closest[target]
        shared = (regulator >= 0) & follows[regulator, own] & follows[target, own] & ~edges["selected"]
        return np.array([*self.loadings.columns, np.nan], dtype=object)[np.where(shared, own, -1)]

    def tables(self, sheet: pd.DataFrame | None) -> dict[str, pd.DataFrame]:
        follows, rows, members = self._follows(sheet), [], {}
        for number, (name, loading) in enumerate(self.loadings.items()):
            own = loading[self.closest == number]
            members[name] = _strongest(own)
            rows.append(
                {
                    "programme": name,
                    "variance_share": np.sum(own**2) / len(loading),
                    "genes": len(members[name]),
                    "leading_genes": _listed(members[name].head(LEADING_GENES)),
                    "regulators": _listed(self._regulators(name).head(CLOSEST_REGULATORS)),
                    "follows": follows[name],
                }
            )
        genes = pd.concat(members, names=["programme", "gene"]).rename("correlation").reset_index()
        return {"programmes": pd.DataFrame(rows), "programme_values": self.values, "programme_genes": genes}

    def summary(self) -> str:
        share = (self.loadings**2).max(axis=1).mean()
        count = counted(self.values.shape[1], "programme")
        leaders = dict.fromkeys(gene for name in self.loadings for gene in self._regulators(name).index[:1])
        closest = f" The regulators closest to them: {listed(leaders, 12)}." * bool(leaders)
        return f"Found {count} of genes that move together, with {share:.0%} of the variance.{closest}"

    def _regulators(self, programme: str) -> pd.Series:
        return _strongest(self.loadings.loc[self.loadings.index.isin(self.problem.regulators), programme])

    def _follows(self, sheet: pd.DataFrame | None) -> dict[str, str]:
        """Name the columns or single samples that explain much of each programme, and more than by chance."""
        values, shares = self.values.to_numpy(), {}
        level = FOLLOWS_P / values.shape[1]
        for row in np.unique(np.abs(values).argmax(axis=0)):
            alone = pd.Series(np.arange(len(values)) == row)
            shares[f"sample {self.values.index[row]}"] = _explained_share(values, alone, level / len(values))
        if sheet is not None:
            for name, column in sheet[~sheet.index.duplicated()].reindex(self.values.index).items():
                shares[name] = _explained_share(values, column, level / sheet.shape[1])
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


def _strongest(loading: pd.Series) -> pd.Series:
    return loading[loading.abs() >= MEMBER].sort_values(key=np.abs, ascending=False, kind="stable")


def _listed(loading: pd.Series) -> str:
    """Genes that fall as the programme rises are marked."""
    return ", ".join(f"{gene}{' (-)' * (value < 0)}" for gene, value in loading.items())


def _directions(loadings: Floats) -> Floats:
    """Return factors x programmes of length 1, each the first component of the genes that are closest to it.

    This is k-means for lines through the origin. Programmes may be correlated, as cell types and pathways
    are: at right angles, one that opposes several others would be split among them.
    """
    turn = _first_directions(loadings)
    while True:
        for _ in range(ROUNDS):
            own = _own_loadings(loadings, turn)
            turn = loadings.T @ own[:, own.any(axis=0)]
            turn /= np.linalg.norm(turn, axis=0)
        own = _own_loadings(loadings, turn)
        sign = np.where(np.sum(own**3, axis=0) < 0, -1, 1)  # most genes rise with it
        turn = (turn * sign)[:, np.argsort(-np.sum(own**2, axis=0), kind="stable")]
        alike = np.triu(np.abs(turn.T @ turn), 1).max(axis=0)
        if alike.max() < ALIKE:
            return turn
        turn = np.delete(turn, alike.argmax(), axis=1)


def _first_directions(loadings: Floats) -> Floats:
    """Choose among the factors and the genes, each time the direction that adds most variance."""
    seeds = loadings[np.argsort(-np.sum(loadings**2, axis=1), kind="stable")[:SEED_GENES]]
    seeds = np.vstack([np.eye(loadings.shape[1]), seeds])
    seeds /= np.maximum(np.linalg.norm(seeds, axis=1, keepdims=True), 1e-300)
    gain, chosen = np.square(seeds.astype(np.float32) @ loadings.T.astype(np.float32)), []
    for _ in range(min(loadings.shape[1], MOST_PROGRAMMES)):
        chosen.append(gain.sum(axis=1).argmax())
        gain -= gain[chosen[-1]].copy()
        np.maximum(gain, 0, out=gain)
    return seeds[chosen].T


def _own_loadings(loadings: Floats, turn: Floats) -> Floats:
    """Return genes x programmes, with zeros but for each gene's closest."""
    turned = loadings @ turn
    return turned * (np.abs(turned).argmax(axis=1)[:, None] == np.arange(turn.shape[1]))
