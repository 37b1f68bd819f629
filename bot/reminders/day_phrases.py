"""English for which day, and how often. The patterns read lower case with single spaces."""

import re
from collections.abc import Callable

from bot.reminders.when import EVERY_DAY, WEEKLY, When

Phrases = tuple[tuple[str, Callable[[re.Match[str]], When]], ...]

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
_WEEKDAY_LIST = rf"{_WEEKDAY}s?(?:(?:,? and |, ?| & | ?/ ?| ){_WEEKDAY}s?\b)*"
MONTH = (
    r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:the )?([0-9]{1,2})(?:st|nd|rd|th|\.(?= ))?"
_NUMBER = r"(0?[1-9]|[1-9][0-9])"
_YEAR = r"(?:,? (2[0-9]{3}|19[0-9]{2}))?"
_PART = r"(morning|afternoon|evening|night)"
_ONLY_DAILY = "I can repeat daily or weekly, such as `daily at 9am` or `every monday 18:30`. When should I remind you?"


def _weekdays(names: str) -> str:
    return "".join(str(index) for index, name in enumerate(_WEEKDAYS) if re.search(rf"\b{name}", names))


def _span(match: re.Match[str]) -> When:
    first, last = int(_weekdays(match[1])), int(_weekdays(match[2]))
    return When(every="".join(sorted(str((first + step) % 7) for step in range((last - first) % 7 + 1))))


def _date(year: str | None, month: str, day: str) -> When:
    return When(dates=((int(year or 0), _MONTHS.index(month[:3]) + 1, int(day)),))


def _numeric_date(match: re.Match[str]) -> When:
    """Half the world puts the month first."""
    first, second, year = int(match[1]), int(match[2]), int(match[3] or 0)
    year += 2000 if 0 < year < 100 else 0
    return When(dates=tuple(dict.fromkeys([(year, second, first), (year, first, second)])))


DAY_PHRASES: Phrases = (
    (rf"(?:every |each |on |from )?({_WEEKDAY})(?: ?- ?| to | through )({_WEEKDAY})", _span),
    (r"(?:every|each) (?:week|work) ?day|(?:on )?weekdays", lambda _: When(every="01234")),
    (r"(?:every|each) weekend|(?:on |at )?weekends", lambda _: When(every="56")),
    (rf"(?:every|each) ({_WEEKDAY_LIST})", lambda match: When(every=_weekdays(match[1]))),
    (rf"(?:on )?(?=\w+days\b)({_WEEKDAY_LIST})", lambda match: When(every=_weekdays(match[1]))),
    (rf"(?:every|each) {_PART}", lambda match: When(every=EVERY_DAY, part=match[1])),
    (r"(?:every|each) ?day|daily|once a day", lambda _: When(every=EVERY_DAY)),
    (r"(?:every|each) week|weekly|once a week", lambda _: When(every=WEEKLY)),
    (
        r"(?:of )?(?:every|each) (?:other |\w+ )?"
        rf"(?:(?:min|minute|h|hr|hour|day|week|fortnight|month|year)s?|{_WEEKDAY})"
        r"|every [0-9]+[a-z]*|twice a \w+|hourly|biweekly|fortnightly|monthly|yearly|annually",
        lambda _: When(doubt=_ONLY_DAILY),
    ),
    (r"(?:the )?day after tomorrow", lambda _: When(offset=2)),
    (r"tom+or+ow|tmrw?|tomoz?|2morrow", lambda _: When(offset=1)),
    (r"(?:later )?today", lambda _: When(offset=0)),
    (r"yesterday", lambda _: When(offset=-1)),
    (r"(?:later )?toni(?:ght|te)", lambda _: When(offset=0, part="night")),
    (rf"this {_PART}", lambda match: When(offset=0, part=match[1])),
    (rf"(?:in the |at |the )?{_PART}", lambda match: When(part=match[1])),
    (r"next week", lambda _: When(offset=7)),
    (
        rf"(?:on )?(this |this coming |next )?({_WEEKDAY})",
        lambda match: When(weekday=int(_weekdays(match[2])), following=match[1] == "next " or None),
    ),
    (
        r"(?:on )?([12][0-9]{3})[-/](0?[1-9]|1[0-9])[-/]([0-9]{1,2})",
        lambda match: When(dates=((int(match[1]), int(match[2]), int(match[3])),)),
    ),
    (rf"(?:on )?{_DAY} ?(?:of )?{MONTH}{_YEAR}", lambda match: _date(match[3], match[2], match[1])),
    (rf"(?:on )?{MONTH}\.? {_DAY}(?! ?[ap]m\b){_YEAR}", lambda match: _date(match[3], match[1], match[2])),
    (rf"(?:on )?{_NUMBER}/{_NUMBER}(?:/([12][0-9]{{3}}|[0-9]{{2}}))?", _numeric_date),
    (
        rf"(?:on )?{_NUMBER}\.{_NUMBER}\.(?:([12][0-9]{{3}})|(?= ))",
        lambda match: When(dates=((int(match[3] or 0), int(match[2]), int(match[1])),)),
    ),
    (r"(?:on )?(?:the )?([0-9]{1,2})(?:st|nd|rd|th)", lambda match: When(dates=((0, 0, int(match[1])),))),
    (
        rf"(?:next|this|last) (?:month|year|weekend|week)|(?:on|at|over) the weekend|last (?:night|{_WEEKDAY})"
        rf"|in {MONTH}|(?:on|at) (?:christmas|xmas|easter|halloween|new year'?s?|my birthday)",
        lambda _: When(doubt="Which day and time? Say it like `saturday 10am` or `3 jan 10:00`."),
    ),
)
