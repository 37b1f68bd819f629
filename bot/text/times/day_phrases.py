"""Patterns and parsers for English days, dates and repeats. They expect `respelt` text with single spaces."""

import re
from collections.abc import Callable

from bot.domain.when import EVERY_DAY, MONTHLY, NO_SUCH_REPEAT, WEEKLY, WHICH_DAY, When
from bot.text.times.vocabulary import (
    CLOCK,
    HOLIDAY,
    MONTH,
    ORDINAL_END,
    PART,
    WEEKDAY,
    month_of,
    months_and_days,
    weekday_of,
)

TimePhrases = tuple[tuple[str, Callable[[re.Match[str]], When]], ...]

_WEEKDAY_LIST = rf"{WEEKDAY}s?(?:(?:,? and |, ?| & | ?/ ?| ){WEEKDAY}s?\b){{0,6}}"
_DAY = rf"(?:the )?([0-9]{{1,2}})(?:{ORDINAL_END}|\.(?= ))?"
_NUMBER = r"(0?[1-9]|[1-9][0-9])"
_MONTH_NUMBER = r"(0?[1-9]|1[0-2])"
_YEAR = r"(?:,? (2[0-9]{3}|19[0-9]{2}))?"
_NUMERIC_YEAR = r"([12][0-9]{3}|[0-9]{2})"


def _weekdays(names: str) -> str:
    return "".join(sorted({str(weekday_of(name)) for name in re.findall(WEEKDAY, names)}))


def _span(match: re.Match[str]) -> When:
    first, last = weekday_of(match[1]), weekday_of(match[2])
    return When(every="".join(sorted(str((first + step) % 7) for step in range((last - first) % 7 + 1))))


def _date(year: str | None, month: str, day: str) -> When:
    return When(dates=((int(year or 0), month_of(month), int(day)),))


def _numeric_date(match: re.Match[str]) -> When:
    year = _year(match[3])
    readings = months_and_days(int(match[1]), int(match[2])) or [(int(match[1]), int(match[2]))]
    return When(dates=tuple((year, month, day) for month, day in readings))


def _year(digits: str | None) -> int:
    year = int(digits or 0)
    return year + 2000 if 0 < year < 100 else year


def _part(match: re.Match[str]) -> When:
    """Parses a part of the day. "Early", "mid" or "late" makes it vague, except for the afternoon."""
    is_vague = match["shade"] and match["part"] != "afternoon"
    return When(offset=0 if match["today"] else None, part=match["part"], vague=bool(is_vague) or None)


