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
from bot.text.times.vocabulary import MONTHS
from bot.text.words import LINK, UNSPACED

LONGEST = 600  # characters
# What a word does, where it is no part of a time.
ASKS, MAY_ASK, FOR_ALL, FILLER, LINKS, UNSURE = ROLES = ("asks", "may_ask", "for_all", "filler", "links", "unsure")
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
        found = [word.english for word in words.scan(typed)]
        if all(found) and UNSURE not in found and (english := " ".join(each for each in found if each not in ROLES)):
            return english
    return typed


def length_in_english(typed: str) -> str:
    """Like `as_english`, where a length of time is expected. There "2h" is no time of day, as it would be in French."""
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
    if not scans:
        return None
    language = max(scans, key=lambda each: sum(word.end - word.start for word in scans[each] if word.english))
    words = scans[language]
    roles = {word.english for word in words}
    if roles.isdisjoint((ASKS, MAY_ASK, FOR_ALL)):
        return None
    stretches = (
        list(run) for is_known, run in groupby(words, lambda word: word.english not in ("", LINKS)) if is_known
    )
    timed = list(filter(None, map(_time_in, stretches)))
    parts = [" ".join(word.english for word in run if word.english not in ROLES) for run in timed]
    when, first = _read(" ".join(parts)), _read(parts[0]) if parts else None
    if first and len(timed) > 1 and (first.names_clock or first.is_exact):  # the second may belong to the text
        when, timed = replace(first, left_over=text[timed[1][0].start : timed[1][-1].end]), timed[:1]
    is_bare_length = (
        when and (when.after_s or when.ahead) and roles.isdisjoint(("in", "later")) and "in " not in parts[0]
    )
    if not when or is_bare_length or UNSURE in roles:
        when, timed = When(), []
    taken = {word for run in timed for word in run} | {
        each for each in words if each.english in (ASKS, MAY_ASK, FOR_ALL)
    }
    rest = [word for word in words if word not in taken]
    while rest and rest[0].english in (FILLER, LINKS):
        taken.add(rest.pop(0))
    while rest and rest[-1].english in (FILLER, LINKS):
        taken.add(rest.pop())
    kept = "".join(" " if any(each.start <= at < each.end for each in taken) else char for at, char in enumerate(text))
    is_plain = not roles.isdisjoint((ASKS, FOR_ALL))
    return ForeignRequest(language, when, " ".join(kept.split()).strip(_EDGES), FOR_ALL in roles, is_plain)


def _time_in(stretch: list[Word]) -> list[Word]:
    """Cuts a stretch of known words down to a time, if it has one. A number alone may as well count eggs."""
    while stretch and stretch[-1].english in (*PREPOSITIONS, FILLER):
        stretch.pop()
    return stretch if any(not (each.english in ROLES or each.english.isdigit()) for each in stretch) else []


def _may_ask(words: TimeWords, text: str) -> bool:
    plain = _plain(text)
    return any(pattern.search(plain) for pattern, role in words.rules if role in (ASKS, MAY_ASK, FOR_ALL))


def _read(english: str) -> When | None:
    when = read_time(english.replace(f" {EXACT}", ""))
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
    for pattern, english in (*((file[role], role) for role in ROLES), *file["times"].items()):
        full = re.sub(r"\((?!\?)", "(?:", _plain(pattern)).translate(signs)
        rules.append((re.compile(f"(?:{full}){end}"), english))
    rules.append((re.compile(r"(\d+)"), "{0}"))
    answers = {_plain(word): english for english, words in file["answers"].items() for word in words.split("|")}
    return TimeWords(language, tuple(rules), numbers | months, answers)
