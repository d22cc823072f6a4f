"""Fill the report's template."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from stablegrn.tables import read_table

MOST_ROWS = 60


def render_report(
    folder: Path,
    sections: Mapping[str, Mapping[str, Mapping[str, Any]]],
    claims: pd.DataFrame,
    findings: pd.DataFrame,
    not_run: Sequence[str],
    settings: str,
    provenance: Mapping[str, pd.DataFrame],
) -> str:
    """Return the page. Each section maps a path under `folder` to its title, caption and `draw`.

    The section "Verdicts" stands at the top.
    """
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["cell"] = _cell
    return environment.get_template("page.html").render(
        sections=sections,
        claims=claims,
        findings=findings,
        not_run=not_run,
        settings=settings,
        provenance=provenance,
        most_rows=MOST_ROWS,
        image=lambda path: base64.b64encode((folder / f"{path}.png").read_bytes()).decode(),
        table_at=lambda path: read_table(folder / f"{path}.tsv"),
    )


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return str(value)
