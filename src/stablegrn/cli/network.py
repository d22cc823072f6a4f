"""`stablegrn static` and `stablegrn dynamic`."""

import logging
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import pandas as pd

from stablegrn.cli.paths import check_outputs, list_path, table_path
from stablegrn.edges import files
from stablegrn.edges.infer import infer_dynamic, infer_static
from stablegrn.errors import InputError
from stablegrn.expression.dataset import Dataset
from stablegrn.expression.genes import read_gene_list
from stablegrn.expression.read import read_dataset
from stablegrn.expression.samples import sheet_columns
from stablegrn.expression.series import split_series

log = logging.getLogger(__name__)

PLOT_ENDINGS = (".png", ".pdf", ".svg")


def static(options: Namespace) -> None:
    (dataset,), settings = _read(options, timed=False)
    names = _covariate_names(options)
    covariates = sheet_columns(dataset.samples, names) if names else None
    _write(infer_static(dataset.values, covariates=covariates, **settings), options)


def dynamic(options: Namespace) -> None:
    datasets, settings = _read(options, timed=True)
    series = [one for dataset in datasets for one in split_series(dataset, options.even_steps)]
    names = _covariate_names(options)
    covariates = [sheet_columns(one.samples, names) for one in series] if names else None
    _write(infer_dynamic([one.values for one in series], covariates=covariates, **settings), options)


def _read(options: Namespace, timed: bool) -> tuple[list[Dataset], dict[str, Any]]:
    """Return the data, and the arguments of the fit."""
    tables = [table_path(name, options) for name in options.tables]
    if len({table.resolve() for table in tables}) < len(tables):
        raise InputError("A table is given twice, which would count its evidence twice. Give each once.")
    lists = [list_path(name, options) for name in (options.regulators, options.targets)]
    _check_endings(options)
    check_outputs(_outputs(options), filter(None, [*tables, *lists, options.samples, options.symbols]))
    regulators, targets = (None if path is None else read_gene_list(path) for path in lists)

    reading = _picked(options, "genes_in", "samples", "symbols", "symbol_column", "sheet", "platform")
    genes = [*(regulators or []), *(targets or [])]
    settings = _picked(options, "method", "seed", "stability", "threads", "transform")
    settings.update(regulators=regulators, targets=targets, progress=sys.stderr.isatty())
    return [read_dataset(table, genes=genes, timed=timed, **reading) for table in tables], settings


def _picked(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(options, name) for name in names}


def _covariate_names(options: Namespace) -> list[str]:
    return [name.strip() for names in options.covariates for name in names.split(",") if name.strip()]


def _outputs(options: Namespace) -> list[Path]:
    table = None if options.output == "-" else Path(options.output)
    return [path for path in (table, options.graphml, options.xlsx, options.plot) if path is not None]


def _check_endings(options: Namespace) -> None:
    if options.plot and options.plot.suffix.lower() not in PLOT_ENDINGS:
        raise InputError(f"The name of the plot, {options.plot}, must end in {', '.join(PLOT_ENDINGS)}.")
    if Path(options.output).suffix.lower() in (".xlsx", ".xls", ".graphml", *PLOT_ENDINGS):
        raise InputError(
            "-o writes text: end its name in .tsv or .csv. See also --xlsx, --graphml and --plot."
        )


def _write(edges: pd.DataFrame, options: Namespace) -> None:
    if options.output == "-":
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        files.print_edges(edges, sys.stdout)
    else:
        files.write_edges(edges, options.output)
    if options.graphml:
        files.write_graphml(edges, options.graphml)
    if options.xlsx:
        files.write_workbook(edges, options.xlsx)
    if options.plot:
        from stablegrn.figures.network import draw_network
        from stablegrn.figures.style import save_figure

        title = f"{', '.join(Path(name).name for name in options.tables)} ({edges.attrs['method']})"
        save_figure(draw_network(edges, title), [options.plot])
    if outputs := _outputs(options):
        log.info(f"Wrote {', '.join(map(str, outputs))}.")
