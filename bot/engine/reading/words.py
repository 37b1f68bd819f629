"""A message reduced to what its author says, in one spelling, so that the other readers can use plain patterns."""

import re

_BORROWED = re.compile(
    r"```.*?```|`[^`]*`|https?://\S+|\bwww\.\S+|\"[^\"\n]*\"|“[^“”\n]*”|«[^«»\n]*»|「[^「」\n]*」|^>>> .*|^> [^\n]*",
    re.DOTALL | re.MULTILINE,
)
_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\w):[\w+-]+:|(?<!\w)[:;=]-?[dpo3](?!\w)")
_WORD = re.compile(r"[^\W_]+")
_NO_APOSTROPHES = str.maketrans("", "", "'’`´")


def own_text(text: str) -> str:
    """In lower case, with no links, code, quotations or named emoji. Apostrophes go too: half of chat omits them."""
    return _EMOJI.sub(" ", _BORROWED.sub(" ", text.casefold())).translate(_NO_APOSTROPHES)


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())
