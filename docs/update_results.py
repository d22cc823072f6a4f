"""Rewrite the generated tables of results.md, and copy its figures: python docs/update_results.py RESULTS"""

import re
import shutil
import sys
from pathlib import Path

import pandas as pd

from stablegrn.tables import read_table

PAGE = Path(__file__).with_name("results.md")
GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown(table: pd.DataFrame) -> str:
    rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3f}" if 0 < abs(value) < 1 else f"{value:.3g}"


def figure(row: pd.Series) -> str:
    interval = f" ({number(row['low'])} to {number(row['high'])})" if row["low"] < row["high"] else ""
    return "" if pd.isna(row["value"]) else number(row["value"]) + interval


def verdict(row: pd.Series) -> str:
    word = f"**{row['verdict']}**" if row["verdict"] == "not reproduced" else row["verdict"]
    mixed = row["readings"] > 1 and row["readings"] not in (row["holds"], row["fails"])
    return f"{word}: {row['holds']} hold, {row['fails']} fail" if mixed else word


def verdicts(claims: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "Claim": claims["claim"] + " (" + claims["where"].str.split(", ", n=1).str[-1] + ")",
        "Criterion": claims["criterion"],
        "Our figure (95% interval)": claims.apply(figure, axis=1),
        "Verdict": claims.apply(verdict, axis=1),
    }
    return pd.DataFrame(columns)


def counts(claims: pd.DataFrame) -> pd.DataFrame:
    table = pd.crosstab(claims["data"], claims["verdict"], margins=True)
    return table.loc[[*claims["data"].unique(), "All"]].reset_index(names="Data")


def fair_baselines(results: Path) -> pd.DataFrame:
    designs = {"paper": "As in the paper", "intercept": "With an intercept", "two_groups": "And two groups"}
    methods = {"awte": "AWTE", "ols": "Least squares", "ridge": "Ridge", "lasso": "Lasso"}
    cell = "measure == 'iner' and samples == 3200 and level == 1"
    medians = {
        label: read_table(results / "noise" / name / "summary.tsv").query(cell).set_index("method")["median"]
        for name, label in designs.items()
    }
    table = pd.DataFrame(medians).T[list(methods)].rename(columns=methods).round(1)
    return table.reset_index(names="Median INER, n = 3,200, noise 1")


def update(results: Path) -> None:
    """A block is named by the `data` of its claims, or is one of the two other tables."""
    claims = read_table(results / "claims.tsv")
    if (claims["verdict"] == "too few runs").any():
        sys.exit(f"{results} holds a trial run.")
    tables = {data: verdicts(rows) for data, rows in claims.groupby("data")}
    tables |= {"counts": counts(claims), "fair baselines": fair_baselines(results)}
    text = GENERATED.sub(
        lambda block: f"{block[1]}\n{markdown(tables[block[2]])}\n{block[3]}", PAGE.read_text("utf-8")
    )
    PAGE.write_text(text, "utf-8")
    for name in re.findall(r"\(figures/(.+?)\)", text):
        (source,) = (path for path in results.rglob(name) if "quick" not in path.relative_to(results).parts)
        shutil.copyfile(source, PAGE.parent / "figures" / name)


if __name__ == "__main__":
    update(Path(sys.argv[1]))
