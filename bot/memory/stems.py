"""Rough units by which two texts can be compared, in any language."""

import re

from bot.engine.reading.topic import content_words

STEM_LETTERS = 4

# Thai, katakana and Chinese characters, which have no spaces between words. Hiragana is mostly grammar.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u30a0-\u9fff]+")
_HIRAGANA = re.compile(r"[\u3040-\u309f]+")


def letter_pairs(text: str) -> list[str]:
    """They stand for words in the scripts that have no spaces."""
    return [run[at : at + 2] for run in _UNSPACED.findall(text) for at in range(max(1, len(run) - 1))]


def spaced_words(text: str) -> frozenset[str]:
    """The content words of the other scripts, also inside quotation marks."""
    return content_words(_HIRAGANA.sub(" ", _UNSPACED.sub(" ", text)).replace('"', " "))


def stems(text: str) -> set[str]:
    return {*letter_pairs(text), *(word[:STEM_LETTERS] for word in spaced_words(text))}
