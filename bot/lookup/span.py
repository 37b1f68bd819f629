"""Reads how far back a member wants to be caught up."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from bot.base.durations import parse_duration
from bot.search.terms import terms
from bot.text.mentions import concealed
from bot.text.times.vocabulary import WEEKDAYS

_COUNTS = {"a": 1, "an": 1, "last": 1, "past": 1, "this": 1, "all": 1, "two": 2, "couple": 2, "three": 3, "few": 3}
_DAYS_AGO = {"yesterday": 1, "last night": 1, "today": 0, "this morning": 0}
_SPAN = re.compile(
    r"(?<![\w.])(?P<lead>(?:since|last|past|for|gone|away) (?:the |about )?)??"
    r"(?:(?P<figures>(?:\d{1,4}(?:\.\d)? ?(?:[smhdw]|(?:sec|second|min|minute|hr|hour|day|week)s?)(?![a-z]) ?){1,4})"
    rf"|(?P<count>{'|'.join(_COUNTS)}) (?:of )?(?P<unit>hour|day|week)s?\b"
    rf"|(?P<day>{'|'.join([*_DAYS_AGO, *map(str.lower, WEEKDAYS)])})(?: (?:morning|afternoon|evening|night))?\b)"
    r"(?P<ago> ?(?:ago|back)\b)?(?=[ -]?(?P<next>[a-z]{0,30}))"
)


def span_start(text: str, now: datetime) -> float | None:
    """Parses a span such as "2h" or "since yesterday" into the timestamp of its start. None if there is none."""
    text, seconds, days = concealed(text).lower(), 0.0, []
    days_ago = _DAYS_AGO | {day.lower(): (now.weekday() - at) % 7 or 7 for at, day in enumerate(WEEKDAYS)}
    subject_at = len(text.partition(" about ")[0])
    for found in _SPAN.finditer(text):
        if _describes_the_next_word(found) or (found.start() > subject_at and not _looks_back(found)):
            continue
        if found["day"]:
            days.append(days_ago[found["day"]])
        else:
            with suppress(ValueError):  # over a year
                seconds += parse_duration(found["figures"] or f"{_COUNTS[found['count']]} {found['unit']}")
    if seconds or not days:
        return now.timestamp() - seconds if seconds else None
    return (now - timedelta(max(days))).replace(hour=0, minute=0, second=0).timestamp()


def _describes_the_next_word(found: re.Match[str]) -> bool:
    """Whether a matched span only modifies the next word, as in "3d printer" or "Sunday roast"."""
    is_plural = found[0].rstrip().endswith("s") and found[0].rstrip()[-2].isalpha()
    return bool(terms(found["next"])) and not (is_plural or found["ago"] or found["lead"] == "since ")


def _looks_back(found: re.Match[str]) -> bool:
    """Whether a matched span clearly points to the past, like "since Sunday" and unlike a bare "Sunday" or "3d"."""
    return bool(found["lead"] or found["ago"] or found["day"] in _DAYS_AGO or found["count"] not in (None, "a", "an"))
