"""Reads times in other languages, by turning their time words into English for the one reader.

Each language's words are data, in bot/locale/<language>.yaml. docs/internals/languages.md describes the format.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

import yaml
from babel.dates import get_month_names

from bot.base.translation import CATALOGS, ENGLISH, current_language
from bot.config.values import Hours, parse_hours
from bot.domain.when import When
from bot.text.times.sentence import read_time
from bot.text.times.vocabulary import MONTHS, ZONES
from bot.text.words import LINK, UNSPACED

LONGEST = 600  # characters
# What a word does, where it is no part of a time.
ASKS, MAY_ASK, FOR_ALL, FILLER, LINKS, UNSURE = ROLES = ("asks", "may_ask", "for_all", "filler", "links", "unsure")
ASKING = (ASKS, MAY_ASK, FOR_ALL)
NEAR = 3  # words
# What is written alike in every language.
COMMON = {"a[.]?m[.]?(?= *(,|$))|(?<=\\d)am": "am", "p[.]?m[.]?": "pm", "#-@-@t?": "{0}-{1}-{2}"}
ZONE = rf"(?<=[\dhrm] )(?:(?:utc|gmt) ?[+-]\d+|{'|'.join(ZONES)}|[a-z]+/[a-z_/]+)(?![a-z])"  # after an hour
PREPOSITIONS = ("in", "to", "from", "since", "next", "coming", "every")  # which end no time
EXACT = "exactly"  # after an hour, which then counts to 24
FEWEST_MINUTES = 5  # in words, or "at nine a pizza" would be 9:01 in French
EARLIEST_EXACT_MIN = 6 * 60  # "at 3" is the afternoon in any language

_LETTER = rf"[^\W\d_{UNSPACED}]"
_ONE_DIGIT = re.compile(r":(\d)\b")
_EDGES = " ,.:;!?¿¡-、。"


class Word(NamedTuple):
    start: int
    end: int
    english: str  # or one of `ROLES`; empty for a word that is not known


class ForeignRequest(NamedTuple):
    language: str
    when: When  # empty if no time can be read
    text: str
    for_all: bool
    is_plain: bool  # its words can only be a request for a reminder
    is_about_time: bool  # it has time words, readable or not


@dataclass(frozen=True, slots=True)
class TimeWords:
    language: str
    rules: tuple[tuple[re.Pattern[str], str], ...]
    values: dict[str, str]  # of number words and months
    answers: dict[str, str]

    def scan(self, text: str) -> Iterator[Word]:
        """Cuts a text into known words, taking the longest at each place, and the characters between them."""
        plain, at = LINK.sub(lambda link: "_" * len(link[0]), _plain(text)), 0
        while at < len(plain):
            matches = ((found, english) for pattern, english in self.rules if (found := pattern.match(plain, at)))
            found, english = max(matches, key=lambda pair: pair[0].end(), default=(None, ""))
            if found:
                english = english.format(*(self.values.get(each, each) for each in found.groups("")))
                yield Word(at, found.end(), _ONE_DIGIT.sub(r":0\1", english))
                at = found.end()
                continue
            end = at + 1
            while _is_spaced_letter(plain[at]) and end < len(plain) and _is_spaced_letter(plain[end]):
                end += 1
            if plain[at] not in _EDGES:
                yield Word(at, end, "")
            at = end


def as_english(typed: str) -> str:
    """Translates a text that is only a time, a duration, a yes or a no. Any other is returned as it is."""
    if len(typed) > LONGEST or (current_language.get() == ENGLISH and read_time(typed)):
        return typed
    for words in _by_likelihood():
        if answer := words.answers.get(_plain(typed).strip(_EDGES)):
            return answer
        if all(word.english not in ("", UNSURE) for word in words.scan(typed)):
            return " ".join(word.english for word in words.scan(typed) if word.english not in ROLES) or typed
    return typed


def length_in_english(typed: str) -> str:
    """Translates a duration into English. "2h" stays a duration, though in French it is also a time of day."""
    return typed if (english := as_english(typed)).startswith("at ") else english


def read_any_time(typed: str) -> When | None:
    """Parses a text that is nothing but a time, in any language that has time words."""
    english = as_english(typed)
    return (_read(english) if english != typed else None) or read_time(typed)


def read_hours(typed: str) -> Hours:
    """Parses a span of hours such as "9 bis 21 Uhr". Raises ValueError."""
    clocks = re.findall(r"\d[\d:]*", english := as_english(typed))
    return parse_hours("-".join(clocks) if english != typed and len(clocks) == 2 else typed)


def time_words_in(text: str) -> str:
    """The time words of a text in the current language, in English. An English text is returned as it is."""
    words = _all().get(current_language.get())
    found = [each.english for each in words.scan(text[:LONGEST]) if each.english not in ROLES] if words else []
    return " ".join(filter(None, found)) or text


def read_request(text: str) -> ForeignRequest | None:
    """Finds the words for "remind me" in a text, and splits the rest into a time and what to be reminded of."""
    asking = (each for each in _by_likelihood() if len(text) <= LONGEST and _may_ask(each, text))
    scans = {each.language: list(each.scan(text)) for each in asking}
    scans = {language: words for language, words in scans.items() if any(each.english in ASKING for each in words)}
    if not scans:
        return None
    language = max(scans, key=lambda each: sum(word.end - word.start for word in scans[each] if word.english))
    words = scans[language]
    when, timed = _find_time(text, words)
    taken = {*timed, *(word for word in words if word.english in ASKING)}
    rest = [word for word in words if word not in taken]
    for edge in (0, -1):
        while rest and rest[edge].english in (FILLER, LINKS):
            taken.add(rest.pop(edge))
    kept = "".join(" " if any(each.start <= at < each.end for each in taken) else char for at, char in enumerate(text))
    roles = {word.english for word in words}
    is_plain, is_about_time = not roles.isdisjoint((ASKS, FOR_ALL)), UNSURE in roles or bool(roles - {"", *ROLES})
    if not (is_plain or _is_beside_request(timed, words)):  # "tell me a dish that is done in 20 minutes"
        when = When()
    about = " ".join(kept.split()).strip(_EDGES)
    return ForeignRequest(language, when, about, FOR_ALL in roles, is_plain, is_about_time)


def _is_beside_request(timed: list[Word], words: list[Word]) -> bool:
    """Whether a time opens the message, or stands next to the words that ask."""
    order = [word for word in words if word.english not in (FILLER, LINKS)]
    places = {at + step for at, word in enumerate(order) if word in timed for step in (-1, 0, 1)}
    return -1 in places or any(word.english == MAY_ASK for at, word in enumerate(order) if at in places)


def _find_time(text: str, words: list[Word]) -> tuple[When, list[Word]]:
    """Reads the time in a request, and returns it with its words. Both are empty unless it can be read for sure."""
    stretches = (
        list(run) for is_known, run in groupby(words, lambda word: word.english not in ("", LINKS)) if is_known
    )
    runs = list(filter(None, map(_time_in, stretches)))
    parts = [" ".join(word.english for word in run if word.english not in ROLES) for run in runs]
    when, first = _read(" ".join(parts)), _read(parts[0]) if parts else None
    if first and len(runs) > 1 and (first.names_clock or first.is_exact):  # the second may belong to the text
        when, runs = replace(first, left_over=text[runs[1][0].start : runs[1][-1].end]), runs[:1]
    is_bare_length = when and (when.after_s or when.ahead) and {"in", "later"}.isdisjoint(" ".join(parts).split())
    if not when or is_bare_length or any(word.english == UNSURE for word in words):
        return When(), []
    timed = [word for run in runs for word in run]
    # A stray number next to the time may be part of it, and "in" amid it may name a time zone.
    first_at, last_at = words.index(timed[0]), words.index(timed[-1])
    near = [word for word in words[max(0, first_at - NEAR) : last_at + NEAR + 1] if word.english.isdigit()]
    near += [word for word in words[first_at:last_at] if word.english == "in"]
    if stray := next((word for word in near if word not in timed), None):
        when = replace(when, left_over=text[stray.start : words[min(words.index(stray) + 1, len(words) - 1)].end])
    return when, timed


def _time_in(stretch: list[Word]) -> list[Word]:
    """Cuts a stretch of known words down to a time, if it has one. A number alone may as well count eggs."""
    while stretch and (stretch[-1].english in (*PREPOSITIONS, FILLER) or stretch[-1].english.isdigit()):
        stretch.pop()
    return stretch if any(not (each.english in ROLES or each.english.isdigit()) for each in stretch) else []


def _may_ask(words: TimeWords, text: str) -> bool:
    plain = _plain(text)
    return any(pattern.search(plain) for pattern, role in words.rules if role in ASKING)


def _read(english: str) -> When | None:
    # "The 27th at 24" is the start of that day to some, and its end to others.
    when = None if "at 24" in english else read_time(english.replace(f" {EXACT}", ""))
    if when and when.minutes and EXACT in english and not when.part and when.minutes[0] >= EARLIEST_EXACT_MIN:
        return replace(when, minutes=when.minutes[:1])
    return when


def _plain(text: str) -> str:
    """Lower-cases a text, and drops accents and full-width forms. Each character keeps its place."""
    simple = (unicodedata.normalize("NFKC" if char > "\u3000" else "NFKD", char)[:1].lower()[:1] for char in text)
    return "".join(simple).replace("’", "'")


def _is_spaced_letter(char: str) -> bool:
    return char.isalpha() and char < "\u3000"


def _by_likelihood() -> list[TimeWords]:
    return sorted(_all().values(), key=lambda words: words.language != current_language.get())


@cache
def _all() -> dict[str, TimeWords]:
    return {path.stem: _load(path.stem, path.read_bytes()) for path in sorted(CATALOGS.glob("*.yaml"))}


def _load(language: str, data: bytes) -> TimeWords:
    file = yaml.load(data, yaml.CBaseLoader)
    numbers = {_plain(word): value for value, words in file["numbers"].items() for word in words.split("|")}
    names = (get_month_names(width, locale=language).items() for width in ("wide", "abbreviated"))
    months = {_plain(name).rstrip("."): MONTHS[number - 1].lower() for each in names for number, name in each}
    minutes = [word for word, value in numbers.items() if int(value) >= FEWEST_MINUTES]
    number, minute, month = ("|".join(sorted(each, key=len, reverse=True)) for each in (numbers, minutes, months))
    signs = str.maketrans({"#": rf"(\d{{1,4}}|{number})", "@": rf"(\d\d|{minute})", "%": rf"({month})\.?"})
    end = rf"(?:(?<!{_LETTER})|(?!{_LETTER})|(?={_plain(file.get('suffixes', '_'))}))(?:(?<!\d)|(?!\d))"
    rules = []
    for pattern, english in (*((file[role], role) for role in ROLES), *file["times"].items(), *COMMON.items()):
        full = re.sub(r"\((?!\?)", "(?:", _plain(pattern)).translate(signs)
        rules.append((re.compile(f"(?:{full}){end}"), english))
    rules.append((re.compile(rf"({ZONE})"), "{0}"))
    counts = "|".join(word for word in number.split("|") if numbers[word] != "1")  # one is also the article
    rules.append((re.compile(rf"(\d+|(?:{counts}){end})"), "{0}"))
    answers = {_plain(word): english for english, words in file["answers"].items() for word in words.split("|")}
    return TimeWords(language, tuple(rules), numbers | months, answers)
