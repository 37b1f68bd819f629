"""One reminder, and when it comes round again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.config.values import DAY_S, parse_hours
from bot.engine.localtime import Day
from bot.engine.place import Place, channel_key, dm_place

WEEK_S = 7 * DAY_S


@dataclass(frozen=True, slots=True)
class Reminder:
    """A row of the table, in its order."""

    id: int
    member: int
    persona: str
    server: int
    channel: int
    parent: int
    text: str
    due: int
    zone: str
    hours: str
    minute: int
    weekdays: str
    sent_text: str = ""
    sent_nonce: str = ""
    sent_by_dm: bool = False
    sent_at: float = 0

    @property
    def day(self) -> Day:
        return Day(ZoneInfo(self.zone), parse_hours(self.hours))

    @property
    def nonce(self) -> str:
        return f"r{self.id:x}-{self.due:x}"

    def place(self, persona: str, *, by_dm: bool = False) -> Place:
        if by_dm or not self.server:
            return dm_place(persona, self.member)
        return Place(channel_key(self.channel), frozenset({persona}), self.server, self.channel, parent=self.parent)

    def is_in(self, place: Place) -> bool:
        return self.place(self.persona).key == place.key

    def moved_to(self, due: int) -> "Reminder":
        return replace(self, due=due, sent_text="", sent_nonce="", sent_by_dm=False, sent_at=0)

    def next_due(self) -> int | None:
        return next(repeats(ZoneInfo(self.zone), self.minute, self.weekdays, self.due), None)

    def latest_due(self, now: float) -> int:
        """Of all the times that a repeat has missed, only this one is delivered."""
        recent = repeats(ZoneInfo(self.zone), self.minute, self.weekdays, max(self.due, now - WEEK_S - DAY_S))
        return max((due for due in recent if due <= now), default=self.due)


def repeats(zone: ZoneInfo, minute: int, weekdays: str, after: float) -> Iterator[int]:
    """Those of the next two weeks. A time that a clock change skips comes that much later; one it repeats, once."""
    first = datetime.fromtimestamp(after, zone).date()
    for date in (first + timedelta(days) for days in range(15)):
        due = int(datetime.combine(date, time(*divmod(minute, 60)), zone).timestamp())
        if str(date.weekday()) in weekdays and due > after:
            yield due
