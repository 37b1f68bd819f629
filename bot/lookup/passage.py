"""A piece of text that may answer a question, from any source."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.domain.events import Message
from bot.domain.place import MESSAGE_LINK
from bot.lookup.question import Question
from bot.lookup.terms import stem, stems_of
from bot.text.names import plain_name

LONGEST = 400  # characters

_BREAK = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|\n")


@dataclass(frozen=True, slots=True)
class Passage:
    source: str = field(repr=False)  # who and when, in a few words
    text: str = field(repr=False)
    messages: tuple[Message, ...] = field(default=(), repr=False)  # whose words it holds, its own first
    link: str = ""
    keywords: str = ""  # that find it, though its text lacks them
    is_old_talk: bool = False  # and so bound by memory's scope
    pinned_at: float = 0


def passage_of(message: Message, question: Question, zone: ZoneInfo) -> Passage:
    day = datetime.fromtimestamp(message.at, zone)
    source = f"{plain_name(message.name)} on {day.day} {day:%B %Y}"
    return Passage(source, best_part(message.text, question), (message,), link_to(message))


def link_to(message: Message) -> str:
    place = message.place
    return f"{MESSAGE_LINK}{place.server}/{place.channel}/{message.id}" if place.server else ""


def best_part(text: str, question: Question) -> str:
    """A long text from the sentence on that shares most words with the question."""
    if len(text) <= LONGEST:
        return text
    wanted, sentences = set(map(stem, question.terms)), _BREAK.split(text)
    best = max(range(len(sentences)), key=lambda at: len(wanted & stems_of(sentences[at])))
    rest = " ".join(sentences[best:])
    if len(rest) < LONGEST:
        return f"…{text[-LONGEST:]}"
    return f"{'…' if best else ''}{rest[:LONGEST]}…"
