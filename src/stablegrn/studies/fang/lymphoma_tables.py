"""The tables of Fang et al.'s appendix, and the ROC against the reference edges."""

import numpy as np
import pandas as pd
from scipy.stats import probplot, shapiro

from stablegrn.metrics.ranking import PAIR, score_edges
from stablegrn.metrics.roc import roc_table

# Each table's method, its column in our edges, and its column in the printed tables.
APPENDIX = {
    "fang_tableA1": ("awte", "coefficient", "awte"),
    "fang_tableA2": ("awte", "p_value", "awte_p_value"),
    "fang_tableA3": ("ols", "coefficient", "lse"),
    "fang_tableA4": ("ridge", "coefficient", "ridge"),
    "fang_tableA5": ("lasso", "coefficient", "lasso"),
}


def printed_edges(printed: pd.DataFrame) -> pd.DataFrame:
    """Put the printed coefficients in the form of a cohort's edges."""
    return pd.concat(
        printed[PAIR].assign(method=method, coefficient=printed[theirs])
        for method, ours, theirs in APPENDIX.values()
        if ours == "coefficient"
    )


def against_reference(edges: pd.DataFrame, reference: pd.DataFrame) -> pd.DataFrame:
    """Mark each pair as true if the reference lists it, and as false otherwise, as the paper does."""
    return edges.assign(
        true=pd.MultiIndex.from_frame(edges[PAIR]).isin(pd.MultiIndex.from_frame(reference[PAIR]))
    )


def roc_curves(marked: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return each method's ROC, ranking the pairs by the size of `column`."""
    return pd.concat(
        roc_table(score_edges(own.assign(score=own[column].abs()), own[[*PAIR, "true"]])).assign(
            method=method
        )
        for method, own in marked.groupby("method")
    )


def appendix_table(name: str, edges: pd.DataFrame, printed: pd.DataFrame | None) -> pd.DataFrame:
    """Lay a table out as regulators x targets. With `printed`, the paper's rows and the agreement follow.

    P-values are correlated as logarithms, and their sign is the side of 0.05 on which they fall.
    """
    method, column, printed_column = APPENDIX[name]
    own = edges[edges["method"] == method]

    def wide(values: pd.DataFrame, cells: str) -> pd.DataFrame:
        matrix = values.pivot(index="regulator", columns="target", values=cells)
        return matrix.loc[values["regulator"].unique(), values["target"].unique()].reset_index()

    if printed is None:
        return wide(own, column)
    both = own.merge(printed, on=PAIR)[[column, printed_column]].to_numpy()
    ours, theirs = (np.log(np.maximum(both, 1e-300) / 0.05) if column == "p_value" else both).T
    table = pd.concat({"ours": wide(own, column), "printed": wide(printed, printed_column)}, names=["source"])
    agreement = {"correlation": np.corrcoef(ours, theirs)[0, 1], "sign_agreement": np.mean(ours * theirs > 0)}
    return table.reset_index("source").assign(**agreement)


def normality(table: pd.DataFrame) -> pd.DataFrame:
    """Return each gene's sorted values beside normal quantiles, and its Shapiro-Wilk p-value."""
    parts = []
    for gene, column in table.items():
        quantile, value = probplot(column.dropna(), fit=False)
        parts.append(
            pd.DataFrame(
                {"gene": gene, "quantile": quantile, "value": value, "p_value": shapiro(value).pvalue}
            )
        )
    return pd.concat(parts)
