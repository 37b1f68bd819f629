"""Changes a reminder: tracks which one "it" is, and computes the new time."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.base.durations import HOUR_S
from bot.base.translation import mark
from bot.domain.events import Reminded
from bot.domain.place import Place
from bot.domain.when import DAY_MIN, EVERY_DAY, MONTHLY, WEEKLY, Change, Unclear, When
from bot.reminders.schedule import Reminder
from bot.text.times.due import clock_label, on, resolve, shifted

LIFE_S = 12 * HOUR_S
MOST = 2000

NEARBY_MIN = 4 * 60  # "make it 9" means the 9 that is this close to the old time
SAME_NIGHT_S = 6 * HOUR_S
IT_REPEATS = mark("That one repeats. What should it be? Say it like `9pm` or `every friday 9am`.")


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


def new_time(old: Reminder, change: Change, now: float, *, by_clock: bool) -> When:
    """Applies a change to a reminder's time, keeping the rest. `by_clock` is whether the old was a time of day."""
    day, asked = old.day, change.when
    local = datetime.fromtimestamp(old.due, day.zone)
    kept = When(minutes=(old.minute,), zone=day.zone)
    if old.monthday:
        kept = replace(kept, every=MONTHLY, dates=((0, 0, old.monthday),))
    elif old.repeats:
        kept = replace(kept, every=old.weekdays or f"{old.every_h}h")
    elif old.due > now:
        kept = replace(kept, offset=0) if day.ordinal(now) == local.toordinal() else on(kept, local.date())
    if change.shift:
        start = max(now, old.due)
        due = start + change.shift * (resolve(asked, day, start).due - start)
        if not old.repeats or old.every_h:
            return When(at=round(due), every=kept.every, zone=day.zone)
        if day.ordinal(due) == local.toordinal():
            return replace(kept, minutes=(day.minute_of_day(due),))
    if old.repeats and not asked.every:
        if len(old.weekdays) == 1 and asked.weekday is not None and not (asked.following or asked.dates):
            asked = replace(asked, weekday=None, every=str(asked.weekday))
        elif asked.is_exact or (asked.names_day and not (old.monthday and asked.dates)):
            return replace(kept, doubt=IT_REPEATS)
    if asked.every:
        kept = When(zone=day.zone) if asked.every_h else kept.without_day()
        if asked.every in (EVERY_DAY, WEEKLY, MONTHLY):
            kept = on(kept, local.date())
    if asked.minutes and len(asked.minutes) > 1 and not asked.part:
        near = [
            one
            for one in asked.minutes
            if min((one - old.minute) % DAY_MIN, (old.minute - one) % DAY_MIN) <= NEARBY_MIN
        ]
        if not (near and by_clock):
            either = {clock_label(one): replace(change, when=replace(asked, minutes=(one,))) for one in asked.minutes}
            raise Unclear.between({label: new_time(old, one, now, by_clock=True) for label, one in either.items()})
        asked = replace(asked, minutes=(near[0],))
    when = kept.amended(asked)
    if asked.minutes and not (asked.names_day or asked.part or when.every) and old.due > now:
        # From 11pm to 1am is the same night, and another date.
        midnight = local.replace(hour=0, minute=0, second=0)
        for date in (midnight - timedelta(1), midnight + timedelta(1)):
            if abs(date + timedelta(minutes=asked.minutes[0]) - local).total_seconds() <= SAME_NIGHT_S:
                return on(when, date.date())
    return when


def morning_after(reminder: Reminder, asked: When) -> When:
    """The start of the waking hours that follow a reminder at night."""
    day = reminder.day
    night, morning = (datetime.fromtimestamp(at, day.zone) for at in (reminder.due, day.next_morning(reminder.due)))
    every = shifted(reminder.weekdays, (morning.date() - night.date()).days) or (MONTHLY if reminder.monthday else None)
    return on(When(minutes=(day.hours.start_min,), every=every, zone=asked.zone), morning.date())
