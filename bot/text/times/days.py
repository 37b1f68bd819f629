"""Turns "tomorrow" and "on friday" in a note into dates, which mean the same whenever they are read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.text.times.vocabulary import (
    COUNT,
    FULL_MONTH,
    FULL_WEEKDAY,
    MONTH,
    MONTHS,
    NIGHT_ENDS_HOUR,
    ORDINAL_END,
    PART,
    SHORT_WEEKDAY,
    TOMORROW,
    TONIGHT,
    WEEKDAYS,
    month_of,
    months_and_days,
    number_of,
    weekday_of,
)
from bot.text.words import fold

PAST_VERB = (
    r"(?:(?!(?:need|feed|speed|shed|red|bed|wed)\b)[a-z]+ed|was|were|had|did|went|got|saw|met|won|lost|ran|came|took"
    r"|made|bought|sold|found|broke|left|flew|drove|rode|built|wrote|ate|began|gave|sang|swam|spent|fell|quit|sent)"
)
_LOOKS_BACK = re.compile(rf"\b{PAST_VERB}\b")
_LOOKS_AHEAD = re.compile(
    r"\b(?:will|ill|gonna|going|am|im|is|are|theyre|theyll|have|has|ive|theyve|due|gotta|got (?:to|an?|my|their)"
    r"|(?:moved|pushed|postponed|rescheduled|changed|booked|scheduled|planned|invited|tickets?)(?: \w+){0,4} (?:to"
    r"|for))\b"
)

A_FEW = 3
_UNIT_HOURS = {"min": 1 / 60, "minute": 1 / 60, "hour": 1, "day": 24, "week": 7 * 24, "month": 30 * 24}
_STEPS = {"last": -1, "this": 0, "the": 0, "next": 1}

_SPAN = rf"(?P<count>\d{{1,3}}|a few|{COUNT}) (?P<unit>{'|'.join(_UNIT_HOURS)})s?"
_ON = rf"(?:on )?(?:{FULL_WEEKDAY},? )?"
_DAY = rf"(?P<day>\d\d?){ORDINAL_END}?"
_NOT_A_HABIT = r"(?<!every )(?<!each )(?<!every other )(?<!black )"
_DATE = rf"(?:{'|'.join(WEEKDAYS)}) \d\d? (?:{'|'.join(MONTHS)})"
_CLAUSE_END = re.compile(r"[,.;!?]| (?:and|but|so) ")
_CLAUSE_CHARACTERS = 100
_WRITTEN = re.compile(rf" ?\b(?:(?:on|between) )?{_DATE}(?: and {_DATE})?")


def is_past(clause: str) -> bool:
    """Whether a clause is in the past tense. False if in doubt, so that a plan is not taken to have happened."""
    folded = fold(clause)
    return bool(_LOOKS_BACK.search(folded)) and not _LOOKS_AHEAD.search(folded)


@dataclass(frozen=True, slots=True, order=True)
class Days:
    """An inclusive date range. For an ambiguous phrase, it covers both meanings."""

    first: date
    last: date

    def __str__(self) -> str:
        first, last = (
            f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}" for day in (self.first, self.last)
        )
        return f"on {first}" if first == last else f"between {first} and {last}"


def with_dates(text: str, said: datetime) -> tuple[str, list[Days]]:
    """Replaces phrases such as "tomorrow" with dates. Returns the new text and those date ranges, in order."""
    found: list[Days] = []

    def dated(phrase: re.Match[str]) -> str:
        at = phrase.start()
        before = _CLAUSE_END.split(text[max(0, at - _CLAUSE_CHARACTERS) : at])[-1]
        clause = before + _CLAUSE_END.split(text[at : at + _CLAUSE_CHARACTERS])[0]
        rule, parts = next((rule, parts) for pattern, rule in _RULES if (parts := pattern.fullmatch(phrase[1])))
        try:
            found.append(days := rule(parts, said, is_past(clause)))
        except ValueError:  # the 31st of February
            return phrase[0]
        written = str(days)
        if re.search(r"\b(?:by|until|till?|from|to|for|since|before|after|about|of) $", before):
            written = written.removeprefix("on ")
        time_of_day = re.search(rf"({PART}|nite)$", phrase[1], re.IGNORECASE)
        return f"{written} ({time_of_day[1].lower()})" if time_of_day else written

    return _ANY_PHRASE.sub(dated, text), found


def without_dates(text: str) -> str:
    return _WRITTEN.sub("", text)


def _ahead(said: datetime, first: int, last: int | None = None) -> Days:
    return Days(said.date() + timedelta(first), said.date() + timedelta(first if last is None else last))


def _counted(parts: re.Match[str], said: datetime, past: bool) -> Days:
    count = A_FEW if parts["count"].lower() == "a few" else number_of(parts["count"].lower())
    hours = _UNIT_HOURS[parts["unit"].lower()]
    ago = parts[0].lower().endswith("ago")
    if past and not ago:  # "finished it in two days"
        raise ValueError
    slack = int(hours // (24 * 5))  # nobody means a week to the day
    return _ahead(said + timedelta(hours=count * hours * (-1 if ago else 1)), -slack, slack)


def _weekday(parts: re.Match[str], said: datetime, past: bool) -> Days:
    which = (parts["which"] or "").lower().strip()
    weekday = weekday_of(parts["day"])
    ahead = (weekday - said.weekday()) % 7
    if "next week" in parts[0].lower():
        return _ahead(said, weekday + 7 - said.weekday())
    if which == "last" or (past and which != "next"):
        return _ahead(said, ahead - 7)
    if which == "next" and weekday > said.weekday():
        return _ahead(said, ahead, ahead + 7)
    return _ahead(said, ahead if which == "this" else ahead or 7)


def _period(parts: re.Match[str], said: datetime, past: bool) -> Days:
    which, unit = parts["which"].lower().split()[-1], parts["unit"].lower()
    step = -1 if past and unit == "weekend" and which != "next" and said.weekday() < 5 else _STEPS[which]
    if unit == "month":
        return _whole_month(said.year * 12 + said.month - 1 + step)
    monday = 7 * step - said.weekday()
    return _ahead(said, monday + (5 if unit == "weekend" else 0), monday + 6)


def _whole_month(count: int) -> Days:
    first, following = (date(months // 12, months % 12 + 1, 1) for months in (count, count + 1))
    return Days(first, following - timedelta(1))


def _calendar(parts: re.Match[str], said: datetime, past: bool) -> Days:
    """Resolves a calendar day or month to its next occurrence, or to its last if the clause is in the past tense."""
    given = parts.groupdict()
    if given.get("first"):
        # Two readings raise ValueError: "3/5" stays as it was written, and does not go stale.
        [(number, day_of_month)] = months_and_days(int(given["first"]), int(given["second"]))
        given = {"month": MONTHS[number - 1], "day": str(day_of_month)}
    months = said.year * 12 + said.month - 1
    step = 12 if given.get("month") else 1
    if given.get("month"):
        months += month_of(given["month"]) - said.month

    def days_in(count: int) -> Days:
        month = _whole_month(count)
        return Days(day := month.first.replace(day=int(given["day"])), day) if given.get("day") else month

    if past:
        return days_in(months - step if days_in(months).first > said.date() else months)
    return days_in(months + step if days_in(months).last < said.date() else months)


_Rule = Callable[[re.Match[str], datetime, bool], Days]
_PHRASES: dict[str, _Rule] = {
    rf"(?:the )?day after {TOMORROW}": lambda _, said, past: _ahead(said, 2),
    r"(?:the )?day before yesterday": lambda _, said, past: _ahead(said, -2),
    rf"{TOMORROW}(?: {PART})?": lambda _, said, past: _ahead(said, int(said.hour >= NIGHT_ENDS_HOUR), 1),
    rf"yesterday(?: {PART})?|last night": lambda _, said, past: _ahead(said, -1),
    rf"(?:later |earlier )?today|{TONIGHT}|this (?!night){PART}": lambda _, said, past: _ahead(said, 0),
    rf"in {_SPAN}": _counted,
    rf"{_SPAN} ago": _counted,
    rf"{_ON}(?:the )?{_DAY} (?:of )?(?P<month>{MONTH})(?!,? \d{{4}})": _calendar,
    rf"{_ON}(?P<month>{MONTH}) (?:the )?{_DAY}(?!,? \d{{4}})": _calendar,
    r"on (?P<first>\d\d?)/(?P<second>\d\d?)(?!/)": _calendar,
    rf"on the (?P<day>\d\d?){ORDINAL_END}(?! (?:floor|try|attempt|day|level|hole|row|of))": _calendar,
    rf"in (?P<month>{FULL_MONTH})(?! \d)": _calendar,
    rf"{_NOT_A_HABIT}(?:next week,? )?(?:on )?(?P<which>this |next |last )?(?P<day>{FULL_WEEKDAY})(?: next week)?"
    rf"(?: {PART})?": _weekday,
    rf"(?P<which>on |this |next |last )(?P<day>{SHORT_WEEKDAY})": _weekday,
    r"(?<!the )(?P<which>this|next|last)(?: coming)? (?P<unit>weekend|week|month)": _period,
    r"(?P<which>(?:at|on|over) the) (?P<unit>weekend)": _period,
}
_ANY_CASE = re.IGNORECASE | re.ASCII  # or "ſ" would match an "s"
_RULES = [(re.compile(pattern, _ANY_CASE), rule) for pattern, rule in _PHRASES.items()]
_ANY_PHRASE = re.compile(rf"\b({re.sub(r'[?]P<[a-z]+>', '?:', '|'.join(_PHRASES))})\b(?:['’]s\b)?", _ANY_CASE)
