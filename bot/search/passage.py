"""A piece of text that may answer a question, from any source."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.domain.events import Message
from bot.domain.place import MESSAGE_LINK
from bot.llm.encoder import Vectors
from bot.search.query import Query
from bot.search.terms import stems_of
from bot.text.names import plain_name

LONGEST = 400  # characters

_BREAK = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|\n")


@dataclass(slots=True, eq=False)
class Passage:
    source: str = field(repr=False)  # who and when, in a few words
    text: str = field(repr=False)
    messages: tuple[Message, ...] = field(default=(), repr=False)  # whose words it holds, its own first
    link: str = ""
    keywords: str = ""  # that find it, though its text lacks them
    is_old_talk: bool = False  # and so bound by memory's scope
    pinned_at: float = 0
    vector: Vectors | None = field(default=None, init=False, repr=False)  # set by the first search that embeds it
    _stems: dict[str, frozenset[str]] = field(default_factory=dict, init=False, repr=False)

    def stems(self, language: str) -> frozenset[str]:
        if language not in self._stems:
            self._stems[language] = stems_of(f"{self.text}\n{self.keywords}", language)
        return self._stems[language]


def passage_of(message: Message, query: Query, zone: ZoneInfo) -> Passage:
    day = datetime.fromtimestamp(message.at, zone)
    source = f"{plain_name(message.name)} on {day.day} {day:%B %Y}"
    return Passage(source, best_part(message.text, query), (message,), link_to(message))


def link_to(message: Message) -> str:
    place = message.place
    return f"{MESSAGE_LINK}{place.server}/{place.channel}/{message.id}" if place.server else ""


def best_part(text: str, query: Query) -> str:
    """Cuts a long text down to the part that starts with the sentence that best matches the query."""
    if len(text) <= LONGEST:
        return text
    wanted, sentences = set(query.stems), _BREAK.split(text)
    best = max(range(len(sentences)), key=lambda at: len(wanted & stems_of(sentences[at], query.language)))
    rest = " ".join(sentences[best:])
    if len(rest) < LONGEST:
        return f"…{text[-LONGEST:]}"
    return f"{'…' if best else ''}{rest[:LONGEST]}…"
