"""The English words for days, months, numbers and parts of the day. Patterns read lower case and capture nothing."""

import re
import string
from dataclasses import dataclass

from bot.text.words import word_set

NIGHT_ENDS_HOUR = 5  # until then, it is still the night of the day before

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
FULL_WEEKDAY = f"(?:{'|'.join(WEEKDAYS).lower()})"
SHORT_WEEKDAY = r"(?:mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
WEEKDAY = f"(?:{FULL_WEEKDAY}|{SHORT_WEEKDAY})"
FULL_MONTH = f"(?:{'|'.join(MONTHS).lower()})"
MONTH = rf"(?!may (?:be|have|not|need)\b)(?:{FULL_MONTH}|sept|{'|'.join(month[:3].lower() for month in MONTHS)})"
TOMORROW = r"(?:(?:to|2)m{1,2}[oa]r{1,3}(?:[oa]w?|w)|tomm?(?:ro?w|ozz?)|tmo?rr?o?w?|tmw|tmoz|2m(?:ro?w?|oz))"
TONIGHT = r"(?:(?:to|2)(?:night|nite)|tnite)"
PART = r"(?:morning|afternoon|evening|night)"
ORDINAL_END = r"(?:st|nd|rd|th)"

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_ONES = {word: count for count, word in enumerate(f"{_SMALL} eighteen nineteen".split(), 1)}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fourty": 40, "fifty": 50}
_TENS |= {"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_RANKS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_RANKS |= {f"{word}th": count for word, count in _ONES.items() if count not in _RANKS.values()}
_RANKS |= {"twentieth": 20, "thirtieth": 30}
_VALUES = _ONES | _TENS | _RANKS
_DIGIT = "|".join(word for word, count in _ONES.items() if count < 10)
_TWO_DIGITS = rf"(?:{'|'.join(_TENS)})(?:[ -]?(?:{_DIGIT}))?|{'|'.join(word for word in _ONES if _ONES[word] >= 10)}"
NUMBER = rf"(?:{_TWO_DIGITS}|{_DIGIT})"
COUNT = rf"(?:(?:a )?couple(?: of)?|an?|{NUMBER})"
_RANK = rf"(?:(?:twenty|thirty)[ -]?)?(?:{'|'.join(_RANKS)})"
_NUMBER_WORD = re.compile("|".join(sorted(_VALUES, key=len, reverse=True)))

UNIT = r"(?:sec(?:ond)?s?|min(?:ute)?s?|months?|mos?|hours?|hrs?|days?|weeks?|wks?|years?|yrs?|[smhdwy])(?![a-z])"
HALF_OF_DAY = r"(?:[ .]?[ap] ?\.? ?m(?: ?\.)?|(?<=[0-9])[ap])"
HOLIDAY = r"(?:christmas|xmas|easter|halloween|thanksgiving|new year'?s?|nye|valentine'?s|payday)"
ZONES = {
    word: zone
    for zone, names in {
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
    }.items()
    for word in names.split()
}

# The rest read respelt text.
CLOCK = rf"(?:[0-9]{{1,2}}(?:[:.]?[0-9]{{2}})?(?:{HALF_OF_DAY}|-?ish| ?o'? ?clock)|[0-9]{{1,2}}[:h][0-9]{{2}})"
_PERIOD = r"(?:day|week|wk|weekend|fortnight|month|year)"
_PLAIN_DAY = (
    rf"(?:{FULL_WEEKDAY}|weekday|weekend)s?|today|tomorrow|tonight|daily|weekly|(?:next|this) ?{_PERIOD}"
    rf"|(?:every|each) ?(?:other )?(?:{_PERIOD}|{PART}|{WEEKDAY})"
    rf"|[0-9]{{1,2}}{ORDINAL_END}? ?(?:of )?{MONTH}|{MONTH}[ ./]?(?:the )?[0-9]{{1,2}}{ORDINAL_END}?"
)
_PLAIN_CLOCK = (
    rf"{CLOCK}|<t:[0-9]|(?:at|@) ?[0-9]{{1,4}}|noon(?:ish)?|mid[ -]?(?:day|night)|(?:this|in the|at) {PART}"
    rf"|(?:[0-9]{{1,9}} ?|(?:in|half) an? |in a (?:few|couple)(?: of)? ){UNIT}|from now"
)
_POSSIBLE_DAY = (
    rf"{SHORT_WEEKDAY}|(?!may){MONTH}|{HOLIDAY}|yesterday|someday|eo[wm]|next(?! to)|(?:an? )?{_PERIOD}s?"
    r"|every|nightly|biweekly|fortnightly|monthly|yearly|annually|on (?:[a-z']{1,12} )?[a-z]{1,6}day"
    rf"|on (?:the )?[0-9]{{1,2}}{ORDINAL_END}?|the [0-9]{{1,2}}{ORDINAL_END}"
    r"|[0-9]{1,2}/[0-9]{1,2}|[0-9]{1,4}[-.][0-9]{1,2}[-.][0-9]{0,4}|[0-9]{1,2}\.(?:0[1-9]|1[0-2])"
    # Too far off to be respelt, and too near to be passed over.
    r"|[a-z]{0,4}morrow|t[om]{2,4}[aeor]{0,4}r[orw]{0,3}w[a-z]?"
    r"|(?:mon|tue|we[dn]|th[ur]|fri|sat|sun)[a-z]{0,5}d[ay]{1,2}"
)
_POSSIBLE_CLOCK = (
    rf"(?:mid)?{PART}s?|eod|asap|soon|later|earlier|(?<!look )after|before(?:hand)?|prior|until|till?|ago|early|late"
    r"|in advance|o'?clock|(?:end|start) of|(?:lunch|dinner|tea|bed) ?time|(?:at|around) (?:lunch|dinner|breakfast)"
    r"|sun(?:rise|set|down)|dawn|dusk|overnight|hourly|(?:an? )?(?:hour|minute)s?|(?:by|in|around|past|half) [0-9]{1,4}"
    rf"|(?:quarter|half) (?:past|to)|time ?zone|{'|'.join(word for word in ZONES if len(word) in (3, 4))}"
    r"|ist|msk|sgt|hkt|kst|pht|brt|hst|sast|(?:nz|ak|ac|aw|a)[sd]t"  # zones that are not read
)


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(patterns)})(?![a-z])")