DAY_PHRASES: TimePhrases = (
    (rf"(?:every |each |on |from )?({WEEKDAY})(?: ?- ?| to | through )({WEEKDAY})", _span),
    (r"(?:every|each) (?:week|work) ?day|(?:on )?weekdays", lambda _: When(every="01234")),
    (r"(?:every|each) weekend|(?:on |at )?weekends", lambda _: When(every="56")),
    (rf"(?:every|each) ({_WEEKDAY_LIST})", lambda match: When(every=_weekdays(match[1]))),
    (rf"(?:on )?(?=\w{{3,6}}days\b)({_WEEKDAY_LIST})", lambda match: When(every=_weekdays(match[1]))),
    (rf"(?:every|each) ({PART})", lambda match: When(every=EVERY_DAY, part=match[1])),
    (r"(?:every|each) ?day|daily|once a day", lambda _: When(every=EVERY_DAY)),
    (r"(?:every|each) week|weekly|once a week", lambda _: When(every=WEEKLY)),
    (r"(?:of )?(?:every|each) month|monthly|once (?:a|per|every) month", lambda _: When(every=MONTHLY)),
    (
        rf"(?:every|each) ([0-9]{{1,2}}){ORDINAL_END}(?: of (?:the|each|every) month|(?= at | to |,|$))"
        r"|(?:on )?(?:the )?last day of (?:every|each) month",
        lambda match: When(every=MONTHLY, dates=((0, 0, int(match[1] or 31)),)),
    ),
    (
        r"(?:once )?(?:every|each) (?:(other)|([1-9]|1[0-9]|2[0-4]))? ?(?:hours?|hrs?|h)|hourly|once (?:an|per) hour"
        r"|every 60 ?min(?:ute)?s?",
        lambda match: When(every=f"{2 if match[1] else match[2] or 1}h"),
    ),
    (
        r"(?:of )?(?:every|each) (?:\w{1,12} )?"
        rf"(?:(?:min|minute|h|hr|hour|day|week|fortnight|month|year)s?|{WEEKDAY})"
        r"|every [0-9]{1,9}[a-z]{0,9}|twice an? \w{1,9}|biweekly|fortnightly|yearly|annually",
        lambda _: When(doubt=NO_SUCH_REPEAT),
    ),
    (r"(?:the )?day after tomorrow", lambda _: When(offset=2)),
    (r"tomorrow", lambda _: When(offset=1)),
    (r"(?:later )?today", lambda _: When(offset=0)),
    (r"yesterday", lambda _: When(offset=-1)),
    (r"(?:later )?tonight", lambda _: When(offset=0, part="night")),
    (
        rf"(?:(?:later )?(?P<today>this )|in the |at |the )?"
        rf"(?P<shade>(?:early|late|mid(?![ -]?night))(?: in the |[ -])?)?(?P<part>{PART})",
        _part,
    ),
    (rf"1{ORDINAL_END} thing(?: in the morning)?", lambda _: When(part="morning")),
    (r"(?:at |around )?lunch ?time|(?:at|around) lunch", lambda _: When(part="lunchtime", vague=True)),
    (r"(?:at |by )?(?:the )?(?:end of (?:the )?day|eod)|early|late|some ?time", lambda _: When(vague=True)),
    (r"next week", lambda _: When(offset=7)),
    (
        rf"(?:on |at )?(this |this coming |coming |next )?({WEEKDAY})",
        lambda match: When(weekday=weekday_of(match[2]), following=match[1] == "next " or None),
    ),
    (
        r"(?:on )?([12][0-9]{3})[-/](0?[1-9]|1[0-9])[-/]([0-9]{1,2})",
        lambda match: When(dates=((int(match[1]), int(match[2]), int(match[3])),)),
    ),
    (
        rf"(?:on )?({WEEKDAY}) ([0-9]{{1,2}})(?=,? (?:(?:at|around|@) ?[0-9]|{CLOCK}))",
        lambda match: When(weekday=weekday_of(match[1]), dates=((0, 0, int(match[2])),)),
    ),
    (rf"(?:on )?{_DAY}[ -]?(?:of )?({MONTH})(?:\.(?= ))?{_YEAR}", lambda match: _date(match[3], match[2], match[1])),
    (rf"(?:on )?({MONTH})[./-]? ?(?!{CLOCK}\b){_DAY}{_YEAR}", lambda match: _date(match[3], match[1], match[2])),
    (rf"(?:on )?{_NUMBER}/{_NUMBER}(?:/{_NUMERIC_YEAR})?", _numeric_date),
    (rf"(?:on )?{_NUMBER}-{_NUMBER}-{_NUMERIC_YEAR}", _numeric_date),
    (
        rf"(?:on )?{_NUMBER}\.{_MONTH_NUMBER}\.{_NUMERIC_YEAR}?",
        lambda match: When(dates=((_year(match[3]), int(match[2]), int(match[1])),)),
    ),
    (rf"(?:on )?{_NUMBER}\.(0[1-9]|1[0-2])()", _numeric_date),
    (
        rf"(?:on |at )?(?:the )?([0-9]{{1,2}}){ORDINAL_END}|on (?:the )?([0-9]{{1,2}})",
        lambda match: When(dates=((0, 0, int(match[1] or match[2])),)),
    ),
    (
        rf"(?:next|this|last) (?:month|year|weekend|week)|(?:on|at|over) the weekend|last (?:night|{WEEKDAY})"
        rf"|in {MONTH}|(?:on|at) (?:{HOLIDAY}|my birthday)",
        lambda _: When(doubt=WHICH_DAY),
    ),
)
