"""Judges whether a character's name can be trusted as the word that members will call it by."""

from collections import Counter
from functools import cache

from bot.config.files import packaged_folder
from bot.config.persona import first_name
from bot.text.words import words


def starts_with_common_word(name: str, own_text: str) -> bool:
    """True for "Night Shift": its first word is used in lower case, in everyday chat or in the character's own text.

    A text that calls the character by that word alone, as "John" for "John Reed", outweighs everyday chat.
    """
    first, used = first_name(name), Counter(words(own_text.replace(name, " ")))
    if first == name or not first.lower().islower():  # its whole name, or of a script without capitals
        return False
    return used[first.lower()] + (first.lower() in _everyday_words()) > used[first.title()]


@cache
def _everyday_words() -> frozenset[str]:
    """The words of the shipped cue examples, which are everyday chat in several languages."""
    files = (packaged_folder() / "cues").rglob("*.yaml")
    return frozenset(word for file in files for word in words(file.read_text(encoding="utf-8")))
