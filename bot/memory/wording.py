"""Words a stored memory for the prompt, with its dates relative to today."""

import re
from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.domain.brief import Recollection, Timing
from bot.memory.items import StoredItem
from bot.text.times.days import Days, with_dates, without_dates

DAYTIME_END = 17  # by this hour, what was to happen today has happened
_ATTRIBUTION = re.compile(r"^(?:said:?|mentioned) ")
_EVERY_YEAR = re.compile(r"\b(?:birthday|bday|born|anniversary|every)\b", re.IGNORECASE)
_IN_THE_EVENING = re.compile(
    r"\b(?:night|nite|evening|dinner|party|concert|gig|(?:[5-9]|1[01])(?::\d\d)? ?pm|at (?:[5-9]|1[01])(?![\d:]* ?am)"
    r"|(?:1[7-9]|2\d):\d\d)\b",
    re.IGNORECASE,
)


def dated(kept: StoredItem, zone: ZoneInfo) -> StoredItem:
    """Resolves a fact's relative days, such as "tomorrow", to dates. Notes already have theirs."""
    if not kept.is_fact:
        return kept
    text, days = with_dates(kept.text, datetime.fromtimestamp(kept.at, zone))
    # "My birthday is on 3 May" stays true as it is, and has no one day.
    if _EVERY_YEAR.search(kept.text) and re.search(r"\d", kept.text):
        return kept
    return replace(kept, text=text, days=days[-1] if days else None)


def recollect(kept: StoredItem, now: float, zone: ZoneInfo) -> Recollection:
    local = datetime.fromtimestamp(now, zone)
    said = _from_today(datetime.fromtimestamp(kept.at, zone).date(), local.date())
    text = f'{kept.name} asked you to remember "{kept.text}"' if kept.is_fact else kept.text
    told = Recollection(text, kept.name, matter_of(kept), said)
    if not (days := kept.days):
        return told
    timing = Timing.PAST if is_over(days, kept.text, local) else Timing.AHEAD
    is_near = days.first == days.last and abs((days.first - local.date()).days) <= 1
    day = _from_today(days.first, local.date()) if is_near else ""
    return replace(told, standing=_standing(days, kept.text, local), timing=timing, day=day)


def matter_of(kept: StoredItem) -> str:
    told = kept.text if kept.is_fact else kept.text.removeprefix(f"{kept.name} ")
    return without_dates(_ATTRIBUTION.sub("", told)).replace('"', " ")


def as_told(kept: StoredItem) -> str:
    """An item's text as its subject would say it: the note "ana lives in Leeds" becomes "I lives in Leeds"."""
    if kept.is_fact or not (name := re.match(rf"{re.escape(kept.name)} ", kept.text, re.IGNORECASE)):
        return kept.text
    told, attributed = _ATTRIBUTION.subn("", kept.text[name.end() :])
    return told if attributed else f"I {told}"


def is_over(days: Days, text: str, local: datetime) -> bool:
    if days.first == days.last == local.date():
        return local.hour >= DAYTIME_END and not _IN_THE_EVENING.search(text)
    return days.last < local.date()


def _standing(days: Days, text: str, local: datetime) -> str:
    today = local.date()
    about = "" if days.first == days.last else "about "
    if days.first > today:
        return f"that is still to come, {_from_today(days.first, today)}{' or later' if about else ''}"
    if days.last < today:
        return f"that was {about}{_from_today(days.last, today)}"
    if about:
        return "that is around now, and may be still to come"
    return "that was today" if is_over(days, text, local) else "that is today, and may be still to come"


def _from_today(day: date, today: date) -> str:
    ahead = (day - today).days
    if abs(ahead) <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    size, unit = (1, "days") if abs(ahead) < 14 else (7, "weeks") if abs(ahead) < 60 else (30, "months")
    span = f"{round(abs(ahead) / size)} {unit}"
    return f"in {span}" if ahead > 0 else f"{span} ago"
