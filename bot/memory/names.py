"""Members' names in items: written so that they are only ever names, and found again for erasure."""

import re

from bot.engine.reading.topic import content_words
from bot.engine.reading.words import fold, words
from bot.memory.stems import letter_pairs
from bot.writer.talk import one_line

_POSSESSIVE = re.compile(r"['’]s\b")
_ROLES = {"system", "assistant", "user", "developer"}


def plain_name(name: str) -> str:
    name = " ".join(re.sub(r'[:"\\<>\[\]()|#*`]', " ", one_line(name, 40)).split()) or "someone"
    return f"member {name}" if name.casefold() in _ROLES else name


def names(text: str, name: str) -> bool:
    """Whether `text` names that member, in full or by the first word: "Ana" for "Ana Lima 🌙" or "ana_92"."""
    parts = words(fold(name))
    if parts and len(parts[0]) > 1 and letter_pairs(parts[0]) and parts[0] in fold(text):
        return True  # in a script without spaces, a name runs into the next word
    said = f" {' '.join(words(fold(_POSSESSIVE.sub('', text))))} "
    forms = [" ".join(parts), *(part.rstrip("0123456789") for part in parts[:1])]
    # A member called Will or May is not named by every "will": such a name counts with an @ or a capital.
    return any(
        f" {form} " in said
        if content_words(form) or not form.isascii()
        else bool(re.search(rf"(?:@(?i:{re.escape(form)})|\b{re.escape(form.title())})\b", text))
        for form in forms
        if len(form) > 1
    )
