"""Finds blocked words in a draft, through the usual disguises but never inside another word."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from bot.config.settings import Writing
from bot.text.words import UNSPACED

_LOOK_ALIKES = str.maketrans("аеорсухіѕјкαεικορτυν", "aeopcyxisjkaeikoptuv")  # Cyrillic and Greek
_STAND_INS = {"a": "4@", "b": "8", "e": "3", "g": "9", "i": "1!", "l": "1", "o": "0", "s": "5$", "t": "7"}
_MARKDOWN = re.compile(r"[*_~|`]")
_UNSPACED_SCRIPT = re.compile(f"[{UNSPACED}]")


def is_blocked(text: str, writing: Writing) -> bool:
    entries = writing.blocklist + (_shipped() if writing.builtin_blocklist else ())
    pattern, folded = _pattern(entries), _fold(text)
    return bool(pattern.search(folded) or pattern.search(_MARKDOWN.sub("", folded)))


@cache
def _shipped() -> tuple[str, ...]:
    lines = files("bot.text").joinpath("blocklist.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if not line.startswith("#"))


@lru_cache(maxsize=64)
def _pattern(entries: tuple[str, ...]) -> re.Pattern[str]:
    folded = [_fold(entry).strip() for entry in entries]
    return re.compile("|".join(_entry(entry) for entry in folded if entry.strip("*")) or "(?!)")


def _entry(entry: str) -> str:
    """Returns the regex for a blocklist entry: a whole word or phrase, or its plural. A final `*` allows any ending."""
    stem = entry.rstrip("*")
    if _UNSPACED_SCRIPT.search(stem) or not any(char.isalnum() for char in stem):
        return re.escape(stem)
    plural = "(?:es)?" if stem.endswith(("s", "x", "ch", "sh")) else "s?"
    ending = "" if entry.endswith("*") else rf"{plural}(?![^\W_])"
    return r"(?<![^\W_])(?<!\w')" + r"[\W_]{0,3}".join(map(_word, stem.split())) + ending


def _word(word: str) -> str:
    """Returns a regex for a word and its disguises: leetspeak, stretched letters, starred vowels, spaced letters."""
    letters = []
    for at, char in enumerate(word):
        star = "*" if char in "aeiou" and 0 < at < len(word) - 1 else ""
        letters.append(f"[{re.escape(char + _STAND_INS.get(char, '') + star)}]")
    # One extra letter makes another word (rapper, looser), so a stretch takes at least two.
    stretched = "".join(f"{letter}(?:{letter}{{2,12}})?" for letter in letters)
    return "(?:{}|{})".format(stretched, r"[\W_]{1,3}".join(letters))


def _fold(text: str) -> str:
    # One by one, as sorting a long run of accents takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", char) for char in text).casefold().replace("’", "'")
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf")).translate(_LOOK_ALIKES)
