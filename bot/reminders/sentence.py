"""Finds the time in what somebody typed, and tells it from what they want to be reminded of."""

import re
import string
from dataclasses import dataclass
from functools import reduce

from bot.reminders.clock_phrases import BARE_HOUR, BARE_LENGTH, CLOCK_PHRASES, ZONE_PHRASES
from bot.reminders.day_phrases import DAY_PHRASES, Phrases
from bot.reminders.when import When

_LOWER = str.maketrans(string.ascii_uppercase + "’–", string.ascii_lowercase + "'-")  # keeps each letter in its place
_WORD_ENDS = r"(?![\w']|[:./][0-9])"
_GAP = re.compile(r",? ?(?:starting (?:from )?)?")
_LINKS = r"to|about|that|of|with|and|so|because|cause|if|for|at|in|on|please|pls|plz|thanks|thx|can|could|will|would"
_ENDS_CLAUSE = re.compile(rf" ?(?:$|[^\w ]|(?:{_LINKS})\b)")
# "for friday" and "the 9am train" are part of what to do, not of when to say so.
_OWNS_IT = re.compile(r"\b(?:for|by|until|till|before|after|from|since|of|about|the|a|my|our|your|is|due|good|last) $")
# Words that change a time in a way that is not understood, so that taking the rest would be a guess.
_QUALIFIES_IT = re.compile(
    r",? (?:[0-9]|(?i:or(?! so)|and|on|in|before|after|past|until|till|next|every|except|fifteen|thirty|forty)\b"
    r"|\(?[A-Z]{2,4}\)? (?:to|about|that)\b|to (?:[0-9]{1,2}|one|two|three|four|five|six|seven|eight|nine|ten) )"
)
_SHIFTS_IT = re.compile(r"(?:[0-9] ?[mhd]|min(?:ute)?s?|hours?|hrs?|days?) (?:before|after|early|earlier|ahead|prior)")
GREETING_WORDS = 2
_LEAD_IN = re.compile(r"^[ ,:;-]*(?:(?:to|about|that|of) )?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Run:
    """Phrases in a row that make one time."""

    start: int
    end: int
    when: When


def read_time(typed: str) -> When | None:
    """For text that is nothing but a time."""
    text = " ".join(typed.split()).translate(_LOWER).strip(" .!?`\"'")
    text = re.sub(r"(?<=[0-9])t(?=[0-9]{2}:)", " ", text)  # ISO 8601
    run = _run_at(text, 0, expected=True)
    return run.when if run and run.end == len(text) else None


def split_request(before: str, after: str) -> tuple[When, str]:
    """From the words on each side of "remind me". The time is empty if there is none, or if two compete."""
    before, after = " ".join(before.split()), " ".join(after.split())
    text = after.translate(_LOWER)
    opening = _run_at(text, 0, expected=bool(re.match(r"[0-9]", text)))
    if opening and _QUALIFIES_IT.match(after, opening.end):
        return When(), _without(after, [])
    leading = [opening] if opening else []
    earlier = [run for run in _runs(before.translate(_LOWER), 0) if _opens_the_request(before, run)]
    later = _runs(text, opening.end if opening else 0)
    if opening and (opening.when.minutes or opening.when.after_s or opening.when.ahead or opening.when.part):
        # "at 5pm to call Sam tomorrow" needs its day; in "at 5pm that it starts tomorrow at 9", that is another time.
        days = [run for run in later if not run.when.names_clock and not (opening.when.names_day or opening.when.every)]
        return _joined([*earlier, opening, *days]) or opening.when, _without(after, leading)
    if _SHIFTS_IT.search(text) and not any(run.when.after_s for run in later):
        return When(), _without(after, leading)
    if (when := _joined([*earlier, *leading, *later])) is not None:
        return when, _without(after, leading or later)
    if len(later) > 1 and not leading and later[-1].when.after_s:
        return later[-1].when, _without(after, later[-1:])
    return When(), _without(after, leading)


def _opens_the_request(before: str, run: _Run) -> bool:
    """Not in "I fly at 3pm, so remind me", nor in "morning, remind me"."""
    comes_first = len(before[: run.start].split()) <= GREETING_WORDS and not re.match(r"[.!?]|,? so", before[run.end :])
    return comes_first and run.when.said.keys() != {"part"}


def _runs(text: str, start: int) -> list[_Run]:
    found, passed = [], start
    for word in re.finditer(r"(?<![^ (])\S", text):
        if word.start() >= passed and (run := _run_at(text, word.start(), expected=False)):
            passed = run.end
            stands_alone = _ENDS_CLAUSE.match(text, run.end) or _run_at(text, run.end + 1, expected=False)
            if stands_alone and not _OWNS_IT.search(text, 0, run.start):
                found.append(run)
    return found


def _run_at(text: str, start: int, *, expected: bool) -> _Run | None:
    run = None
    while longer := _extended(text, run or _Run(start, start, When()), expected):
        run = longer
    return run


def _extended(text: str, run: _Run, expected: bool) -> _Run | None:
    """By the longest phrase that comes next."""
    gap = _GAP.match(text, run.end)
    at, when = gap.end() if gap else run.end, run.when
    phrases = (ZONE_PHRASES if when.minutes else ()) + DAY_PHRASES + CLOCK_PHRASES
    found = [_longest(text, at, phrases + (BARE_LENGTH if expected and not when.said else ()))]
    # Not the 2 of "tomorrow 2 eggs".
    if (expected or when.names_day or when.every or when.part) and (hour := _longest(text, at, BARE_HOUR)):
        goes_on = _longest(text, hour.end + 1, ZONE_PHRASES + DAY_PHRASES)
        found.append(hour if goes_on or _ENDS_CLAUSE.match(text, hour.end) else None)
    phrase = max(filter(None, found), key=lambda one: one.end, default=None)
    joined = phrase and when.joined(phrase.when)
    return _Run(run.start, phrase.end, joined) if phrase and joined else None


def _longest(text: str, at: int, phrases: Phrases) -> _Run | None:
    matches = ((re.compile(f"(?:{pattern}){_WORD_ENDS}").match(text, at), read) for pattern, read in phrases)
    runs = (_Run(at, match.end(), read(match)) for match, read in matches if match)
    return max(runs, key=lambda run: run.end, default=None)


def _joined(runs: list[_Run]) -> When | None:
    start: When | None = When()
    return reduce(lambda when, run: when and when.joined(run.when), runs, start)


def _without(text: str, runs: list[_Run]) -> str:
    for run in reversed(runs):
        text = f"{text[: run.start].rstrip(' ,')}{text[run.end :]}"
    return _LEAD_IN.sub("", text).strip(" ,")
