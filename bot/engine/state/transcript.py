"""One room's latest messages. They live in RAM and nowhere else."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping

from bot.base.durations import MINUTE_S
from bot.domain.brief import Line

MOST_LINES = 30  # until it has something to write there
MOST_IDS = 40
UNREAD_LIFE_S = 30 * MINUTE_S
MOST_UNREAD = 500


class Transcript:
    __slots__ = ("_seen", "_seen_up_to", "asked", "capacity", "doubted", "lines", "newest_id", "unread")

    def __init__(self, seen_up_to: int = 0) -> None:
        self.lines: list[Line] = []
        self.capacity = MOST_LINES
        self.unread: deque[Line] = deque(maxlen=MOST_UNREAD)  # scrolled off, and yet to be read for distress
        self.asked: dict[int, Line] = {}  # those that await an answer, however far they scroll
        self.doubted: dict[int, Line] = {}  # from before a gap, without their words, until Discord confirms them
        self.newest_id = seen_up_to
        self._seen: list[int] = []
        self._seen_up_to = seen_up_to

    def first_sight(self, message: int) -> bool:
        """Records a message id, and returns False for a duplicate. Ids below a low-water mark all count as seen."""
        if message > self.newest_id:
            self.newest_id = message
        elif message <= self._seen_up_to or message in self._seen:
            return False
        self._seen.append(message)
        if len(self._seen) > MOST_IDS:
            self._seen_up_to = max(self._seen_up_to, self._seen.pop(0))
        return True

    def add(self, line: Line, keep_unread: bool) -> None:
        self.lines.append(line)
        if len(self.lines) > self.capacity:
            scrolled_off = self.lines.pop(0)
            if keep_unread and scrolled_off.cues is None:
                self.unread.append(scrolled_off)
                while self.unread and line.at - self.unread[0].at > UNREAD_LIFE_S:
                    self.unread.popleft()

    def put(self, line: Line) -> None:
        self.delete({line.id})
        self.merge([line])

    def merge(self, lines: Iterable[Line]) -> None:
        by_id = {line.id: line for line in (*lines, *self.lines)}
        merged = [by_id[message] for message in sorted(by_id)]
        self.unread.extend(merged[: -self.capacity])
        self.lines = merged[-self.capacity :]

    def hold(self, message: int) -> None:
        if line := self.find(message):
            self.asked[message] = line

    def release_all_but(self, messages: Collection[int]) -> None:
        self.asked = {id_: line for id_, line in self.asked.items() if id_ in messages}

    def doubt(self) -> None:
        """Moves the lines to `doubted`, without their text, as edits or deletions may have been missed."""
        self.doubted |= {line.id: line.without_words() for line in (*self.asked.values(), *self.lines)}
        self.lines, self.asked = [], {}

    def all_lines(self) -> tuple[Line, ...]:
        return (*self.unread, *self.asked.values(), *self.doubted.values(), *self.lines)

    def find(self, message: int) -> Line | None:
        return next((line for line in reversed(self.lines) if line.id == message), None) or self.asked.get(message)

    def find_all(self, messages: Iterable[int]) -> tuple[Line, ...]:
        return tuple(filter(None, map(self.find, messages)))

    def last_own(self) -> Line | None:
        """The latest line by any persona."""
        return next((line for line in reversed(self.lines) if line.persona), None)

    def update(self, changed: Mapping[int, Line]) -> None:
        self.lines = [changed.get(line.id, line) for line in self.lines]
        self.asked = {id_: changed.get(id_, line) for id_, line in self.asked.items()}
        scrolled_off = (changed.get(line.id, line) for line in self.unread)
        self.unread = deque((line for line in scrolled_off if line.cues is None), MOST_UNREAD)

    def delete(self, messages: Collection[int]) -> None:
        self.lines = [line for line in self.lines if line.id not in messages]
        self.unread = deque((line for line in self.unread if line.id not in messages), MOST_UNREAD)
        for message in messages:
            self.asked.pop(message, None)
            self.doubted.pop(message, None)
