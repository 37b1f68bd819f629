"""A progress bar for the long passes over a log."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

STEP = 5_000  # items between updates; a pass that is shorter shows no bar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Progress:
    shown: bool

    @classmethod
    def at_a_terminal(cls) -> "Progress":
        return cls(sys.stderr.isatty())

    def track(self, items: Iterable[T], label: str, total: int, done: Callable[[], int] | None = None) -> Iterator[T]:
        """`done` gives the position, where `total` is not a count of items."""
        rest = iter(items)
        yield from islice(rest, STEP if self.shown else None)
        if not (more := list(islice(rest, 1))):
            return
        from rich.console import Console
        from rich.progress import Progress as Bar

        with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            for count, item in enumerate(chain(more, rest), STEP):
                if count % STEP == 0:
                    bar.update(task, completed=done() if done else count)
                yield item


SILENT = Progress(shown=False)
