"""Parsed time expressions, before they are resolved to a date and time."""

from dataclasses import dataclass, fields, replace
from typing import Any
from zoneinfo import ZoneInfo

from bot.base.translation import mark, one_of, tr

DAY_MIN = 24 * 60
EVERY_DAY = "0123456"
WEEKLY = "weekly"  # on whichever day the first one falls
MONTHLY = "monthly"
WHICH_DAY = mark("Which day and time? Say it like `saturday 10am` or `3 jan 10:00`.")
NO_SUCH_REPEAT = mark(
    "I can repeat by the hour, daily, weekly, or monthly on a date, such as `every 2 hours`, `every "
    "monday 18:30` or `monthly on the 1st at 9am`. When should I remind you?"
)

_NO_DAY: dict[str, Any] = {"offset": None, "ahead": None, "dates": None, "weekday": None, "following": None}
_NO_CLOCK: dict[str, Any] = {"minutes": None, "second": None, "part": None, "fold": None}


@dataclass(frozen=True, slots=True)
class When:
    """The parts of a parsed time expression. A field is None if it was not stated."""

    after_s: float | None = None
    at: int | None = None  # a Discord timestamp
    ahead: tuple[int, int] | None = None  # months and days; unlike `offset`, it implies the present time of day
    offset: int | None = None  # days from today
    dates: tuple[tuple[int, int, int], ...] | None = None  # each reading, as year, month and day; 0 where left out
    weekday: int | None = None
    following: bool | None = None  # "next Friday"
    every: str | None = None  # weekdays as digits, WEEKLY, MONTHLY, or hours such as "2h"
    minutes: tuple[int, ...] | None = None  # each reading, from the start of the day; midnight is its end
    second: int | None = None
    part: str | None = None  # of the day
    vague: bool | None = None  # "late at night", which needs an hour beside it
    fold: int | None = None  # which of the two, in an hour that a clock change repeats
    zone: ZoneInfo | None = None
    doubt: str | None = None  # a question, for words that are about time and give none
    left_over: str | None = None  # a time word in the text, which may have been meant as part of this

    @property
    def said(self) -> dict[str, Any]:
        return {field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None}

    @property
    def names_day(self) -> bool:
        return bool(self.said.keys() & _NO_DAY.keys())

    @property
    def names_clock(self) -> bool:
        return bool(self.minutes or self.part)

    @property
    def weekdays(self) -> str:
        return self.every if self.every and self.every.isdigit() else ""

    @property
    def every_h(self) -> int:
        return int(self.every[:-1]) if self.every and self.every.endswith("h") else 0

    @property
    def is_exact(self) -> bool:
        """Whether it is a delay or a timestamp, which cannot be combined with a day or a time of day."""
        return self.after_s is not None or self.at is not None

    def joined(self, other: "When") -> "When | None":
        """Merges two parts of one time expression. None if they conflict."""
        both = replace(self, **other.said)
        days = both.said.keys() & {"ahead", "offset", "dates"}
        another_day = self.names_day and self.names_clock and other.names_day and other.offset != 7
        if self.said.keys() & other.said.keys() or len(days) > 1 or another_day:
            return None
        clashes = both.names_day or both.names_clock or (self.is_exact and other.is_exact)
        return None if both.is_exact and clashes else both

    def amended(self, answer: "When") -> "When":
        """Returns a copy in which the parts that `answer` states are replaced, and the rest are kept."""
        kept = replace(self, after_s=None, at=None, doubt=None, left_over=None)
        if answer.names_day or answer.is_exact:
            kept = replace(kept, **_NO_DAY)
        elif self.doubt == WHICH_DAY:  # "5pm" does not say when "next month" is
            kept = replace(kept, doubt=WHICH_DAY)
        if answer.is_exact or (answer.part and len(kept.minutes or ()) != 2):
            kept = replace(kept, vague=None, **_NO_CLOCK)
        elif answer.minutes:
            kept = replace(kept, second=None, fold=None, part=kept.part if len(answer.minutes) == 2 else None)
        return replace(kept, **answer.said)

    def without_day(self) -> "When":
        return replace(self, **_NO_DAY)


@dataclass(frozen=True, slots=True)
class Change:
    """A parsed request to move, snooze or cancel a reminder."""

    when: When
    shift: int = 0  # 1 or -1 if `when` is how much later or earlier
    snoozes: bool = False
    adds: bool = False  # "remind me again" leaves the first as it is
    cancels: bool = False
    which: str | None = None  # its number or words of its text, if the word "reminder" was said


class Unclear(Exception):
    """Raised for an unclear time. Carries the question to ask, and any choices, by labels that can be typed back."""

    def __init__(self, question: str, choices: dict[str, When] | None = None) -> None:
        super().__init__(question)
        self.choices = choices or {}

    @classmethod
    def between(cls, choices: dict[str, When], cause: str = "") -> "Unclear":
        return cls(f"{cause} {tr('Do you mean {choices}?', choices=one_of(choices))}".strip(), choices)
