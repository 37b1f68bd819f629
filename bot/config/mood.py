"""The schema of a mood file."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.config.settings import Section
from bot.config.values import AnyCase, Duration, Fraction

MOST_BUBBLES = 3


class Length(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Habits(Section):
    """A mood's delivery settings, such as typing speed, reply delay and message length."""

    typing_speed: Annotated[float, Field(gt=0, le=1000)] = 14  # characters a second
    max_bubbles: Annotated[int, Field(ge=1, le=MOST_BUBBLES)] = 2
    reply_delay: Annotated[Duration, Field(le=60)] = 0
    leave_on_read: Fraction = 0
    typo_chance: Fraction = 0
    length: Annotated[Length, AnyCase] = Length.MEDIUM


class Mood(Section):
    energy: Fraction
    sociability: Fraction
    impulsiveness: Fraction
    voice: Annotated[str, Field(max_length=500)] = ""
    shares: bool = False  # items from the admin's feeds
    delivery: Habits = Habits()
