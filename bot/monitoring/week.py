"""A server's last seven days, added up."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from bot.engine.tally import DayTally

DAYS = 7


@dataclass(frozen=True, slots=True)
class Week:
    days: dict[date, DayTally]  # oldest first, and today last
    total: DayTally

    @classmethod
    def ending(cls, today: int, tallies: Mapping[int, DayTally]) -> "Week":
        days = {date.fromordinal(day): tallies.get(day, DayTally()) for day in range(today - DAYS + 1, today + 1)}
        total = DayTally()
        for counts in days.values():
            total.add(counts)
        return cls(days, total)

    @property
    def is_empty(self) -> bool:
        total = self.total
        return not (total.messages or total.shadow_messages or total.awaited or total.shadowed)
