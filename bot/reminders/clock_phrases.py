"""English for how long from now, for a time of day, and for its zone."""

import re
from zoneinfo import ZoneInfo

from bot.config.values import DAY_S, HOUR_S, MINUTE_S, parse_zone
from bot.reminders.day_phrases import MONTH, Phrases
from bot.reminders.when import DAY_MIN, When

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: count for count, word in enumerate(_COUNTING.split(), 1)}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_NUMBERS |= _TENS | {"fifteen": 15} | {f"{word}{gap}five": tens + 5 for word, tens in _TENS.items() for gap in " -"}
_AMOUNTS = _NUMBERS | {"half an": 0.5, "half a": 0.5, "a half": 0.5, "a couple of": 2, "a couple": 2, "an": 1, "a": 1}
_UNIT_S = {"s": 1, "m": MINUTE_S, "h": HOUR_S, "d": DAY_S, "w": 7 * DAY_S}
_UNIT = r"(?:sec(?:ond)?s?|min(?:ute)?s?|months?|mo|hours?|hrs?|days?|weeks?|wks?|years?|[smhdwy])(?![a-z])"
_AMOUNT = rf"(?:([0-9]{{1,9}}(?:[.,][0-9]{{1,2}})?) ?|({'|'.join(_AMOUNTS)}) )({_UNIT})( and a half(?! {_UNIT}))?"
_LENGTH = rf"(?P<length>{_AMOUNT}(?:(?:,? and |,? ?){_AMOUNT}){{0,4}})(?:(?<=h) ?(?P<minutes>[0-5][0-9]))?"
_HOUR = rf"(?P<hour>[0-9]{{1,2}}?|{_COUNTING.replace(' ', '|')})"
_HALF = r"(?: ?(?P<half>[ap])(?:\.m\.?|m))"
_AT = r"(?:(?:at (?:about |around |like )?|around )|@ ?)"
_NOT_A_DATE = r"(?:ish| ?o'? ?clock)?(?![-/])"
_ZONES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}
_ZONE_BY_WORD = {word: zone for zone, words in _ZONES.items() for word in words.split()}
_NO_PLACE = "to|about|that|of|its?|dinner|lunch|tea|bed|game|break"
_HOW_LONG = "How long from now? Say it like `in 20m` or `in 2 hours`."


def _length(match: re.Match[str]) -> When:
    """Whole days are counted on the calendar, so that they keep the time of day across a clock change."""
    months, seconds, whole_days = 0.0, int(match["minutes"] or 0) * 60.0, True
    for digits, word, unit, and_a_half in re.findall(_AMOUNT, match["length"]):
        amount = (float(digits.replace(",", ".")) if digits else _AMOUNTS[word]) + (0.5 if and_a_half else 0)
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
    hour, minute, half = _NUMBERS.get(found["hour"]) or int(found["hour"]), int(found.get("minute") or 0), found["half"]
    if hour * 60 + minute > DAY_MIN or minute > 59 or (half == "a" and hour > 12):
        return When(doubt="There is no such time of day. When should I remind you? Say it like `9pm` or `21:00`.")
    minute += {"half past": 30, "quarter past": 15, "quarter to": -15}.get(found.get("shift") or "", 0)
    if half:
        return When(minutes=(((hour % 12 + (12 if half == "p" else 0)) * 60 + minute) % DAY_MIN,))
    if hour > 12 or found["hour"].startswith("0"):
        return When(minutes=(hour * 60 + minute,))
    return When(minutes=(hour * 60 + minute, (hour + 12) * 60 + minute))


def _zone(match: re.Match[str]) -> When:
    name = match[1] or match[2]
    try:
        return When() if name in ("my", "local") else When(zone=parse_zone(_ZONE_BY_WORD.get(name, name)))
    except ValueError:
        return When(doubt="I don't know that time zone. When should I remind you? Say it like `9am Berlin time`.")


def _offset_zone(match: re.Match[str]) -> When:
    return When(zone=ZoneInfo(f"Etc/GMT{-int(match[1]):+}"))  # these zones' names have the opposite sign


CLOCK_PHRASES: Phrases = (
    (rf"(?:in|after) (?:about |around |like |another )?{_LENGTH}(?: from now|'? time| or so)?", _length),
    (rf"{_LENGTH} (?:from now|later)", _length),
    (
        rf"in (?:a (?:bit|while|few(?: \w+)?)|[0-9]+)|later(?! to(?:day|ni))|soon|{_LENGTH} ago",
        lambda _: When(doubt=_HOW_LONG),
    ),
    (rf"{_AT}?(?:12 )?(?:noon|midday)", lambda _: When(minutes=(DAY_MIN // 2,))),
    (rf"{_AT}?(?:12 )?midnight", lambda _: When(minutes=(DAY_MIN,))),
    (rf"{_AT}?(?:a )?(?P<shift>half past|quarter past|quarter to) {_HOUR}{_HALF}?", _clock),
    (rf"{_AT}?{_HOUR}[:.](?P<minute>[0-9]{{2}})(?::00)?{_HALF}?{_NOT_A_DATE}", _clock),
    (rf"{_AT}?{_HOUR}(?: ?(?P<minute>[0-9]{{2}}))??{_HALF}", _clock),
    (rf"{_AT}?{_HOUR} ?o'? ?clock{_HALF}?", _clock),
    (rf"{_AT}{_HOUR}(?:[ h]?(?P<minute>[0-9]{{2}})(?! {MONTH}\b)|h)?{_HALF}?{_NOT_A_DATE}", _clock),
    (r"(before|after) the (?:clock )?change", lambda match: When(fold=int(match[1] == "after"))),
)

# "2" or "20m" is a time only where nothing else is expected.
BARE_HOUR: Phrases = ((rf"{_HOUR}(?:h(?P<minute>[0-9]{{2}})?)?{_HALF}?{_NOT_A_DATE}", _clock),)
BARE_LENGTH: Phrases = ((rf"\+?{_LENGTH}", _length),)

# Only after a time of day.
ZONE_PHRASES: Phrases = (
    (r"(?:utc|gmt) ?([+-](?:0?[0-9]|1[0-2])|\+1[34])(?::00)?", _offset_zone),
    (r"((?:utc|gmt) ?[+-][0-9:.]+|ist)()", _zone),
    (
        rf"(?:in |\()?({'|'.join(_ZONE_BY_WORD)})(?: time)?\)?|([a-z]+(?:/[a-z_-]+){{1,2}})",
        _zone,
    ),
    (
        rf"(?:in )?((?!(?:{_NO_PLACE})\b)[a-z]+(?: [a-z]+)?) time(?: ?zone)?()",
        _zone,
    ),
)
