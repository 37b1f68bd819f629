"""Expands SillyTavern's macros in the text of a card or a lorebook, and truncates it."""

import re

from bot.text.prompt_safe import one_line

MOST_READ = 50_000  # characters of each field

CHAR = r"\{\{char\}\}|<(?:bot|char)>"
USER = r"\{\{user\}\}|<user>"
_CHOICE = re.compile(r"\{\{(?:random|pick)::?((?:\\,|[^,:{}\\])*)[^{}]{0,2000}\}\}", re.IGNORECASE)
_MACRO = re.compile(r"\{\{[^{}]*\}\}")


def has_other_macros(text: str) -> bool:
    return bool(_MACRO.search(re.sub(f"{CHAR}|{USER}", "", _CHOICE.sub("", text[:MOST_READ]), flags=re.IGNORECASE)))


def expanded(text: str, called: str, user: str = "a friend") -> str:
    """Replaces {{char}} with `called`, {{user}} with `user` and a random choice with its first; drops other macros."""
    text = re.sub(CHAR, lambda _: called, text[:MOST_READ], flags=re.IGNORECASE)
    text = re.sub(USER, user, text, flags=re.IGNORECASE)
    return plain(_MACRO.sub("", _CHOICE.sub(lambda found: found[1].replace("\\,", ","), text)))


def plain(text: str) -> str:
    return one_line(text[:MOST_READ], 4 * MOST_READ)


def shortened(text: str, limit: int) -> str:
    """Truncates to `limit` characters, at the end of a sentence or else a word if that keeps at least a third."""
    if len(text) <= limit:
        return text
    for ending in (r"[.!?](?= )|[。！？]", r"\S(?= )"):
        if kept := re.match(rf".{{{limit // 3},{limit - 1}}}(?:{ending})", text):
            return kept[0].rstrip(",;:")
    return text[:limit]
