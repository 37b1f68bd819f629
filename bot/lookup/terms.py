"""Words as search and ranking see them."""

import re

from bot.text.topic import letter_pairs, spaced_words
from bot.text.words import HANGUL, LINK, UNSPACED, fold, gist, word_set, words

STEM_LETTERS = 5

_CONTRACTION = re.compile(r"['’](?:s|d|ll|re|ve|m)\b|n['’]t\b")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<!s)s)$")
_DOUBLED = re.compile(r"([^aeiouls])\1$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]{1,2}[aeiou][^aeiouwxy]")
_PLURAL = re.compile(r"(?<=...)(?:(?<=[hsx])es|(?<!s)s)$")
_UNSPACED = re.compile(f"[{UNSPACED}{HANGUL}]")
_SIGN = re.compile(r"((?<=\w)(?:\+\+|[+#](?!\w))|(?<!\S)\.(?=\w))")  # part of a name: C++, C#, .NET
_ABOUT_ASKING = word_set("remember recall remind forgot mention mentioned talked search check wondering")


def terms(text: str) -> list[str]:
    """The words that carry meaning, spelt as they were written, since search matches whole words."""
    text = _CONTRACTION.sub(" ", LINK.sub(" ", text).lower()).replace("@", " ")
    telling = spaced_words(text) - _ABOUT_ASKING
    kept = (word for word in words(text) if fold(word) in telling or any(map(str.isdigit, word)))
    return list(dict.fromkeys([*kept, *letter_pairs(text)]))


def stem(word: str) -> str:
    return _base(fold(word)).removesuffix("e")[:STEM_LETTERS]


def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(stem, terms(text)))


def phrase(text: str) -> str:
    """Spelt so that `in` finds a keyword as whole words, whatever their case, accents or final s."""
    parts = (part if at % 2 else gist(part) for at, part in enumerate(_SIGN.split(text)))
    spaced = _UNSPACED.sub(r" \g<0> ", " ".join(parts))
    return f" {' '.join(_PLURAL.sub('', word) for word in spaced.split())} "


def other_forms(word: str) -> list[str]:
    """English inflections that the word may have been written in, the likeliest first."""
    if not (word.isascii() and word.isalpha()):
        return []
    if word.endswith(("ing", "ed")) and (root := _ENDING.sub("", word)) != word:
        return [root + ("ed" if word.endswith("ing") else "ing"), _base(word)]
    if word.endswith("s") and not word.endswith("ss"):
        return [f"{word[:-3]}y" if word.endswith("ies") else word[:-1]]
    root = word + word[-1] if _SHORT_SYLLABLE.fullmatch(word) else word.removesuffix("e")
    return [f"{word}s", f"{root}ing", f"{root}ed"]


def _base(word: str) -> str:
    root = _ENDING.sub("", word)
    return root if root == word else _DOUBLED.sub(r"\1", root)
