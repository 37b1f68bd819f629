"""The shape of a persona file."""

from typing import Annotated

from pydantic import Field

from bot.config.settings import Section
from bot.config.values import Phrases


class Example(Section):
    """Something a member might say, and how this character would answer."""

    member: str
    reply: str


class Persona(Section):
    name: Annotated[str, Field(min_length=1, max_length=32)]
    aliases: Phrases = ()
    description: str = ""
    voice: str = ""
    interests: Phrases = ()
    examples: tuple[Example, ...] = ()
