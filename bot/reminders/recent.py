"""An in-memory list of recently set or delivered reminders, used to resolve the "it" in "snooze it"."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.base.durations import HOUR_S
from bot.domain.events import Reminded
from bot.domain.place import Place
from bot.domain.when import When
from bot.reminders.schedule import Reminder

LIFE_S = 12 * HOUR_S
MOST = 2000


@dataclass(frozen=True, slots=True)
class Touched:
    reminder: Reminder
    at: float
    asked: When | None  # the time as it was given; None for a delivery

    @property
    def delivered(self) -> bool:
        return self.asked is None


class Recent:
    def __init__(self) -> None:
        self.observers: list[Callable[[Reminded], None]] = []
        self._all: deque[Touched] = deque(maxlen=MOST)

    def note(self, reminder: Reminder, now: float, asked: When | None = None) -> None:
        while self._all and now - self._all[0].at > LIFE_S:
            self._all.popleft()
        self._all.append(Touched(reminder, now, asked))
        for observer in self.observers:
            observer(Reminded(reminder.place(reminder.persona).key, reminder.member))

    def of(self, member: int, place: Place, now: float) -> list[Touched]:
        """Returns a member's recent reminders in that place, latest first."""
        theirs = (each for each in reversed(self._all) if each.reminder.member == member and now - each.at <= LIFE_S)
        return [each for each in theirs if each.reminder.is_in(place)]

    def forget(self, *, member: int = 0, server: int = -1) -> None:
        others = (each for each in self._all if member != each.reminder.member and server != each.reminder.server)
        self._all = deque(others, MOST)
