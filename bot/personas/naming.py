"""Judges whether a character's name can be trusted as the word that members will call it by."""

from collections import Counter
from functools import cache

from bot.config.files import packaged_folder
from bot.config.persona import first_name
from bot.text.words import words


def starts_with_common_word(name: str, own_text: str) -> bool:
    """Whether a name starts with an ordinary word, as "Night Shift" does, judged by its use in lower case.

    Both everyday chat and `own_text` count. Using the word alone as a name, as "John" for "John Reed", counts against.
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
