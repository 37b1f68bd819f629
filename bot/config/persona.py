"""The shape of a persona file."""

from typing import Annotated

from pydantic import Field

from bot.config.settings import Section
from bot.config.values import HourSpan, Phrases


class Example(Section):
    """Something a member might say, and how this character would answer."""

    member: str
    reply: str


class Occupation(Section):
    hours: HourSpan
    doing: Annotated[str, Field(min_length=1, max_length=100)]


class Persona(Section):
    name: Annotated[str, Field(min_length=1, max_length=32)]
    aliases: Phrases = ()
    description: str = ""
    voice: str = ""
    interests: Phrases = ()
    examples: tuple[Example, ...] = ()
    eagerness: Annotated[float, Field(ge=0.25, le=4)] = 1  # multiplies the gap before it texts a friend first
    schedule: tuple[Occupation, ...] = ()
