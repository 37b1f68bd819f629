"""Works out whether a message calls for looking anything up, and what for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.domain.actions import Move
from bot.domain.brief import Brief, Line
from bot.lookup.terms import terms
from bot.text import asking
from bot.text.addressing import without_names
from bot.text.names import key_word
from bot.text.words import LINK, UPLOAD_LABEL, fold, words

MOST_CHARACTERS = 400
MOST_TERMS = 12
TALK_LINES = 3

# Compared by meaning, so they stand for the same in other words and languages.
SMALL_TALK = (
    "How are you?",
    "How is it going?",
    "What are you doing?",
    "How was your day?",
    "Did you sleep well?",
    "Are you there?",
    "Who are you?",
    "Are you a bot?",
    "What is your name?",
    "What can you do?",
    "Do you like me?",
    "What do you think?",
    "Can you help me?",
    "Can you tell me a joke?",
    "What is new?",
    "What time is it now?",
    "What day is it today?",
    "Good morning, everything all right?",
)

_MENTION = re.compile(r"@\w+")


@dataclass(frozen=True, slots=True)
class Question:
    text: str = field(repr=False)
    terms: tuple[str, ...] = field(repr=False)  # without members' names, unless there is nothing else
    names: frozenset[str] = field(repr=False)  # the `key_word` of each member whom it names
    is_asked: bool  # otherwise it is only what the talk is about
    said: str = field(repr=False)  # the text with its names
    only_lore: bool = False  # it has no word to look for


def question_in(brief: Brief, members: Collection[str], small: bool) -> Question | None:
    """None for a move that no fact would help."""
    is_asked = brief.move is Move.ANSWER or (brief.move is Move.REPLY and asking.is_asked(brief))
    if not (is_asked or brief.move is Move.REPLY or (brief.move in (Move.FREE, Move.CHEER) and not small)):
        return None
    text = _said(brief, brief.focus or brief.lines[-TALK_LINES:])
    if not is_asked and brief.move is not Move.REPLY:
        text = _MENTION.sub("", text)  # whom the talk is for says nothing of its subject
    elif is_asked and not terms(text):
        text = _said(brief, [*_antecedent(brief, text), *brief.focus])
    if all(map(str.isdigit, found := terms(text))):
        return Question(text, (), frozenset(), is_asked, text, only_lore=True)
    names = frozenset(map(key_word, {*members, *(line.name for line in brief.lines)})).intersection(found)
    if not (subject := [term for term in found if term not in names]):
        return Question(text, tuple(found[-MOST_TERMS:]), names, is_asked, text)
    nameless = without_names(text, [name + end for name in names for end in ("", "'s", "’s")])
    return Question(" ".join(nameless.split()), tuple(subject[-MOST_TERMS:]), names, is_asked, text)


def _said(brief: Brief, lines: Sequence[Line]) -> str:
    text = UPLOAD_LABEL.sub(" ", "\n".join(line.text for line in lines if not line.persona))
    return " ".join(LINK.sub(" ", without_names(text, brief.persona.names)).split())[-MOST_CHARACTERS:]


def _antecedent(brief: Brief, text: str) -> list[Line]:
    """What "is this true?" replies to, or what came before "and where is it?"."""
    earlier = [line for line in brief.lines if line.id < brief.focus[0].id and not line.persona] if brief.focus else []
    replied_to = [line for line in earlier if any(line.id == each.reply_to for each in brief.focus)]
    return replied_to or ([] if asking.FACT_WORDS.isdisjoint(words(fold(text))) else earlier[-1:])
