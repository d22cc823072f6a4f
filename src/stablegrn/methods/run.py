"""How a fit is carried out. Only the seed may change the edges that it selects."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_BETWEEN_LINES = 15.0


@dataclass(frozen=True)
class Run:
    seed: int = 0
    threads: int = 1
    progress: bool = False  # long work shows a bar on a terminal, and writes a line now and then to a log
    ranked: bool = True  # False where only the selected edges are wanted

    def steps(self, count: int, label: str) -> Iterable[int]:
        return self._shown(range(count), count, label)

    def map(self, work: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
        """Apply `work` to each item, in order, on the threads."""
        if self.threads == 1:
            return list(self._shown(map(work, items), len(items), label))
        with ThreadPoolExecutor(self.threads) as pool:
            return list(self._shown(pool.map(work, items), len(items), label))

    def _shown(self, items: Iterable[Item], count: int, label: str) -> Iterable[Item]:
        if not self.progress:
            return items
        if sys.stderr.isatty():
            return tqdm(items, label, count, leave=False, delay=2)
        return _in_lines(items, count, label)


def _in_lines(items: Iterable[Item], count: int, label: str) -> Iterator[Item]:
    start = last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if done < count and (now := time.monotonic()) - last >= SECONDS_BETWEEN_LINES:
            last, left = now, tqdm.format_interval((now - start) * (count - done) / done)
            print(f"{label}: {done / count:.0%} done, about {left} left.", file=sys.stderr, flush=True)
