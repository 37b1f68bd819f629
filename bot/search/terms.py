"""Splits a text into search terms, and stems them."""

import re
from functools import lru_cache

import snowballstemmer

from bot.text.words import HANGUL, LINK, UNSPACED, fold, gist, letter_pairs, spaced_words, word_set, words

ENGLISH = "English"
STEM_LETTERS = 5  # so that "photos" finds "photography", and a language with no stemmer has rough stems too
RECALLING = word_set("remember recall forget forgot forgotten mention mentioned talked")

_CONTRACTION = re.compile(r"['’](?:s|d|ll|re|ve|m)\b|n['’]t\b")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<!s)s)$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]{1,2}[aeiou][^aeiouwxy]")
_PLURAL = re.compile(r"(?<=...)(?:(?<=[hsx])es|(?<!s)s)$")
_UNSPACED = re.compile(f"[{UNSPACED}{HANGUL}]")
_SIGN = re.compile(r"((?<=\w)(?:\+\+|[+#](?!\w))|(?<!\S)\.(?=\w))")  # part of a name: C++, C#, .NET
_ABOUT_ASKING = RECALLING | word_set("remind search check wondering")


def terms(text: str) -> list[str]:
    """The content words of a text, spelt as they were written, since Discord's search matches whole words."""
    text = _CONTRACTION.sub(" ", LINK.sub(" ", text).lower()).replace("@", " ")
    telling = spaced_words(text) - _ABOUT_ASKING
    kept = (word for word in words(text) if fold(word) in telling or any(map(str.isdigit, word)))
    return list(dict.fromkeys([*kept, *letter_pairs(text)]))


@lru_cache(50_000)
def stem(word: str, language: str = ENGLISH) -> str:
    """The start of a word's Snowball stem. `language` is an English name, such as "German"."""
    return _snowball_stem(fold(word), language.lower())[:STEM_LETTERS]


def stems_of(text: str, language: str = ENGLISH) -> frozenset[str]:
    return frozenset(stem(term, language) for term in terms(text))


def phrase(text: str) -> str:
    """Normalises a text so that `in` finds a keyword as whole words, whatever their case, accents or final s."""
    parts = (part if at % 2 else gist(part) for at, part in enumerate(_SIGN.split(text)))
    spaced = _UNSPACED.sub(r" \g<0> ", " ".join(parts))
    return f" {' '.join(_PLURAL.sub('', word) for word in spaced.split())} "


def other_forms(word: str) -> list[str]:
    """English inflections that the word may have been written in, the likeliest first."""
    if not (word.isascii() and word.isalpha()):
        return []
    if word.endswith(("ing", "ed")) and (root := _ENDING.sub("", word)) != word:
        return [root + ("ed" if word.endswith("ing") else "ing"), _snowball_stem(word, "english")]
    if word.endswith("s") and not word.endswith("ss"):
        return [f"{word[:-3]}y" if word.endswith("ies") else word[:-1]]
    root = word + word[-1] if _SHORT_SYLLABLE.fullmatch(word) else word.removesuffix("e")
    return [f"{word}s", f"{root}ing", f"{root}ed"]


def _snowball_stem(word: str, algorithm: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    is_known = algorithm in snowballstemmer.algorithms()
    return str(snowballstemmer.stemmer(algorithm).stemWord(word)) if is_known else word
