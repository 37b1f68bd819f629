"""The schema of a lore entry: something that an admin wants the bot to know."""

from collections.abc import Container
from itertools import count
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from bot.config.values import Phrases

LONGEST_TITLE, LONGEST_TEXT = 100, 4000  # characters
MOST_ENTRIES, MOST_CHARACTERS = 1000, 2_000_000  # that one server may add by command
ALWAYS = "*"  # as a keyword


class LoreEntry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]
    keywords: Phrases = ()
    book: str = ""  # the file that /lore import took it from
    link: Annotated[str, Field(pattern=r"^(https?://[^\s<>]{1,300})?$")] = ""
    section: bool = False  # of docs, whose title is no keyword

    @property
    def size(self) -> int:
        return len(self.title) + len(self.text) + sum(map(len, self.keywords))


class Correction(LoreEntry):
    """What a moderator wrote to put one of the bot's messages right: a fact, or a house rule."""

    message: int
    is_rule: bool


def numbered(title: str, taken: Container[str]) -> str:
    """The title, with a number after it if it is taken. `taken` is casefolded."""
    titles = (f"{title} ({number})" if number > 1 else title for number in count(1))
    return next(each for each in titles if each.casefold() not in taken)
