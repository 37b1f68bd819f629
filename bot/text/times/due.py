"""Works out the moment that a `When` means, or what to ask about it."""

from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from bot.base.durations import DAY_S, HOUR_S
from bot.base.errors import UserError
from bot.base.translation import ENGLISH, current_language, joined, local_date, mark, tr
from bot.domain.day import Day
from bot.domain.when import DAY_MIN, MONTHLY, NO_SUCH_REPEAT, WEEKLY, Unclear, When
from bot.text.times.vocabulary import NIGHT_ENDS_HOUR

FURTHEST_DAYS = 2 * 366
RECENT_DAYS = 14  # a date this little behind is more likely a slip than next year's

ASK_WHEN = mark("When should I remind you? Say it like `in 20m`, `tomorrow 9am` or `friday at 18:30`.")
ASK_TIME = mark("At what time? Say it like `9am` or `18:30`.")
NOON_MIN = 12 * 60
SMALL_HOURS_END_MIN = NIGHT_ENDS_HOUR * 60
_USUAL_HOUR = {"morning": 9, "afternoon": 15, "evening": 18, "night": 20}
_PART_HOURS = {
    "morning": range(12),
    "lunchtime": range(11, 15),
    "afternoon": range(12, 22),
    "evening": range(15, 24),
    "night": range(17, 24 + NIGHT_ENDS_HOUR),
}


def too_far() -> UserError:
    return UserError(tr("That is too far ahead: two years is the most."))


def possible_dates(when: When, today: date) -> list[date]:
    """Returns the candidate dates for `when`, in order. The caller takes the first whose time is still to come."""
    if when.every == MONTHLY and when.weekday is not None:  # "the first Monday of every month"
        raise Unclear(tr(NO_SUCH_REPEAT))
    if monthday := _monthday(when):
        return [in_month(today, months, monthday) for months in range(3)]
    named = _named(when, today)
    if when.weekday is not None:
        named = _on_weekday(when, when.weekday, named, today)
    elif when.offset == 7 and not when.every:  # "next week" need not be on today's weekday
        raise Unclear.between({local_date(named[0]): on(when, named[0])})
    if when.weekdays:
        start = max(named[0], today) if named else today
        return [day for day in (start + timedelta(days) for days in range(15)) if str(day.weekday()) in when.weekdays]
    # A time after midnight can belong to yesterday evening.
    return named or [today + timedelta(days) for days in (-1, 0, 1)]


def on(when: When, day: date) -> When:
    return replace(when.without_day(), dates=((day.year, day.month, day.day),))


def in_month(today: date, months: int, monthday: int) -> date:
    """Returns day `monthday` of the month `months` after today's, clamped to that month's last day."""
    year, month = _month_after(today, months)
    return date(year, month, min(monthday, monthrange(year, month)[1]))


def _monthday(when: When) -> int:
    """Returns the day of a monthly repeat such as "monthly on the 31st", or 0. This month need not have it."""
    year, month, day = when.dates[0] if when.dates and when.every == MONTHLY else (0, 0, 0)
    return 0 if year or month or day > 31 else day


def _named(when: When, today: date) -> list[date]:
    if when.offset is not None:
        return [today + timedelta(when.offset)]
    if when.ahead:
        months, days = when.ahead
        if months * 30 + days > FURTHEST_DAYS:
            raise too_far()
        return [in_month(today, months, today.day) + timedelta(days)]
    if not when.dates:
        return []
    readings = sorted(filter(None, (_occurrences(*reading, today) for reading in when.dates)))
    if not readings:
        raise Unclear(tr("There is no such date. Which day do you mean? Say it like `3 jan`."))
    if len(readings) > 1:
        raise Unclear.between({local_date(days[0]): on(when, days[0]) for days in readings})
    if (readings[0][0] - today).days > FURTHEST_DAYS:
        raise too_far()
    return readings[0]


