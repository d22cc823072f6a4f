"""Which public data sets are at hand, and what to say about the others."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from snakemake.logging import logger

from stablegrn.sources.catalogue import Source
from workflow.jobs import stop


@dataclass(frozen=True)
class PublicData:
    sources: Mapping[str, Mapping[str, Source]]  # data set -> the name of an input -> its file
    folder: str
    download: Callable[[str], object] | None  # waits until a data set's download was tried; None if offline
    logs: str
    skipped: dict[str, str] = field(default_factory=dict)  # what this run wanted in vain, and why

    def absent(self, dataset: str) -> list[Source]:
        return [file for file in self.sources[dataset].values() if not Path(self.folder, file.name).exists()]

    def at_hand(self, dataset: str | None) -> bool:
        """Say whether a data set's files are there, once any download has been tried."""
        if dataset is None or not self.absent(dataset):
            return True
        if self.download:
            self.download(dataset)
        if dataset not in self.skipped:
            why = f"a download failed (see {self.logs})" if self.download else "its data is absent"
            advice = [f"  {file.advice(self.folder)}" for file in self.absent(dataset)]
            self.skipped[dataset] = "\n".join([f"Not run: {dataset}, because {why}.", *advice])
            logger.warning(self.skipped[dataset])
        return False

    def inputs(self, dataset: str) -> dict[str, str]:
        """A data set's files. They are never outputs, so that Snakemake cannot delete a user's copy."""
        if not self.at_hand(dataset):
            stop(f"The target cannot be made without the data of {dataset}.")
        return {name: str(Path(self.folder, file.name)) for name, file in self.sources[dataset].items()}

    def expected(self, dataset: str) -> dict[str, dict[str, str]]:
        """What each of those inputs should be, for the job to verify."""
        return {name: asdict(file) for name, file in self.sources[dataset].items()}

    def not_run(self) -> list[str]:
        return [self.skipped[dataset] for dataset in self.sources if not self.at_hand(dataset)]

    def say_what_was_skipped(self) -> None:
        for message in self.skipped.values():
            logger.warning(message)
        if self.skipped and self.download:
            stop("Everything else was built.")
