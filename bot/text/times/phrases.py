"""Patterns and parsers for days, repeats, durations, times of day and time zones. They expect `respelt` text."""

import re
from collections.abc import Callable
from zoneinfo import ZoneInfo

from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.base.translation import mark
from bot.config.values import parse_zone
from bot.domain.when import DAY_MIN, EVERY_DAY, MONTHLY, NO_SUCH_REPEAT, WEEKLY, WHICH_DAY, When
from bot.text.times.vocabulary import (
    CLOCK,
    COUNT,
    HALF_OF_DAY,
    HOLIDAY,
    MONTH,
    ORDINAL_END,
    PART,
    UNIT,
    WEEKDAY,
    ZONES,
    month_of,
    months_and_days,
    number_of,
    weekday_of,
)

TimePhrases = tuple[tuple[str, Callable[[re.Match[str]], When]], ...]

_WEEKDAY_LIST = rf"{WEEKDAY}s?(?:(?:,? and |, ?| & | ?/ ?| ){WEEKDAY}s?\b){{0,6}}"
_DAY = rf"(?:the )?([0-9]{{1,2}})(?:{ORDINAL_END}|\.(?= ))?"
_NUMBER = r"(0?[1-9]|[1-9][0-9])"
_MONTH_NUMBER = r"(0?[1-9]|1[0-2])"
_YEAR = r"(?:,? (2[0-9]{3}|19[0-9]{2}))?"
_NUMERIC_YEAR = r"([12][0-9]{3}|[0-9]{2})"

_FRACTIONS = {"half an": 0.5, "half a": 0.5, "a half": 0.5, "half": 0.5, "1/2": 0.5}
_FRACTIONS |= {"a quarter of an": 0.25, "quarter of an": 0.25}
_UNIT_S = {"s": 1, "m": MINUTE_S, "h": HOUR_S, "d": DAY_S, "w": 7 * DAY_S}
_AMOUNT = (
    rf"(?:([0-9]{{1,9}}(?:[.,][0-9]{{1,2}})?)( and a half)?[ -]?|({'|'.join(_FRACTIONS)}|{COUNT}) )"
    rf"({UNIT})( and a half(?! {UNIT}))?"
)
_LENGTH = rf"(?P<length>{_AMOUNT}(?:(?:,? and |,? ?){_AMOUNT}){{0,4}})(?:(?<=h) ?(?P<minutes>[0-5][0-9]))?"
_HOUR = r"(?P<hour>[0-9]{1,2}?)"
_MINUTE = r"(?P<minute>[0-9]{2})"
_HALF = rf"(?P<half>{HALF_OF_DAY})"
_ROUGHLY = r"(?:(?:about|around|like|roughly|approx|exactly) |~ ?)"
_AT = rf"(?:(?:at ?|@ ?|when it'?s ){_ROUGHLY}?|around |~)"
_OCLOCK = r" ?o'? ?clock"
_ISH = r"(?:[ -]?ish| sharp| or so)?"
_NOT_A_DATE = rf"(?:{_OCLOCK})?{_ISH}(?![-/])"
_SHIFT = r"(?:(?:a )?(?P<share>half|quarter) |(?P<by>[0-9]{1,2})(?: ?min(?:ute)?s? | (?=past)))(?P<way>past|to) |half "
_NO_PLACE = "to|about|that|of|at|and|for|its?|dinner|lunch|tea|bed|game|break"
_HOW_LONG = mark("How long from now? Say it like `in 20m` or `in 2 hours`.")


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


