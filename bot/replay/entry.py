"""One chat message of a log, whatever format it came in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    at: float
    author: str  # an id where the log has one
    name: str
    text: str
    bot: bool = False
    addressees: frozenset[str] = frozenset()  # authors that it replies to or mentions, where the log says so
