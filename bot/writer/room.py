"""Measures how a room's members write, without a model, and adapts a draft to that style."""

import re
import statistics
from dataclasses import dataclass

from bot.domain.brief import Brief
from bot.text.words import LINK
from bot.writer.cleanup import on_prose
from bot.writer.talk import names_in

FEWEST_LINES = 5  # to go by
CHAT_CHARACTERS = 240  # anything longer is an explanation, which keeps its capitals and stops
OFFERED_EMOJI = 12

_PICTURE = r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b50]"
_EMOJI = re.compile(rf" ?{_PICTURE}(?:{_PICTURE}|[\ufe0f\u200d])*")
_NAMED_EMOJI = re.compile(r"<a?:(\w{2,32}):\d{1,20}>|(?<![\w:<]):(\w{2,32}):(?![\w:])")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[^\W\d_]++", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Style:
    words: int  # in the median line
    lower_case: bool
    full_stops: bool
    exclaims: bool
    emoji: bool


def style_of(brief: Brief) -> Style | None:
    """Measures the members' writing style from the brief's lines. None if there are too few."""
    texts = [text for line in brief.lines if not line.persona and (text := LINK.sub("", line.text).strip())]
    if len(texts) < FEWEST_LINES:
        return None
    return Style(
        words=int(statistics.median(len(text.split()) for text in texts)),
        lower_case=sum(text[0].islower() for text in texts) > sum(text[0].isupper() for text in texts),
        full_stops=sum(text.endswith((".", "。")) for text in texts) >= len(texts) / 3,
        exclaims=sum("!" in text or "！" in text for text in texts) >= len(texts) / 4,
        emoji=any(_EMOJI.search(text) or _NAMED_EMOJI.search(text) for text in texts),
    )


def describe(style: Style) -> str:
    habits = [
        f"about {style.words} words" if style.words > 1 else "very little",
        "in lower case" if style.lower_case else "",
        "" if style.full_stops else "no final full stop",
        "" if style.exclaims else "no exclamation marks",
        "" if style.emoji else "no emoji",
    ]
    return f"People here write {', '.join(filter(None, habits))}."


def emoji_to_offer(brief: Brief) -> list[str]:
    """The names of a few of the server's emoji, with those that members used lately first."""
    texts, known = (line.text for line in reversed(brief.lines) if not line.persona), _server_emoji(brief)
    in_use = [found[1] or found[2] for text in texts for found in _NAMED_EMOJI.finditer(text)]
    return [name for name in dict.fromkeys([*in_use, *known]) if name in known][:OFFERED_EMOJI]


def _server_emoji(brief: Brief) -> dict[str, str]:
    """Maps the name of each of the server's emoji to its Discord markup."""
    return {found[1]: markup for markup in brief.setting.emoji if (found := _NAMED_EMOJI.fullmatch(markup))}


def blend_in(text: str, brief: Brief) -> str:
    """Matches a short draft's case, punctuation and emoji to the room's, and expands server emoji in any draft."""
    if len(text) <= CHAT_CHARACTERS:
        text = on_prose(text, lambda prose: _in_style(prose, brief)).strip() or text
    known = _server_emoji(brief)

    def as_markup(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return known.get(name, f":{name}:")

    return on_prose(text, lambda prose: _NAMED_EMOJI.sub(as_markup, prose))


def _in_style(text: str, brief: Brief) -> str:
    if not (style := style_of(brief)):
        return text
    if not style.emoji:
        text = _EMOJI.sub("", text)
    if not style.exclaims:
        text = re.sub(r"(?<=[^\W\d])!++(?=\s|\Z)", ".", text).replace("¡", "")
    if not style.full_stops:
        text = re.sub(r"(?<=\w)[.。]$", "", text, flags=re.MULTILINE)
    if style.lower_case:
        names = names_in(brief)
        text = _SENTENCE_START.sub(lambda at: at[0].lower() if at[0].istitle() and at[0] not in names else at[0], text)
    return text
