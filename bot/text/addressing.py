"""Finds a name in a message and whether it is used as an address, by patterns that work in any language."""

import re
from collections.abc import Iterable, Sequence

from bot.domain.brief import Line
from bot.text.words import HANGUL, UNSPACED, own_text

_LETTER = rf"[^\W_{UNSPACED}{HANGUL}]"  # other scripts set no space after a name
_PAUSE = "[,:;、，：،]"
_NOT_WORDS = r"[\W_]*+"


def name_pattern(names: Iterable[str]) -> str:
    """Returns a regex for any of the names as a whole word, but not inside a path, an address or a #channel."""
    either = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    return rf"(?<!{_LETTER})(?<!\w[@./_])(?<![#/])(?:{either})(?!{_LETTER}|[./_-]\w)"


def find_name(text: str, names: Iterable[str]) -> int | None:
    """Returns the index of the first of the names in `own_text(text)`, or None."""
    found = re.search(name_pattern(own_text(name).strip() for name in names), own_text(text))
    return found.start() if found else None


def is_set_off(text: str, names: Iterable[str]) -> bool:
    """Whether a name is used as an address: alone, with an @, or set off by a comma at the start or end."""
    name = name_pattern(own_text(name).strip() for name in names)
    said = own_text(text)
    opens = re.match(rf"{_NOT_WORDS}{name} ?(?:{_PAUSE}|{_NOT_WORDS}\Z)", said)
    return bool(opens or re.search(rf"@{name}|{_PAUSE} ?{name}{_NOT_WORDS}\Z", said))


def calls_a_member(lines: Sequence[Line], message: Line) -> bool:
    """Whether the message names another member in plain text, which Discord does not report as a mention."""
    others = {line.name for line in lines if not line.persona and line.author != message.author and len(line.name) > 1}
    return find_name(message.text, others) is not None


def without_names(text: str, names: Iterable[str], instead: str = " ") -> str:
    """Takes out each of the names, with its @ and the comma or colon after it. All else stays as it was written."""
    return re.sub(rf"@?{name_pattern(names)}[,:]?", instead, text, flags=re.IGNORECASE)