def _occurrences(year: int, month: int, day: int, today: date) -> list[date]:
    months = [(year or today.year + ahead, month) for ahead in (-1, 0, 1, 2)]
    found = []
    for its_year, its_month in months if month or year else [_month_after(today, ahead) for ahead in range(3)]:
        with suppress(ValueError):
            found.append(date(its_year, its_month, day))
    earliest = date.min if year else today - timedelta(RECENT_DAYS if month else 0)
    return [one for one in found if one >= earliest][:1]


def _month_after(today: date, months: int) -> tuple[int, int]:
    years, month = divmod(today.month - 1 + months, 12)
    return today.year + years, month + 1


def _on_weekday(when: When, weekday: int, named: list[date], today: date) -> list[date]:
    week = timedelta(7)
    if named:
        in_that_week = named[0] + timedelta(weekday - named[0].weekday())
        if in_that_week == named[0] or when.offset == 7:
            return [in_that_week]
        if when.ahead:  # "in two weeks on Monday" may be the one before, or the one after
            after = named[0] + timedelta((weekday - named[0].weekday()) % 7)
            raise Unclear.between({local_date(day): on(when, day) for day in (after - week, after)})
        raise Unclear.between({local_date(day): on(when, day) for day in sorted([named[0], in_that_week])})
    coming = today + timedelta((weekday - today.weekday()) % 7)
    if not when.following:
        return [coming, coming + week]
    # People disagree on whether "next Friday" is this week's, or can be tomorrow.
    if weekday > today.weekday() or coming == today + timedelta(1):
        raise Unclear.between({local_date(day): on(when, day) for day in (coming, coming + week)})
    return [coming + week if coming == today else coming]


@dataclass(frozen=True, slots=True)
class DueTime:
    due: int
    minute: int  # of the local day, as it was asked for
    weekdays: str  # on which it repeats
    monthday: int
    every_h: int


def resolve(when: When, day: Day, now: float) -> DueTime:
    """Resolves `when` to a due time. Raises `Unclear` rather than guess, and `UserError` if it is too far ahead."""
    if when.doubt:
        raise Unclear(tr(when.doubt))
    if when.left_over:
        raise _confirmation(when, day, now)
    if when.every_h and not (when.minutes or when.is_exact):
        if when.names_day or when.part or when.vague:  # "every hour tonight" would never end
            raise Unclear(tr("That would go on until you cancel it. When should it start? Say it like `9am`."))
        when = replace(when, after_s=when.every_h * HOUR_S)
    if when.is_exact:
        ahead_s = when.after_s if when.after_s is not None else (when.at or 0) - now
        if ahead_s > FURTHEST_DAYS * DAY_S:
            raise too_far()
        if ahead_s < 1:
            raise Unclear(joined(tr("That is in the past.") if ahead_s < 0 else tr("That is now."), tr(ASK_WHEN)))
        return _moment(when, datetime.fromtimestamp(round(now + ahead_s), day.zone))
    present = datetime.fromtimestamp(now, day.zone)
    dates = possible_dates(when, present.date())
    if when.vague and not when.minutes:
        raise Unclear(tr(ASK_TIME))
    if when.every == MONTHLY and not when.names_day:
        raise Unclear(tr("On which day of the month? Say it like `the 1st at 9am`."))
    if not when.names_clock and not when.ahead:
        raise Unclear(tr(ASK_TIME if when.names_day or when.every else ASK_WHEN))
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
    if current_language.get() != ENGLISH:
        return f"{hour:02}:{minutes:02}"
    return f"{hour % 12 or 12}{f':{minutes:02}' if minutes else ''}{'am' if hour < 12 else 'pm'}"


def shifted(weekdays: str, days: int) -> str:
    return "".join(sorted(str((int(weekday) + days) % 7) for weekday in weekdays))


