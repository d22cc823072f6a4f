# Each study lists its figures, its tables and the evidence for its claims. report.smk makes them.

from typing import NamedTuple

CAPTIONS = read_yaml("workflow/report/captions.yaml")
ITEMS = {}  # path under the results folder, with no ending -> Item
EVIDENCE = []  # the tables on which each module of claims is judged


class Item(NamedTuple):
    """A figure or a table that is a named target and has a place in the report."""

    targets: list
    title: str
    caption: str
    needs: str | None  # the data set without which it cannot be made
    draw: str | None  # the function that draws it; None for a table
    table: str | None  # the table that it is drawn from
    rows: dict  # column -> the values that it shows
    options: dict


def add_item(path, targets, needs=None, draw=None, table=None, rows={}, data="", **options):
    """List an item. The last part of its path is its key in captions.yaml, and `data` ends its title."""
    words = CAPTIONS[Path(path).name]
    title = f"{words['title']}: {data}" if data else words["title"]
    draw = draw and f"stablegrn.{draw}"
    ITEMS[path] = Item(targets, title, words["caption"], needs, draw, table, rows, options)


def add_evidence(claims, data, tables, needs=None, substitute=False):
    name = f"stablegrn.studies.{claims}_claims"
    tables = {key: [str(path) for path in flatten([paths])] for key, paths in tables.items()}
    EVIDENCE.append(dict(module=name, data=data, tables=tables, needs=needs, substitute=substitute))


def items_at_hand(target=None):
    wanted = {path: item for path, item in ITEMS.items() if target is None or target in item.targets}
    found = {path: item for path, item in wanted.items() if at_hand(item.needs)}
    if not found:
        stop(f"Nothing of {target} can be made without its data.")
    return found


def files_of(items):
    endings = lambda item: ("png", "pdf", "tsv") if item.draw else ("tsv",)
    return [f"{OUT}/{path}.{ending}" for path, item in items.items() for ending in endings(item)]


def target_files(target):
    return lambda wildcards: files_of(items_at_hand(target))


def all_items(wildcards):
    return files_of(items_at_hand())


def evidence_at_hand():
    return [entry if at_hand(entry["needs"]) else {**entry, "tables": None} for entry in EVIDENCE]


def evidence_files(wildcards):
    return list(flatten([list(entry["tables"].values()) for entry in evidence_at_hand() if entry["tables"]]))


def fields_of(item, *names):
    return {name: getattr(item, name) for name in names}


def sections_of(headings):
    """Group the items at hand under the report's headings, which are keyed by target."""
    sections = {
        heading: {
            path: fields_of(item, "title", "caption", "draw")
            for path, item in ITEMS.items()
            if target in item.targets and at_hand(item.needs)
        }
        for target, heading in headings.items()
    }
    return {heading: items for heading, items in sections.items() if items}


def data_read(items):
    """Every data file behind the items, for the report's checksums."""
    needed = dict.fromkeys(item.needs for item in items.values() if item.needs)
    own = [step_inputs("check", name)["own"] for name in needed if name in OWN_DATASETS]
    return list(dict.fromkeys(file for files in [*map(public_files, needed), *own] for file in files))
