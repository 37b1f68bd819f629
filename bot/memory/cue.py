"""What in a brief should call memories up."""

import re
from dataclasses import dataclass, field

from bot.engine.brief import Brief
from bot.engine.place import Place
from bot.engine.reading.words import fold, word_set, words
from bot.memory.stems import letter_pairs, spaced_words, stems

LINES = 3
MOST_CHARACTERS = 400
MOST_WORDS = 16

_RECALLING = word_set("remember recall forget forgot forgotten mention mentioned talked")


@dataclass(frozen=True, slots=True)
class Cue:
    text: str = field(repr=False)
    words: tuple[str, ...] = field(repr=False)
    asks_to_recall: bool  # "do you remember what I told you?"
    members: frozenset[int]  # who is being answered
    in_view: frozenset[int]  # messages that the prompt will hold anyway


def cue_of(place: Place, brief: Brief) -> Cue:
    shown = brief.lines[-brief.writing.context_messages :]
    talk = [line for line in shown if not line.persona]
    focus = [line for line in brief.focus if not line.persona]
    own_names = "|".join(map(re.escape, (brief.persona.name, *brief.persona.aliases)))

    def said(*texts: str) -> str:
        text = re.sub(rf"@?\b(?:{own_names})\b[,:]?|https?://\S+|@", " ", " ".join(texts), flags=re.IGNORECASE)
        return " ".join(text.split())[-MOST_CHARACTERS:]

    text = said(brief.detail, *(line.text for line in focus))
    if not stems(text):  # "what do you think?" is about what came before
        text = said(*(line.text for line in dict.fromkeys([*talk[-LINES:], *focus])))
    telling = spaced_words(text) - _RECALLING
    searched = [word for word in dict.fromkeys(reversed(words(fold(text)))) if word in telling]
    members = {line.author for line in focus} or {line.author for line in talk if line.name == brief.member_name}
    return Cue(
        text,
        (*searched[:MOST_WORDS], *letter_pairs(text)[-MOST_WORDS:]),
        not _RECALLING.isdisjoint(words(fold(text))),
        frozenset(members | {place.member} - {0}),
        frozenset(line.id for line in (*shown, *brief.focus)),
    )
