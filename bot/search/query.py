"""Turns the message that is being answered into a search query."""

import asyncio
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.domain.brief import Brief, Line
from bot.domain.decision import Move
from bot.search.terms import ENGLISH, stem, terms
from bot.text import asking
from bot.text.language import language_of
from bot.text.names import key_word, without_names
from bot.text.words import LINK, UPLOAD_LABEL, fold, looks_english, words

MOST_CHARACTERS = 400
MOST_TERMS = 12
TALK_LINES = 3

_MENTION = re.compile(r"@\w+")


@dataclass(frozen=True, slots=True)
class Query:
    said: str = field(repr=False)
    text: str = field(repr=False)  # what was said, without members' names unless there is nothing else
    terms: tuple[str, ...] = field(default=(), repr=False)  # of `text`
    names: frozenset[str] = field(default=frozenset(), repr=False)  # the `key_word` of each member whom it names
    is_asked: bool = False  # otherwise it is only what the talk is about
    language: str = ENGLISH

    @property
    def stems(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(stem(term, self.language) for term in self.terms))


async def query_for(brief: Brief, members: Collection[str] = ()) -> Query:
    """Makes the query from the lines to be answered, or else from the latest talk. `members` are their names."""
    is_asked = brief.move is Move.ANSWER or (brief.move is Move.REPLY and asking.is_asked(brief))
    said = brief.detail[-MOST_CHARACTERS:] or _said(brief, brief.focus or brief.lines[-TALK_LINES:])
    if not is_asked and brief.move is not Move.REPLY:
        said = _MENTION.sub("", said)  # whom the talk is for says nothing of its subject
    elif is_asked and not terms(said):
        said = _said(brief, [*_antecedent(brief, said), *brief.focus])
    if all(map(str.isdigit, found := terms(said))):
        return Query(said, said, is_asked=is_asked)
    identified = None if looks_english(said) else await asyncio.to_thread(language_of, brief)
    names = frozenset(map(key_word, {*members, *(line.name for line in brief.lines)})).intersection(found)
    subject = [term for term in found if term not in names]
    text = without_names(said, [name + end for name in names for end in ("", "'s", "’s")]) if subject else said
    searched = tuple((subject or found)[-MOST_TERMS:])
    return Query(said, " ".join(text.split()), searched, names, is_asked, identified.name if identified else ENGLISH)


def _said(brief: Brief, lines: Sequence[Line]) -> str:
    text = UPLOAD_LABEL.sub(" ", "\n".join(line.text for line in lines if not line.persona))
    return " ".join(LINK.sub(" ", without_names(text, brief.persona.names)).split())[-MOST_CHARACTERS:]


def _antecedent(brief: Brief, text: str) -> list[Line]:
    """Returns the earlier line that a bare question refers to: the one it replies to, or else the one before it."""
    earlier = [line for line in brief.lines if line.id < brief.focus[0].id and not line.persona] if brief.focus else []
    replied_to = [line for line in earlier if any(line.id == each.reply_to for each in brief.focus)]
    return replied_to or ([] if asking.FACT_WORDS.isdisjoint(words(fold(text))) else earlier[-1:])
