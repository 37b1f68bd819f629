"""A progress bar for the long passes over a log."""

import sys
from collections.abc import Iterable
from typing import TypeVar

import rich.progress
from rich.console import Console

T = TypeVar("T")


def track(items: Iterable[T], label: str) -> Iterable[T]:
    """Wraps an iterable in a progress bar, if stderr is a terminal."""
    if not sys.stderr.isatty():
        return items
    return rich.progress.track(items, label, console=Console(stderr=True), transient=True)
