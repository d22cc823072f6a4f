"""Turn an entry under `datasets:` into the library's request, its rules' inputs, and its report's items."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from snakemake.io import apply_wildcards

from stablegrn.analysis.request import FURTHER_TABLES, NetworkRequest, Reading
from stablegrn.atomic import refuse_to_overwrite
from stablegrn.errors import InputError
from stablegrn.methods.registry import DEFAULT_METHOD
from stablegrn.settings import entry_request
from stablegrn.sources.catalogue import Source
from workflow.items import Figure, Table
from workflow.jobs import stop
from workflow.public_data import PublicData


@dataclass(frozen=True)
class Entry:
    name: str
    settings: Mapping[str, Any]
    data_dir: str
    seed: int

    def request(self, kind: type[Reading]) -> Reading:
        return entry_request(kind, self.settings, self.data_dir, seed=self.seed)[0]

    @property
    def folder(self) -> str:
        return f"datasets/{self.name}"

    @property
    def sources(self) -> dict[str, Source]:
        """The public files that it needs."""
        return {file.name: file for file in entry_request(NetworkRequest, self.settings, self.data_dir)[1]}

    @property
    def files(self) -> list[str]:
        """Every file that its jobs read."""
        return [*self.request(NetworkRequest).files, *filter(None, [self.settings.get("reference")])]

    @property
    def methods(self) -> list[str]:
        return [self.settings.get("method", DEFAULT_METHOD)]

    @property
    def jobs(self) -> int:
        return int(self.settings.get("jobs", 1))

    @property
    def has_network(self) -> bool:
        return bool(self.settings.get("network", True))

    @property
    def tables(self) -> list[str]:
        """Those that a reader of its own report can search."""
        tables = self._paths(["edges", *FURTHER_TABLES], ["regulators", "activities", "known_targets"])
        return tables + [f"{self.folder}/changes.tsv"] * ("groups" in self.settings)

    @property
    def notes(self) -> list[str]:
        return self._paths(["notes"], ["regulator_notes"])

    def _paths(self, of_network: list[str], of_prior: list[str]) -> list[str]:
        names = of_network * self.has_network + of_prior * ("prior" in self.settings)
        return [f"{self.folder}/{name}.tsv" for name in names]

    @property
    def as_text(self) -> str:
        return yaml.safe_dump({"seed": self.seed, **self.settings}, sort_keys=False, allow_unicode=True)

    @property
    def items(self) -> list[Table]:
        """What its report shows."""
        at = partial("{}/{}".format, self.folder)
        own: dict[str, Any] = {"needs": self.folder, "data": self.name, "target": f"dataset_{self.name}"}
        table, figure = partial(Table, **own), partial(Figure, **own)
        items = [table(at("regulators"))] if "prior" in self.settings else []
        if self.has_network:
            items += [
                table(at("notes")),
                figure(at("network"), at("selected_edges.tsv"), "figures.network:draw_network"),
                table(at("selected_edges")),
            ]
        if self.has_network and self.settings.get("time_series"):
            items += [figure(at("profiles"), at("profile_values.tsv"), "figures.profiles:draw_profiles")]
        if "groups" in self.settings:
            items += [figure(at("groups"), at("changes.tsv"), "figures.changes:draw_changes")]
        if "survival" in self.settings:
            unit = {"unit": self.settings["survival"]["time"]}
            items += [
                figure(
                    at("survival"), at("survival_curves.tsv"), "figures.cohort:survival_curves", options=unit
                )
            ]
        if "reference" in self.settings:
            items += [figure(at("roc"), at("roc_curve.tsv"), "figures.cohort:roc_curves")]
        return items


class Entries(dict[str, Entry]):
    """The entries by name. Most methods return a function of a job's wildcards, for its input or params."""

    def setting(self, key: str) -> Callable[[Any], Any]:
        return lambda wildcards: self[wildcards.name].settings.get(key)

    def request(self, kind: type[Reading]) -> Callable[[Any], dict[str, Any]]:
        return lambda wildcards: asdict(self[wildcards.name].request(kind))

    def inputs(self, kind: type[Reading], public: PublicData) -> Callable[[Any], dict[str, Any]]:
        """The files of a request, once any download has been tried."""
        return lambda wildcards: {
            **public.inputs(self[wildcards.name].folder),
            "files": self[wildcards.name].request(kind).files,
        }

    def parts(self, plan: str, part: str) -> Callable[[Any], dict[str, Any]]:
        """The files of a fit that is split over jobs; none for a fit in one job."""

        def files(wildcards: Any) -> dict[str, Any]:
            name, jobs = wildcards.name, self[wildcards.name].jobs
            parts = [part.format(name=name, number=number + 1, jobs=jobs) for number in range(jobs)]
            return {"plan": plan.format(name=name), "parts": parts} if jobs > 1 else {}

        return files

    def stamps(self, kind: type[Reading]) -> Callable[[Any], list[list[int]]]:
        return lambda wildcards: stamps(self[wildcards.name].request(kind).files)

    def protect_inputs(self, rules: Iterable[Any], results: str) -> None:
        """Stop if an entry reads a file that it also writes: Snakemake would delete it before the job."""
        patterns = [path for rule in rules if rule.wildcard_names == {"name"} for path in rule.output]
        for name, entry in self.items():
            outputs = [apply_wildcards(pattern, {"name": name}) for pattern in patterns]
            outputs += [f"{results}/{item.path}.{ending}" for item in entry.items for ending in item.endings]
            try:
                refuse_to_overwrite(outputs, entry.files)
            except InputError as error:
                stop(f"datasets.{name}: {error}")


def stamps(files: Iterable[str]) -> list[list[int]]:
    """Sizes and dates of a user's files. Snakemake alone would miss a file replaced by an older one."""
    found = [Path(file).stat() for file in files if Path(file).exists()]
    return [[stat.st_size, stat.st_mtime_ns] for stat in found]