NAMES_A_TIME = _any_of(_PLAIN_DAY, _PLAIN_CLOCK)
DAY_WORD = _any_of(_PLAIN_DAY, _POSSIBLE_DAY)
TIME_WORD = _any_of(_PLAIN_DAY, _PLAIN_CLOCK, _POSSIBLE_DAY, _POSSIBLE_CLOCK)

_LOWER = str.maketrans(string.ascii_uppercase + "’–—", string.ascii_lowercase + "'--")  # keeps each letter in place
_SHORTHAND = {"nite": "night", "morn": "morning", "arvo": "afternoon", "nxt": "next", "wknd": "weekend"}
_SHORTHAND |= {"tomo": "tomorrow", "tomm": "tomorrow", "tn": "tonight", "tdy": "today"}
_SHORTHAND |= {"wensday": "wednesday", "wendsday": "wednesday", "evry": "every"}
_NO_SLIPS = word_set("sundae sundry sunray frida mourning moaning mooring eventing toddy")
_SPELLING = re.compile(
    r"(?P<borrowed>https?://\S+|<a?:\w{1,32}:[0-9]{1,20}>|(?<!\S)[@#][a-z]\S*|\"[^\"]{1,100}\"|“[^“”]{1,100}”)"
    rf"|(?<![a-z])(?:(?P<tomorrow>{TOMORROW})|(?P<tonight>{TONIGHT})|(?P<today>(?<![0-9])(?<!in )2day)"
    r"|(?P<iso>(?<=[0-9])t(?=[0-9]{2}:))"
    rf"|(?P<seconds>(?:an?|one|[0-9]) ?second)|(?P<rank>{_RANK})"
    rf"|(?P<number>{NUMBER})(?:[ -](?:(?!{_RANK})(?P<minute>{_TWO_DIGITS})|oh?[ -](?P<oh>{_DIGIT})))?(?P<ish>ish)?"
    r"|[a-z]+)(?![a-z])"
)


@dataclass(frozen=True, slots=True)
class Respelt:
    text: str
    origins: list[int]  # where each character, and the end, stood in what was typed


def respelt(typed: str) -> Respelt:
    """Normalises text for the time patterns: lower case, digits, standard spellings; links, names and quotes masked."""
    lowered = typed.translate(_LOWER)
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for found in _SPELLING.finditer(lowered):
        if (word := _respell(found)) != found[0]:
            pieces += lowered[done : found.start()], word
            origins += [*range(done, found.start()), *[found.start()] * len(word)]
            done = found.end()
    return Respelt("".join(pieces) + lowered[done:], [*origins, *range(done, len(typed) + 1)])


def number_of(word: str) -> int:
    """The value of digits, a `NUMBER` or a `COUNT`."""
    if word.isdigit():
        return int(word)
    return 2 if "couple" in word else sum(_VALUES[part] for part in _NUMBER_WORD.findall(word)) or 1


def weekday_of(name: str) -> int:
    """Returns a weekday's number, with Monday as 0."""
    return [day[:3] for day in WEEKDAYS].index(name[:3].title())


def month_of(name: str) -> int:
    """Returns a month's number, with January as 1."""
    return [month[:3] for month in MONTHS].index(name[:3].title()) + 1


def months_and_days(first: int, second: int) -> list[tuple[int, int]]:
    """Returns each possible (month, day) for a date such as 3/5, since half the world puts the month first."""
    return [(month, day) for month, day in dict.fromkeys([(second, first), (first, second)]) if 1 <= month <= 12]


def _respell(found: re.Match[str]) -> str:
    word = found[0]
    if found["borrowed"]:
        return "something"
    if found["iso"]:
        return " "
    if found["rank"]:
        return f"{number_of(word)}th"
    if found["seconds"]:
        return word.replace("one", "1")
    if found["number"]:
        minute = found["minute"] or found["oh"]
        return f"{number_of(found['number'])}{f':{number_of(minute):02}' if minute else ''}{found['ish'] or ''}"
    if found.lastgroup:
        return found.lastgroup
    if word.endswith("s") and word not in _SLIPS and word[:-1] in _SLIPS:
        return f"{_SLIPS[word[:-1]]}s"
    return _SHORTHAND.get(word) or _SLIPS.get(word, word)


def _slips() -> dict[str, str]:
    """Maps each one-keystroke misspelling of a long time word to that word."""
    meant = [word.lower() for word in (*WEEKDAYS, *MONTHS[:2], *MONTHS[8:])]
    meant += ["today", "tomorrow", "tonight", "morning", "afternoon", "evening", "midnight", "minute"]
    slips: dict[str, str] = {}
    for word in meant:
        cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
        typed = {head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts}
        typed |= {
            head + key + tail[gone:] for head, tail in cuts for key in ("", *string.ascii_lowercase) for gone in (0, 1)
        }
        # "tursday" is as near to one day as to another
        slips |= {slip: "someday" if slip in slips else word for slip in typed - _NO_SLIPS - {f"{word}s"}}
    return slips


_SLIPS = _slips()
