"""The subcommands and their options. Nothing heavy is imported here."""

import argparse
from pathlib import Path
from typing import Any

from stablegrn.methods.registry import METHODS

FIRST_STEPS = """first steps:
  stablegrn example demo
  stablegrn static demo/expression.tsv --regulators demo/regulators.txt -o edges.tsv --plot network.png
  stablegrn score edges.tsv demo/reference.tsv"""

SCORE_RULES = """If the reference marks some pairs with 0, its pairs are the candidates; otherwise they are
each of its regulators with each of its genes. Self pairs are left out, a repeated row counts once, a
candidate that EDGES lacks scores zero, and tied pairs enter the ranking together."""


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"stablegrn {version('stablegrn')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stablegrn",
        description="Infer a signed, tested, stability-scored gene network from an expression table.",
        epilog=FIRST_STEPS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, work: str, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        one = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", epilog=epilog
        )
        one.set_defaults(work=f"stablegrn.cli.{work}")
        return one

    _add_network_options(
        command("static", "network:static", "infer a network from independent samples"), timed=False
    )
    _add_network_options(
        command("dynamic", "network:dynamic", "infer a network from time series"), timed=True
    )
    _add_score_options(
        command("score", "score:score", "measure an edge table against a reference network", SCORE_RULES)
    )
    for name, summary in (
        ("example", "write a small generated data set to try"),
        ("init", "copy the Snakemake workflow into a folder"),
    ):
        command(name, f"folders:{name}", summary).add_argument(
            "folder", metavar="DIR", type=Path, help="the folder to write to"
        )
    return parser


def _add_network_options(parser: argparse.ArgumentParser, timed: bool) -> None:
    parser.usage = f"%(prog)s TABLE {'[TABLE ...] ' * timed}-o EDGES [options]"
    parser.add_argument(
        "tables",
        metavar="TABLE",
        nargs="+" if timed else 1,
        help="CSV or TSV (also gzipped), Excel, GCT, GEO SOFT or series matrix, .h5ad or .rda; "
        "or a GEO accession such as GDS507",
    )
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        metavar="EDGES",
        required=True,
        help="the edge table: .tsv or .csv, also with .gz; - prints it",
    )
    add("--plot", metavar="FILE", type=Path, help="draw the selected edges: .png, .pdf or .svg")
    add("--graphml", metavar="FILE", type=Path, help="the selected edges, for Cytoscape")
    add(
        "--xlsx",
        metavar="FILE",
        type=Path,
        help="the selected edges, for Excel, with gene names kept as text",
    )

    add = parser.add_argument_group("network").add_argument
    _add_gene_lists(add, "the genes that may {} (default: all)")
    default = "bayes" if timed else "robust, or bayes with under 5 samples for each regulator"
    add("--method", metavar="NAME", choices=list(METHODS), help=f"{', '.join(METHODS)} (default: {default})")
    add(
        "--stability",
        metavar="N",
        type=int,
        default=0,
        help="refit on N subsamples of 80%%, and give the share that select each edge",
    )
    add(
        "--samples",
        metavar="FILE",
        type=Path,
        help="a sample sheet" + (", which may have the columns time and series" if timed else ""),
    )
    add(
        "--covariates",
        metavar="A,B",
        action="append",
        default=[],
        help="columns of the sample sheet, or GEO's annotations, to adjust for",
    )
    add("--seed", metavar="N", type=int, default=0, help="the source of every random draw (default: 0)")
    add("--threads", metavar="N", type=int, help="default: all cores; the result does not depend on it")

    add = parser.add_argument_group("reading the table").add_argument
    add("--genes-in", choices=["rows", "columns"], help="needed only if the table gives no evidence")
    add(
        "--transform",
        choices=["auto", "counts", "log", "none"],
        default="auto",
        help="counts: even out depth, then log2; auto (the default) decides from the values",
    )
    add("--symbols", metavar="FILE", type=Path, help="a table of probe ids and their gene symbols")
    add(
        "--symbol-column", metavar="NAME", help="the column of the table or GEO platform that names the genes"
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook, or the object of an R file")
    add("--platform", metavar="GPL", help="the platform of a GEO series that has several")
    if timed:
        add("--even-steps", action="store_true", help="treat consecutive time points as equally far apart")
    _add_download_options(parser)


def _add_score_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("edges", metavar="EDGES", type=Path, help="a table with the columns regulator, target and score")
    add(
        "reference",
        metavar="REFERENCE",
        type=Path,
        help="regulator, target and, optionally, 1 or 0 on each line",
    )
    _add_gene_lists(add, "only candidates in which these genes {}")
    _add_download_options(parser)


def _add_gene_lists(add: Any, meaning: str) -> None:
    add(
        "--regulators",
        metavar="FILE",
        help=meaning.format("regulate") + "; a list, or human or mouse for their transcription factors",
    )
    add("--targets", metavar="FILE", help=meaning.format("respond"))


def _add_download_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("downloads").add_argument
    add(
        "--data-dir",
        metavar="DIR",
        type=Path,
        help="where GEO files and factor lists are kept (default: $STABLEGRN_DATA, else your cache folder)",
    )
    add("--offline", action="store_true", help="download nothing")
