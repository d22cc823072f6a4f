"""How a fit is carried out. Only the seed may change the edges that it selects."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Run:
    seed: int = 0
    threads: int = 1
    progress: bool = False
    ranked: bool = True  # False where only the selected edges are wanted

    def steps(self, count: int, label: str) -> Iterable[int]:
        """Count up, with a progress bar if that takes long."""
        return tqdm(range(count), label, leave=False, delay=2) if self.progress else range(count)

    def map(self, work: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
        """Apply `work` to each item, in order, on the threads. Long work shows a progress bar."""
        if self.threads == 1 and not self.progress:
            return [work(item) for item in items]
        with ThreadPoolExecutor(self.threads) as pool:
            results = pool.map(work, items)
            return list(tqdm(results, label, len(items), leave=False, delay=2, disable=not self.progress))
