"""The subcommands and their arguments, which follow from the requests. Nothing heavy is imported here."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import stablegrn
from stablegrn.analysis.options import Request
from stablegrn.analysis.request import (
    CompareRequest,
    NetworkRequest,
    Reading,
    RegulatorsRequest,
    Roles,
    respell,
)

FIRST_STEPS = """first steps:
  stablegrn example demo
  stablegrn static demo/expression.tsv --regulators demo/regulators.txt -o edges.tsv --plot network.png
  stablegrn score edges.tsv demo/reference.tsv"""

SCORE_RULES = """If the reference marks some pairs with 0, its pairs are the candidates; otherwise they are
each of its regulators with each of its genes. Self pairs are left out, a repeated row counts once, a
candidate that EDGES lacks scores zero, and tied pairs enter the ranking together."""

THREADS = "default: all cores; no result depends on it"
FILES = {  # what a command can write on request
    "report": "one page to open in a browser, with tables to search and the expression behind them",
    "plot": "draw the selected edges: .png, .pdf or .svg",
    "profiles": "draw the leading regulators' time courses beside their targets'",
    "graphml": "the selected edges, for Cytoscape",
    "xlsx": "the selected edges, for Excel, with gene names kept as text",
    "gmt": "each regulator's selected targets, as gene sets",
}


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _mapping(text: str) -> dict[str, Any]:
    import yaml

    try:
        return {str(name): value for name, value in dict(yaml.safe_load(text)).items()}
    except (yaml.YAMLError, ValueError, TypeError):
        raise argparse.ArgumentTypeError(f"write {text!r} as '{{name: value, other: value}}'") from None


PARSING: dict[Any, dict[str, Any]] = {  # by the type of a request's field; any other is taken as text
    bool: {"action": "store_true"},
    int: {"type": int},
    int | None: {"type": int},
    Sequence[str]: {"type": _names, "action": "extend"},
    Mapping[str, Any] | None: {"type": _mapping},
}


def flag(name: str, value: str | None = None) -> str:
    return f"--{name.replace('_', '-')}{f' {value}' if value else ''}"


def with_flags(message: str) -> str:
    return respell(message, flag)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stablegrn",
        description="Infer a signed, tested, stability-scored gene network from an expression table.",
        epilog=FIRST_STEPS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"stablegrn {stablegrn.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, work: str, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        one = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", epilog=epilog
        )
        one.set_defaults(work=f"stablegrn.cli.{work}")
        return one

    _add_network(command("static", "network:infer", "infer a network from independent samples"), False)
    _add_network(command("dynamic", "network:infer", "infer a network from time series"), True)
    _add_compare(
        command("compare", "compare:compare", "test each edge for a change between groups of samples")
    )
    inspect = command("inspect", "inspection:inspect", "show what a fit would use of a table; fit nothing")
    _add_request(inspect, Reading, True)
    inspect.usage = "%(prog)s TABLE [TABLE ...] [options]"
    ranking = command("regulators", "regulators:regulators", "rank regulators by their known targets")
    _add_outputs(ranking, "the ranked regulators", ["report"])
    _add_request(ranking, RegulatorsRequest)
    score = command("score", "score:score", "measure an edge table against a reference network", SCORE_RULES)
    score.add_argument("edges", metavar="EDGES", help="a table with the columns regulator, target and score")
    score.add_argument(
        "reference", metavar="REFERENCE", help="regulator, target and, optionally, 1 or 0 on each line"
    )
    _add_request(score, Roles)
    for name, summary in (
        ("example", "write a small generated data set to try"),
        ("init", "copy the Snakemake workflow into a folder"),
    ):
        command(name, f"folders:{name}", summary).add_argument(
            "folder", metavar="DIR", type=Path, help="the folder to write to"
        )
    return parser


def _add_outputs(parser: argparse.ArgumentParser, table: str, files: Sequence[str]) -> None:
    add = parser.add_argument_group("output").add_argument
    meaning = f"{table}, with further tables beside it: .tsv or .csv, also with .gz; - prints it alone"
    add("-o", "--output", metavar="FILE", required=True, help=meaning)
    for name in files:
        add(flag(name), metavar="FILE", type=Path, help=FILES[name])


def _add_network(parser: argparse.ArgumentParser, time_series: bool) -> None:
    _add_outputs(parser, "the edges", [name for name in FILES if time_series or name != "profiles"])
    parser.add_argument("--threads", metavar="N", type=int, help=THREADS)
    _add_request(parser, NetworkRequest, time_series)
    parser.set_defaults(stability=0)


def _add_compare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", required=True, help=".tsv or .csv, also with .gz; - prints it")
    add("--plot", metavar="FILE", type=Path, help="draw the clearest changes: .png, .pdf or .svg")
    parser.add_argument("--threads", metavar="N", type=int, help=THREADS)
    _add_request(parser, CompareRequest)
    parser.usage = "%(prog)s TABLE --samples SHEET --groups COLUMN -o FILE [options]"


def _add_request(parser: argparse.ArgumentParser, request: type[Request], time_series: bool = False) -> None:
    """Add a flag for each option, under the docstring of the class that declares it."""
    if issubclass(request, Reading):
        parser.usage = f"%(prog)s TABLE {'[TABLE ...] ' * time_series}-o FILE [options]"
        parser.set_defaults(time_series=time_series)
        parser.add_argument(
            "tables",
            metavar="TABLE",
            nargs="+" if time_series else 1,
            help="CSV or TSV (also gzipped), Excel, GCT, GEO SOFT or series matrix, .h5ad or .rda; "
            "or a GEO accession such as GDS507",
        )
    for part in request.__mro__:
        group = parser.add_argument_group((part.__doc__ or "").lower().rstrip("."))
        for name, kind, option in request.options():
            if name in getattr(part, "__annotations__", {}) and (time_series or not option.time_series):
                shown = {} if kind is bool else {"metavar": option.metavar, "choices": option.choices}
                meaning = option.help.replace("%", "%%")
                details: dict[str, Any] = PARSING.get(kind, {}) | shown
                group.add_argument(flag(name), help=meaning, default=argparse.SUPPRESS, **details)
    add = parser.add_argument_group("downloads").add_argument
    add(
        "--data-dir",
        metavar="DIR",
        help="where public files are kept (default: $STABLEGRN_DATA, else your cache folder)",
    )
    add("--offline", action="store_true", help="download nothing")