def _confirmation(when: When, day: Day, now: float) -> Unclear:
    cause, sure = tr("Your message also says `{left_over}`.", left_over=when.left_over), replace(when, left_over=None)
    if when.left_over in _PART_HOURS and when.minutes and len(when.minutes) > 1:  # "game night, tomorrow at 8"
        return Unclear.between({clock_label(one): replace(sure, minutes=(one,)) for one in when.minutes}, cause)
    try:
        moment = resolve(sure, day, now)
    except Unclear as question:
        return Unclear(f"{cause} {question}", question.choices)
    label = tr(
        "{day} at {time}", day=local_date(datetime.fromtimestamp(moment.due, day.zone)), time=clock_label(moment.minute)
    )
    return Unclear.between({tr("{time}, repeating", time=label) if when.every else label: sure}, cause)


def _moment(when: When, local: datetime, days_later: int = 0) -> DueTime:
    weekdays = str(local.weekday()) if when.every == WEEKLY else shifted(when.weekdays, days_later)
    monthday = (0 if days_later else _monthday(when)) or local.day if when.every == MONTHLY else 0
    due = int(local.timestamp()) + (when.second or 0)
    return DueTime(due, local.hour * 60 + local.minute, weekdays, monthday, when.every_h)


def _readings(when: When, day: Day, present: datetime) -> tuple[int, ...]:
    if not when.minutes:
        if when.part == "morning" and SMALL_HOURS_END_MIN <= day.hours.start_min < NOON_MIN:
            return (day.hours.start_min,)
        return (_USUAL_HOUR[when.part] * 60 if when.part else present.hour * 60 + present.minute,)
    if not when.part:
        return when.minutes
    readings = (minute % DAY_MIN + days * DAY_MIN for minute in when.minutes for days in (0, 1))
    if fitting := tuple(minute for minute in readings if minute // 60 in _PART_HOURS[when.part]):
        return fitting[:1]
    choices = {clock_label(minute): replace(when, minutes=(minute,), part=None) for minute in when.minutes}
    raise Unclear.between(choices, tr("That hour is not in that part of the day."))


def _first_after(dates: list[date], minute: int, day: Day, now: float) -> datetime | None:
    moments = (datetime.combine(one, time(), day.zone) + timedelta(minutes=minute) for one in dates)
    return next((local for local in moments if max(local.timestamp(), local.replace(fold=1).timestamp()) > now), None)


def _choose(when: When, coming: dict[int, datetime], day: Day) -> int:
    """Chooses am or pm for an hour that names neither, and returns the minute of the day. Raises `Unclear`."""
    early, late = min(coming), max(coming)
    if early == late:
        return early
    if (when.every and not when.every_h) or (when.names_day and coming[early] < coming[late]):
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
        return Unclear(joined(tr("That is in the past."), tr(ASK_WHEN)))
    choices = {
        tr("tomorrow {time}", time=clock_label(one)): replace(when, offset=1, weekday=None, minutes=(one,))
        for one in readings
    }
    return Unclear.between(choices, tr("It is already {time}.", time=clock_label(present.hour * 60 + present.minute)))


def _across_clock_change(when: When, local: datetime) -> datetime:
    first, second = local.timestamp(), local.replace(fold=1).timestamp()
    if first == second or (first < second and when.fold is not None):
        return local.replace(fold=when.fold or 0)
    minute = local.hour * 60 + local.minute
    exact, label = replace(on(when, local.date()), minutes=(minute,), part=None), clock_label(minute)
    if first < second:
        sides = (tr("{time} before the change", time=label), tr("{time} after the change", time=label))
        choices = {side: replace(exact, fold=fold) for fold, side in enumerate(sides)}
        raise Unclear.between(choices, tr("The clocks go back that night, so {label} comes twice.", label=label))
    step = round(first - second) // 60
    choices = {clock_label(other): replace(exact, minutes=(other,)) for other in (minute - step, minute + step)}
    raise Unclear.between(choices, tr("The clocks go forward that night, so there is no {label}.", label=label))
