"""What somebody said about a time, before it is set against a calendar."""

from dataclasses import dataclass, fields, replace
from typing import Any
from zoneinfo import ZoneInfo

DAY_MIN = 24 * 60
EVERY_DAY = "0123456"
WEEKLY = "weekly"  # on whichever day the first one falls

_NO_DAY: dict[str, Any] = {"offset": None, "ahead": None, "dates": None, "weekday": None, "following": None}
_NO_CLOCK: dict[str, Any] = {"minutes": None, "part": None, "fold": None}


@dataclass(frozen=True, slots=True)
class When:
    """None is what was not said."""

    after_s: float | None = None
    ahead: tuple[int, int] | None = None  # months and days; unlike `offset`, it implies the present time of day
    offset: int | None = None  # days from today
    dates: tuple[tuple[int, int, int], ...] | None = None  # each reading, as year, month and day; 0 where left out
    weekday: int | None = None
    following: bool | None = None  # "next Friday"
    every: str | None = None  # weekdays as digits, or WEEKLY
    minutes: tuple[int, ...] | None = None  # each reading, from the start of the day; midnight is its end
    part: str | None = None  # of the day
    fold: int | None = None  # which of the two, in an hour that a clock change repeats
    zone: ZoneInfo | None = None
    doubt: str | None = None  # a question, for words that are about time and give none

    @property
    def said(self) -> dict[str, Any]:
        return {field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None}

    @property
    def names_day(self) -> bool:
        return bool(self.said.keys() & _NO_DAY.keys())

    @property
    def names_clock(self) -> bool:
        return bool(self.minutes or self.part)

    def joined(self, other: "When") -> "When | None":
        """None if they cannot be parts of one time."""
        both = replace(self, **other.said)
        days = both.said.keys() & {"ahead", "offset", "dates"}
        another_day = self.names_day and self.names_clock and other.names_day and other.offset != 7
        if self.said.keys() & other.said.keys() or len(days) > 1 or another_day:
            return None
        return None if both.after_s is not None and (both.names_day or both.names_clock) else both

    def amended(self, answer: "When") -> "When":
        """An answer replaces what it speaks of, and leaves the rest."""
        kept = replace(self, after_s=None, doubt=None)
        if answer.names_day or answer.after_s is not None:
            kept = replace(kept, **_NO_DAY)
        if answer.after_s is not None or (answer.part and len(kept.minutes or ()) != 2):
            kept = replace(kept, **_NO_CLOCK)
        elif answer.minutes:
            kept = replace(kept, fold=None, part=kept.part if len(answer.minutes) == 2 else None)
        return replace(kept, **answer.said)

    def without_day(self) -> "When":
        return replace(self, **_NO_DAY)


class Unclear(Exception):
    """A question to ask, and the readings to choose from, by labels that can be typed back."""

    def __init__(self, question: str, choices: dict[str, When] | None = None) -> None:
        super().__init__(question)
        self.choices = choices or {}

    @classmethod
    def between(cls, choices: dict[str, When], cause: str = "") -> "Unclear":
        return cls(f"{cause} Do you mean {' or '.join(choices)}?".strip(), choices)
