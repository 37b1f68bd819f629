"""Parses the time in a reminder request, and separates it from the reminder's text."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, reduce

from bot.domain.when import When
from bot.text.times.phrases import BARE_HOUR, BARE_LENGTH, CLOCK_PHRASES, DAY_PHRASES, ZONE_PHRASES, TimePhrases
from bot.text.times.vocabulary import HALF_OF_DAY, MONTH, ORDINAL_END, PART, TIME_WORD, WEEKDAY, Respelt, respelt

GREETING_WORDS = 2
NEARBY = 24  # characters before a time that can bear on it
SEARCHED = 1000  # characters; a reminder that long is refused anyway
_WORD_ENDS = r"(?![\w']|[:./][0-9])"
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt][0-9]{2}:[0-9:.]{2,12}(?:[Zz]|[+-][0-9:]{2,5})?")
_GAP = re.compile(r"(?:,| -)? ?(?:starting (?:from )?)?")
_LINKS = r"to|about|abt|that|of|with|and|so|because|cause|if|for|at|in|on|can|could|will|would"
_ASIDES = r"please|pls|plz|thanks|thx|cheers|lol|lmao|ok|okay|bro|dude|mate"
_ENDS_CLAUSE = re.compile(rf" ?(?:$|[^\w ]|(?:{_LINKS}|{_ASIDES})\b)")
_LEAD_IN = re.compile(r"^[ ,:;-]*(?:(?:to|about|abt|that|of|for) )?", re.IGNORECASE)
_LINK = re.compile(r" ?(?:not )?(?:to|about|abt|that|of) ")
# "for friday" and "the 9am train" are part of what to do, not of when to say so.
_OWNS_IT = re.compile(
    r"\b(?:for|by|until|till?|before|after|from|since|of|about|to|or|and|not|except|than|between|past|is|are|it'?s|due"
    r"|the|an?|my|y?our|his|their|some|last|good|black|cyber|taco) $"
)
# In the midst of a text, these are as likely a price, a seat or a rank.
_WEAK_START = re.compile(
    rf"sun\b|[0-9]+[ap]\b(?!\.m)|[0-9]+\.[0-9]+\b(?!{HALF_OF_DAY}|\.[0-9])"
    rf"|(?:the )?[0-9]+{ORDINAL_END}(?! (?:of )?{MONTH})"
)
_BARE_PART = re.compile(rf"(?:the )?{PART}s?\b")
_TITLE_BEFORE = re.compile(r"\b(?:[A-Z]\w*|watch|play|read) $")
_TITLE_WORD = re.compile(
    rf"(?=[A-Z])(?i:{WEEKDAY}|the|next|last|midnight|noon|yesterday)\b"
    r"|\w+ \w+ [Ll]ater|[0-9]+:[0-9]+\b(?! ?[apAP])"  # 28 Days Later, John 3:16
)
# What stands against a time and is not understood, so that the time is a fragment.
_GOES_ON = re.compile(
    r"[ ,]*(?:(?:to|and|[-+/&~(]) ?)?[0-9]"
    r"|,? (?:or(?! so)|and a (?:half|quarter|bit)|past|next|this(?! is)|last|except|from|[ap]m|ish|tom)\b"
)
_NARROWS = re.compile(r",? (?:at|on|during|while|between|for)\b")  # "every hour at :30"
_GOES_BACK = re.compile(r"(?:[0-9] ?[-/&~]|\b(?:half|quarter|next|following|every|other|mid)) ?$")
_JOINS = re.compile(r"[-/&~(,. ]*(?:(?:and|or|of|on|in|at|the) ){0,2}")
# Ordinary words, except right before a time.
_SUSPECT_BEFORE = re.compile(r"(?<![^ ])([0-9]{1,4}(?:[-.][0-9]{1,2})?|may|time|[ecmp]t|in),? $")
# After a time of day, it may be a day or a zone: "on payday", "in Tokyo", "(MSK)".
_UNKNOWN_AFTER = re.compile(r"(?:,? (?:on|in) (?!(?:the|my|y?our|an?|something)\b)| ?\(|, (?=\w{2,4}$))(\w{1,20})")
_UNKNOWN_BEFORE_LINK = re.compile(
    rf",? (?:(?:on|in|when) |(?!(?:{_LINKS}|{_ASIDES}|i|we|go|need|have|time|it'?s)\b)"
    r"(?:\S+ ){1,2}(?:to|about|that)\b)"
)


@dataclass(frozen=True, slots=True)
class _Run:
    """A span of consecutive phrases that together give one time."""

    start: int
    end: int
    when: When


def read_time(typed: str) -> When | None:
    """Parses text that is nothing but a time. Returns None for anything else."""
    if _ISO.fullmatch(typed.strip()):
        with suppress(ValueError):
            return _from_iso(datetime.fromisoformat(typed.strip().upper()))
    text = respelt(" ".join(typed.split()).strip(" !?`\"'")).text
    run = _run_at(text, 0, expected=True)
    return run.when if run and not text[run.end :].strip(" .") else None


def split_request(before: str, after: str) -> tuple[When, str]:
    """Splits a request into its time and its text, given the words before and after "remind me".

    If no complete time is found, the `When` is empty and the text keeps every word. A time word that remains in the
    text is set as `left_over`, so that the member is asked to confirm.
    """
    before, after = " ".join(before.split()), " ".join(after.split()).lstrip(" ,:!")
    spelt, preamble = respelt(after), respelt(before)
    text = spelt.text
    opening = _run_at(text, 0, expected=True)
    if opening and re.fullmatch("[0-9]{1,2}", text[: opening.end]):  # an hour, a length or "to"
        opening = None
    leading = [opening] if opening else []
    earlier = [run for run in _runs(before, preamble, 0) if _opens_the_request(preamble.text, run)]
    later = _runs(after, spelt, opening.end if opening else 0)
    stated = _joined([*earlier, *leading])
    if stated is None or (opening and _is_fragment(text, opening, opens=True)):
        return When(), _without(after, spelt, [])
    if stated.names_clock or stated.is_exact or stated.ahead or len(later) > 1:
        # In "at 9pm to pack for the trip tomorrow", the day may be the trip's. It is offered, but stays left over.
        used = [] if stated.said else later[-1:]
        when = _joined([*earlier, *leading, *later]) or _joined([*earlier, *leading, *used])
    else:
        used, when = later, _joined([*earlier, *leading, *later])
    if when is None or not when.said or any(_is_fragment(text, run, opens=False) for run in used):
        return When(), _without(after, spelt, leading if when is None else [])
    if used and not leading and not _LINK.match(text) and _LINK.match(text, used[0].end):
        return When(), after  # all of "on launch at 5pm to vote" before its "to" is about when
    greeted = _BARE_PART.sub(_blank_greeting, preamble.text)
    words = [*_left_over(text, [*leading, *used], when), *_left_over(greeted, earlier, when)]
    return replace(when, left_over=words[0] if words else None), _without(after, spelt, leading or used)


def _from_iso(moment: datetime) -> When:
    if moment.tzinfo:
        return When(at=int(moment.timestamp()))
    day, minute = (moment.year, moment.month, moment.day), moment.hour * 60 + moment.minute
    return When(dates=(day,), minutes=(minute,), second=moment.second or None)


def _blank_greeting(part: re.Match[str]) -> str:
    """Blanks out a part of the day that is only a greeting: "good morning", but not "in the morning"."""
    return part[0] if part[0].startswith("the") else " " * len(part[0])


def _opens_the_request(before: str, run: _Run) -> bool:
    """Whether a time before "remind me" belongs to the request. It does not in "I fly at 3pm, so remind me"."""
    comes_first = len(before[: run.start].split()) <= GREETING_WORDS and not re.search(r"\bi\b", before[: run.start])
    return comes_first and not re.match(r"[.!?]|,? so", before[run.end :])


def _is_fragment(text: str, run: _Run, *, opens: bool) -> bool:
    if _GOES_ON.match(text, run.end) or _GOES_BACK.search(text, max(0, run.start - NEARBY), run.start):
        return True
    if run.when.every_h and _NARROWS.match(text, run.end):
        return True
    if opens and not run.when.is_exact and _UNKNOWN_BEFORE_LINK.match(text, run.end):
        return True
    joins = _JOINS.match(text, run.end)
    return any(TIME_WORD.match(text, at) for at in range(run.end, (joins.end() if joins else run.end) + 1))


def _left_over(text: str, used: list[_Run], when: When) -> list[str]:
    """The words outside `used` that could change the time."""
    found = []
    for run in used:
        suspect = _SUSPECT_BEFORE.search(text, max(0, run.start - NEARBY), run.start)
        is_complete = when.is_exact or (when.names_day and when.minutes)
        if suspect and (text[run.start].isdigit() or not (is_complete or suspect[1] == "in")):
            found.append(suspect[1])
        if run.when.names_clock and (unknown := _UNKNOWN_AFTER.match(text, run.end)):
            found.append(unknown[1])
    for start, end in zip([0, *(run.end for run in used)], [*(run.start for run in used), len(text)], strict=True):
        found += [word[0] for word in TIME_WORD.finditer(text, start, end) if _could_matter(word, when)]
    return found


def _could_matter(word: re.Match[str], when: When) -> bool:
    """Whether a time word in the reminder's text might have been meant as part of its time, `when`."""
    if _BARE_PART.fullmatch(word[0]):
        touches = word[0] != "night" and word.end() + 1 == word.endpos < len(word.string)
        return when.names_clock and (touches or len(when.minutes or ()) != 1)
    return not (
        when.is_exact and re.search(r"\b(?:for|the|my|a) $", word.string[max(0, word.start() - 5) : word.start()])
    )


