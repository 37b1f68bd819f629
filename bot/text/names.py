"""Cleans names, finds them in a text, and tells whether one is used as an address, in any language."""

import re
from collections.abc import Iterable, Sequence

from bot.domain.brief import Line
from bot.text.prompt_safe import one_line
from bot.text.times.days import without_dates
from bot.text.words import HANGUL, UNSPACED, content_words, fold, letter_pairs, own_text, word_set, words

_LETTER = rf"[^\W_{UNSPACED}{HANGUL}]"  # other scripts set no space after a name
_PAUSE = "[,:;、，：،]"
_NOT_WORDS = r"[\W_]*+"

_POSSESSIVE = re.compile(r"['’]s\b")
_BEFORE_A_THING = word_set("a an the my our your their his its some no more much this")
_ATTRIBUTION = "mentioned"  # in many items, and nobody's name for that
_ROLES = {"system", "assistant", "user", "developer"}


def name_pattern(names: Iterable[str]) -> str:
    """Returns a regex for any of the names as a whole word, but not inside a path, an address or a #channel."""
    either = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    return rf"(?<!{_LETTER})(?<!\w[@./_])(?<![#/])(?:{either})(?!{_LETTER}|[./_-]\w)"


def find_name(text: str, names: Iterable[str]) -> int | None:
    """Returns the index of the first of the names in `own_text(text)`, or None."""
    said, spellings = own_text(text), (own_text(name).strip() for name in names)
    found = re.search(name_pattern(name for name in spellings if name in said), said)  # a new pattern compiles slowly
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


def plain_name(name: str) -> str:
    name = " ".join(re.sub(r'[:"\\<>\[\]()|#*`]', " ", one_line(name, 40)).split()) or "someone"
    return f"member {name}" if name.casefold() in _ROLES else name


def names(text: str, name: str) -> bool:
    """Whether `text` could mean that member, also by the first word: "Ana" for "Ana Lima 🌙" or "ana_92"."""
    parts = words(fold(name))
    if parts and len(parts[0]) > 1 and letter_pairs(parts[0]) and parts[0] in fold(text):
        return True  # in a script without spaces, a name runs into the next word
    said = f" {' '.join(words(fold(_POSSESSIVE.sub('', text))))} "
    forms = [" ".join(parts), *(part.rstrip("0123456789") for part in parts[:1])]
    # A member called Will or May is not named by every "will": such a name counts with an @ or a capital.
    return any(f" {form} " in said if _is_telling(form) else _is_marked(text, form) for form in forms if len(form) > 1)


def surely_names(text: str, name: str) -> bool:
    """Whether `text` clearly names that member. Strict, so that "coffee" does not match "Coffee Addict".

    It takes the whole name, less digits and emoji, or its first word if written as a name: "Ana", "@ana".
    """
    if not (parts := _bare_words(name)) or len(whole := " ".join(parts)) < 2:
        return False
    text = without_dates(text)
    if letter_pairs(parts[0]):
        return "".join(parts) in "".join(_bare_words(text))
    said = _bare_words(text)
    in_full = (len(parts) > 1 or _is_telling(whole)) and any(
        said[at : at + len(parts)] == parts and not (at and said[at - 1] in _BEFORE_A_THING) for at in range(len(said))
    )
    return in_full or (len(parts[0]) > 1 and _is_marked(text, parts[0]))


def key_word(name: str) -> str:
    """Returns a name's index key, which is among the `key_words` of any text that surely names that member."""
    first = next(iter(_bare_words(name)), "")
    return next(iter(letter_pairs(first)), first)


def key_words(text: str) -> set[str]:
    return {*_bare_words(text), *letter_pairs(text)}


def _bare_words(text: str) -> list[str]:
    return [bare for word in words(fold(_POSSESSIVE.sub("", text))) if (bare := word.rstrip("0123456789"))]


def _is_telling(word: str) -> bool:
    return word != _ATTRIBUTION and (bool(content_words(word)) or not word.isascii())


def _is_marked(text: str, word: str) -> bool:
    capital = "" if word.title() == word else rf"|\b{re.escape(word.title())}"
    return bool(re.search(rf"(?:@(?i:{re.escape(word)}){capital})\b", text))
