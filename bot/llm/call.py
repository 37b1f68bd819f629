"""Whom a model call is charged to, and how urgent it is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

Settle = Callable[[int], None]  # takes the tokens that the request really cost


class Priority(IntEnum):
    REPLY = 0
    UNPROMPTED = 1
    BACKGROUND = 2


@dataclass(frozen=True, slots=True)
class Call:
    priority: Priority
    server: int  # 0 in a DM
    member: int = 0  # the member that it is charged to, if any


class Meter(Protocol):
    """Enforces spending caps. Both methods raise CapError, and are synchronous so that check and count are atomic."""

    def check(self, call: Call, tokens: int) -> None: ...

    def reserve(self, call: Call, tokens: int) -> Settle:
        """Counts one request at its worst-case `tokens`. Returns a callback that corrects this to the real cost."""
