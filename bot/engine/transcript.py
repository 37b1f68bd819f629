"""One room's latest messages. They live in RAM and nowhere else."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.engine.brief import Line

MOST_LINES = 30
MOST_IDS = 40


class Transcript:
    __slots__ = ("_seen", "_seen_up_to", "lines", "newest_id")

    def __init__(self, seen_up_to: int = 0) -> None:
        self.lines: list[Line] = []
        self.newest_id = seen_up_to
        self._seen: list[int] = []
        self._seen_up_to = seen_up_to

    def first_sight(self, message: int) -> bool:
        """Ids grow with time, so a short list and a low-water mark catch a copy however late it comes."""
        if message > self.newest_id:
            self.newest_id = message
        elif message <= self._seen_up_to or message in self._seen:
            return False
        self._seen.append(message)
        if len(self._seen) > MOST_IDS:
            self._seen_up_to = max(self._seen_up_to, self._seen.pop(0))
        return True

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if len(self.lines) > MOST_LINES:
            del self.lines[0]

    def put(self, line: Line) -> None:
        self.delete({line.id})
        self.merge([line])

    def merge(self, lines: Iterable[Line]) -> None:
        by_id = {line.id: line for line in (*lines, *self.lines)}
        self.lines = [by_id[message] for message in sorted(by_id)[-MOST_LINES:]]

    def find(self, message: int) -> Line | None:
        return next((line for line in reversed(self.lines) if line.id == message), None)

    def find_all(self, messages: Iterable[int]) -> tuple[Line, ...]:
        return tuple(filter(None, map(self.find, messages)))

    def last_own(self) -> Line | None:
        """The latest line by any persona."""
        return next((line for line in reversed(self.lines) if line.persona), None)

    def edit(self, message: int, text: str) -> None:
        self.lines = [replace(line, text=text) if line.id == message else line for line in self.lines]

    def delete(self, messages: Collection[int]) -> None:
        self.lines = [line for line in self.lines if line.id not in messages]