def _length(match: re.Match[str]) -> When:
    """Parses a duration. Whole days count as calendar days, so the time of day survives a clock change."""
    months, seconds, whole_days = 0.0, int(match["minutes"] or 0) * 60.0, True
    for digits, half_before, word, unit, half_after in re.findall(_AMOUNT, match["length"]):
        amount = float(digits.replace(",", ".")) if digits else _FRACTIONS.get(word) or number_of(word)
        amount += 0.5 if half_before or half_after else 0
        if unit.startswith(("mo", "y")):
            months += amount * (12 if unit[0] == "y" else 1)
        else:
            seconds += amount * _UNIT_S[unit[0]]
            whole_days &= unit[0] in "dw" and not seconds % DAY_S
    if whole_days and months.is_integer():
        return When(ahead=(int(months), int(seconds // DAY_S)))
    return When(doubt=_HOW_LONG) if months else When(after_s=seconds)


def _clock(match: re.Match[str]) -> When:
    found = match.groupdict()
    hour, minute, second = (int(found.get(name) or 0) for name in ("hour", "minute", "second"))
    half = (found["half"] or "").strip(" .")[:1]
    if hour * 60 + minute > DAY_MIN or max(minute, second) > 59 or (half == "a" and hour > 12):
        return When(doubt=mark("There is no such time of day. When should I remind you? Say it like `9pm` or `21:00`."))
    if found.get("shift"):
        shift = int(found["by"] or (15 if found["share"] == "quarter" else 30))
        minute += -shift if found["way"] == "to" else shift
    hours: tuple[int, ...] = (hour, hour + 12)
    if half:
        hours = (hour % 12 + (12 if half == "p" else 0),)
    elif hour > 12 or found["hour"].startswith("0"):
        hours = (hour,)
    minutes = (one * 60 + minute for one in hours)
    return When(minutes=tuple(one % DAY_MIN if one < 0 else one for one in minutes), second=second or None)


def read_zone(name: str) -> ZoneInfo:
    """Parses a time zone: a city, an IANA name, "EST", "Pacific time" or "UTC+2". Raises ValueError."""
    name = re.sub(r"(?: standard| daylight)? time(?: ?zone)?$", "", " ".join(name.lower().split()))
    if offset := re.fullmatch(r"(?:utc|gmt) ?([+-] ?(?:0?[0-9]|1[0-2])|\+1[34])(?::00)?", name):
        return ZoneInfo(f"Etc/GMT{-int(offset[1].replace(' ', '')):+}")  # these zones' names have the opposite sign
    return parse_zone(ZONES.get(name, name))


def _zone(match: re.Match[str]) -> When:
    name = match[1] or match[2]
    try:
        return When() if name in ("my", "local") else When(zone=read_zone(name))
    except ValueError:
        return When(doubt=mark("I don't know that time zone. When should I remind you? Say it like `9am Berlin time`."))


CLOCK_PHRASES: TimePhrases = (
    (rf"(?:in ?|after )(?:{_ROUGHLY}|another )?{_LENGTH}(?: from now|'? time)?{_ISH}", _length),
    (rf"{_LENGTH} (?:from now|later)", _length),
    (
        rf"in (?:a (?:bit|while|few(?: {UNIT})?)|[0-9]{{1,9}})|later(?! to(?:day|ni))|(?:as soon as possible|soon|asap)"
        rf"|{_LENGTH} ago",
        lambda _: When(doubt=_HOW_LONG),
    ),
    (
        r"(?:at |on |in )?<t:([0-9]{1,13})(?::[a-z])?>(?: \(?<t:\1(?::[a-z])?>\)?)?",
        lambda match: When(at=int(match[1])),
    ),
    (rf"{_AT}?(?:12 ?)?(?:noon|mid[ -]?day){_ISH}", lambda _: When(minutes=(DAY_MIN // 2,))),
    (rf"{_AT}?(?:12 ?)?mid[ -]?night{_ISH}", lambda _: When(minutes=(DAY_MIN,))),
    (rf"{_AT}?(?P<shift>{_SHIFT}){_HOUR}(?::{_MINUTE})?{_HALF}?{_NOT_A_DATE}", _clock),
    (rf"{_AT}?{_HOUR}[:.]{_MINUTE}(?::(?P<second>[0-9]{{2}}))?{_HALF}?{_NOT_A_DATE}", _clock),
    (rf"{_AT}?{_HOUR}{_MINUTE}??{_HALF}{_ISH}", _clock),
    (rf"{_AT}?{_HOUR}(?:{_OCLOCK}|-?ish){_HALF}?", _clock),
    (rf"{_AT}?{_HOUR}{_HALF}?(?= in the (?:morning|afternoon|evening|night)| at night)", _clock),
    (rf"{_AT}{_HOUR}(?:(?: ?h ?| )?{_MINUTE}(?! {MONTH}\b)|h)?{_HALF}?{_NOT_A_DATE}", _clock),
    (r"(before|after) the (?:clock )?change", lambda match: When(fold=int(match[1] == "after"))),
)

# "2" or "20m" is a time only where nothing else is expected.
BARE_HOUR: TimePhrases = (
    (rf"(?P<hour>0?[0-9]|1[0-2]){_HALF}?{_NOT_A_DATE}", _clock),  # "friday 15" is as likely a date
    (rf"{_HOUR}(?:h{_MINUTE}?){_HALF}?", _clock),
    (rf"{_HOUR} {_MINUTE}{_HALF}", _clock),
    (rf"(?P<hour>[01][0-9]|2[1-3]){_MINUTE}{_HALF}?{_NOT_A_DATE}", _clock),
)
BARE_LENGTH: TimePhrases = ((rf"\+?{_LENGTH}", _length),)

# Only after a time of day.
ZONE_PHRASES: TimePhrases = (
    (r"((?:utc|gmt) ?[+-][0-9]{1,4}(?:[:.][0-9]{1,2})?|ist)()", _zone),
    (
        rf"(?:in |\()?({'|'.join(ZONES)})(?: time)?\)?|([a-z]{{2,12}}(?:/[a-z_-]{{2,20}}){{1,2}})",
        _zone,
    ),
    (
        rf"(?:in )?((?!(?:{_NO_PLACE})\b)[a-z]{{1,20}}(?: [a-z]{{1,20}})?) time(?: ?zone)?()",
        _zone,
    ),
)
