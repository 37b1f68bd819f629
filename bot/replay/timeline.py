"""Buckets a log's time span into chart columns, few enough to draw whether it covers an hour or years."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.base.durations import DAY_S, HOUR_S, MINUTE_S

MOST_COLUMNS = 120
WIDTHS_S = (
    *(minutes * MINUTE_S for minutes in (1, 5, 15, 30)),
    *(hours * HOUR_S for hours in (1, 2, 3, 6, 12)),
    *(days * DAY_S for days in (1, 2, 7, 14, 28, 91, 364)),
)
MOST_TICKS = 4  # as many as fit on a phone


@dataclass(frozen=True, slots=True)
class Timeline:
    """A chart's time buckets. They follow local time, so a day starts at midnight even across a clock change."""

    zone: ZoneInfo
    start: datetime
    width_s: int
    columns: int

    @classmethod
    def over(cls, first_at: float, last_at: float, zone: ZoneInfo) -> "Timeline":
        first, last = datetime.fromtimestamp(first_at, zone), datetime.fromtimestamp(last_at, zone)
        width_s = next((width for width in WIDTHS_S if (last_at - first_at) / width < MOST_COLUMNS), WIDTHS_S[-1])
        midnight, width = first.replace(hour=0, minute=0, second=0, microsecond=0), timedelta(seconds=width_s)
        start = midnight + (first - midnight) // width * width
        return cls(zone, start, width_s, max(0, (last - start) // width) + 1)

    def column(self, at: float) -> int:
        offset_s = (datetime.fromtimestamp(at, self.zone) - self.start).total_seconds()
        return min(self.columns - 1, max(0, int(offset_s // self.width_s)))

    def count(self, times: Iterable[float]) -> list[int]:
        counts = [0] * self.columns
        for at in times:
            counts[self.column(at)] += 1
        return counts

    def start_of(self, column: int) -> datetime:
        return self.start + timedelta(seconds=column * self.width_s)

    def label(self, column: int) -> str:
        start = self.start_of(column)
        return f"{start.day} {start:%b %Y}" + (f", {start:%H:%M}" if self.width_s < DAY_S else "")

    def ticks(self) -> list[tuple[int, str]]:
        """Axis ticks as (column, label): dates if several columns start at midnight, otherwise times of day."""
        columns = list(range(self.columns - self.columns // 10))  # a label at the very end would not fit
        midnights = [column for column in columns if self.start_of(column).time() == datetime.min.time()]
        by_date = len(midnights) > 1
        columns = midnights if by_date else columns
        starts = {column: self.start_of(column) for column in columns[:: math.ceil(len(columns) / MOST_TICKS)]}
        if not by_date:
            return [(column, f"{start:%H:%M}") for column, start in starts.items()]
        if self.width_s > 2 * DAY_S:
            return [(column, f"{start:%b %Y}") for column, start in starts.items()]
        return [(column, f"{start.day} {start:%b}") for column, start in starts.items()]
