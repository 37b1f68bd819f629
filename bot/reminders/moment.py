"""From what was said to one moment, or to a question."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from bot.config.values import DAY_S
from bot.engine.localtime import Day
from bot.reminders.dates import FURTHEST_DAYS, on, possible_dates, too_far
from bot.reminders.when import DAY_MIN, WEEKLY, Unclear, When

ASK_WHEN = "When should I remind you? Say it like `in 20m`, `tomorrow 9am` or `friday at 18:30`."
NOON_MIN = 12 * 60
SMALL_HOURS_END_MIN = 5 * 60
_PART_MIN = {"morning": 9 * 60, "afternoon": 15 * 60, "evening": 18 * 60, "night": 20 * 60}


@dataclass(frozen=True, slots=True)
class Moment:
    due: int
    minute: int  # of the local day, as it was asked for
    weekdays: str  # on which it repeats


def resolve(when: When, day: Day, now: float) -> Moment:
    """Raises `Unclear` rather than guess, and `UserError` past the limit."""
    if when.doubt:
        raise Unclear(when.doubt)
    if when.after_s is not None:
        if when.after_s > FURTHEST_DAYS * DAY_S:
            raise too_far()
        if when.after_s < 1:
            raise Unclear(f"That is now. {ASK_WHEN}")
        return _moment(when, datetime.fromtimestamp(round(now + when.after_s), day.zone))
    present = datetime.fromtimestamp(now, day.zone)
    dates = possible_dates(when, present.date())
    if not when.names_clock and not when.ahead:
        raise Unclear("At what time? Say it like `9am` or `18:30`." if when.names_day or when.every else ASK_WHEN)
    readings = _readings(when, day, present)
    if when.offset == 0 and readings[0] >= DAY_MIN and day.minute_of_day(now) < SMALL_HOURS_END_MIN:
        dates.insert(0, dates[0] - timedelta(1))  # "tonight at 2", said at 1
    coming = {minute: local for minute in readings if (local := _first_after(dates, minute, day, now))}
    if not coming:
        raise _past(when, readings, present)
    minute = _choose(when, coming, day)
    local = coming[minute] if when.every else _across_clock_change(when, coming[minute])
    return _moment(when, local, days_later=minute // DAY_MIN)


def clock_label(minute: int) -> str:
    hour, minutes = divmod(minute % DAY_MIN, 60)
    return f"{hour % 12 or 12}{f':{minutes:02}' if minutes else ''}{'am' if hour < 12 else 'pm'}"


def shifted(weekdays: str, days: int) -> str:
    return "".join(sorted(str((int(weekday) + days) % 7) for weekday in weekdays))


def _moment(when: When, local: datetime, days_later: int = 0) -> Moment:
    weekdays = str(local.weekday()) if when.every == WEEKLY else shifted(when.every or "", days_later)
    return Moment(int(local.timestamp()), local.hour * 60 + local.minute, weekdays)


def _readings(when: When, day: Day, present: datetime) -> tuple[int, ...]:
    if not when.minutes:
        if when.part == "morning" and SMALL_HOURS_END_MIN <= day.hours.start_min < NOON_MIN:
            return (day.hours.start_min,)
        return (_PART_MIN[when.part] if when.part else present.hour * 60 + present.minute,)
    early, late = when.minutes[0], when.minutes[-1]
    if when.part == "night" and early % NOON_MIN < SMALL_HOURS_END_MIN and (early < late or early < NOON_MIN):
        return (early % NOON_MIN + DAY_MIN,)
    if when.part and early < late:
        return (early % NOON_MIN + (0 if when.part == "morning" else NOON_MIN),)
    return when.minutes


def _first_after(dates: list[date], minute: int, day: Day, now: float) -> datetime | None:
    moments = (datetime.combine(one, time(), day.zone) + timedelta(minutes=minute) for one in dates)
    return next((local for local in moments if max(local.timestamp(), local.replace(fold=1).timestamp()) > now), None)


def _choose(when: When, coming: dict[int, datetime], day: Day) -> int:
    """Between morning and evening, for an hour that names neither."""
    early, late = min(coming), max(coming)
    if early == late:
        return early
    if when.every or (when.names_day and coming[early] < coming[late]):
        if early >= 8 * 60:
            return early
        if early < 6 * 60 and day.hours.contains(late) and not day.hours.contains(early):
            return late
    else:
        sooner, later = sorted(coming, key=coming.__getitem__)
        if day.hours.contains(sooner % DAY_MIN) and not day.hours.contains(later % DAY_MIN):
            return sooner
    raise Unclear.between({clock_label(minute): replace(when, minutes=(minute,)) for minute in coming})


def _past(when: When, readings: tuple[int, ...], present: datetime) -> Unclear:
    if when.offset != 0 or not when.minutes:
        return Unclear(f"That is in the past. {ASK_WHEN}")
    choices = {
        f"tomorrow {clock_label(one)}": replace(when, offset=1, weekday=None, minutes=(one,)) for one in readings
    }
    return Unclear.between(choices, f"It is already {clock_label(present.hour * 60 + present.minute)}.")


def _across_clock_change(when: When, local: datetime) -> datetime:
    first, second = local.timestamp(), local.replace(fold=1).timestamp()
    if first == second or (first < second and when.fold is not None):
        return local.replace(fold=when.fold or 0)
    minute = local.hour * 60 + local.minute
    exact, label = replace(on(when, local.date()), minutes=(minute,), part=None), clock_label(minute)
    if first < second:
        choices = {
            f"{label} {side} the change": replace(exact, fold=fold) for fold, side in enumerate(("before", "after"))
        }
        raise Unclear.between(choices, f"The clocks go back that night, so {label} comes twice.")
    step = round(first - second) // 60
    choices = {clock_label(other): replace(exact, minutes=(other,)) for other in (minute - step, minute + step)}
    raise Unclear.between(choices, f"The clocks go forward that night, so there is no {label}.")
