"""Somebody's waking hours and local time, across clock changes."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.config.values import Hours


@dataclass(frozen=True, slots=True)
class Day:
    """Somebody's waking hours in their time zone."""

    zone: ZoneInfo
    hours: Hours

    def is_awake(self, at: float) -> bool:
        return self.hours.contains(self.minute_of_day(at))

    def ordinal(self, at: float) -> int:
        return datetime.fromtimestamp(at, self.zone).toordinal()

    def minute_of_day(self, at: float) -> int:
        local = datetime.fromtimestamp(at, self.zone)
        return local.hour * 60 + local.minute

    def next_morning(self, after: float) -> float:
        return next_time_of_day(self.zone, self.hours.start_min, after)


def next_time_of_day(zone: ZoneInfo, minute_of_day: int, after: float) -> float:
    today = datetime.fromtimestamp(after, zone).date()
    clock = time(*divmod(minute_of_day, 60))
    # In the hour that a clock change repeats, the time occurs twice.
    moments = (
        datetime.combine(today + timedelta(days), clock, zone).replace(fold=fold).timestamp()
        for days in range(3)
        for fold in (0, 1)
    )
    return next(moment for moment in moments if moment > after)