def _runs(typed: str, spelt: Respelt, start: int) -> list[_Run]:
    """Finds the time expressions inside a text, from `start` on, that may say when to remind."""
    text, found, passed = spelt.text, [], start
    for word in re.finditer(r"(?<![^ (])\S", text[:SEARCHED]):
        at = word.start()
        if at < passed or _BARE_PART.match(text, at) or not (run := _run_at(text, at, expected=False)):
            continue
        passed, origin = run.end, spelt.origins[at]
        stands_alone = _ENDS_CLAUSE.match(text, run.end) or _run_at(text, run.end + 1, expected=False)
        is_title = _TITLE_WORD.match(typed, origin) and _TITLE_BEFORE.search(typed, max(0, origin - NEARBY), origin)
        is_owned = _OWNS_IT.search(text, max(0, at - NEARBY), at) or _WEAK_START.match(text, at)
        if stands_alone and not is_title and not is_owned:
            found.append(run)
    return found


def _run_at(text: str, start: int, *, expected: bool) -> _Run | None:
    run = None
    while longer := _extended(text, run or _Run(start, start, When()), expected):
        run = longer
    return run


def _extended(text: str, run: _Run, expected: bool) -> _Run | None:
    """Extends a run by the longest time phrase that follows it. None if none fits."""
    gap = _GAP.match(text, run.end) if run.end > run.start else None
    at, when = gap.end() if gap else run.end, run.when
    phrases = (ZONE_PHRASES if when.minutes else ()) + DAY_PHRASES + CLOCK_PHRASES
    found = _longest(text, at, phrases + (BARE_LENGTH if expected and not when.said else ()))
    # Not the 2 of "tomorrow 2 eggs".
    if expected or when.names_day or when.every or when.part:
        found += [
            hour
            for hour in _longest(text, at, BARE_HOUR)
            if _ENDS_CLAUSE.match(text, hour.end) or _longest(text, hour.end + 1, ZONE_PHRASES + DAY_PHRASES)
        ]
    end = max((phrase.end for phrase in found), default=0)
    joined = next(filter(None, (when.joined(phrase.when) for phrase in found if phrase.end == end)), None)
    return _Run(run.start, end, joined) if joined else None


def _longest(text: str, at: int, phrases: TimePhrases) -> list[_Run]:
    """Returns every parse of the longest phrase that matches at `at`, in the order of `phrases`."""
    matches = [(match, read) for pattern, read in phrases if (match := _whole(pattern).match(text, at))]
    end = max((match.end() for match, _ in matches), default=0)
    return [_Run(at, end, read(match)) for match, read in matches if match.end() == end]


@cache
def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}){_WORD_ENDS}")


def _joined(runs: list[_Run]) -> When | None:
    start: When | None = When()
    return reduce(lambda when, run: when and when.joined(run.when), runs, start)


def _without(typed: str, spelt: Respelt, runs: list[_Run]) -> str:
    for run in reversed(runs):
        typed = f"{typed[: spelt.origins[run.start]].rstrip(' ,')}{typed[spelt.origins[run.end] :]}"
    return _LEAD_IN.sub("", typed).strip(" ,")
