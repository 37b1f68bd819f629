"""A message reduced to what its author says, in one spelling, so that the other readers can use plain patterns."""

import re

_BORROWED = re.compile(
    r"```.*?```|`[^`]*`|https?://\S+|\bwww\.\S+|\"[^\"\n]*\"|“[^“”\n]*”|«[^«»\n]*»|「[^「」\n]*」|^>>> .*|^> [^\n]*",
    re.DOTALL | re.MULTILINE,
)
_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\w):[\w+-]+:|(?<!\w)[:;=]-?[dpo3](?!\w)")
_WORD = re.compile(r"[^\W_]+")
_CALLS_THE_ROOM = re.compile(
    r"(?:^|[.!?,\n] ?|\b(?:hey|hi|so|btw) )any ?(?:one|body)\b"
    r"|\b(?:does|did|has|is|can|could|would) (?:any ?|some)(?:one|body)\b"
    r"|\b(?:hey|hi|hello|yo|morning|night|bye|ok|okay|you) (?:guys|all|everyone|everybody|folks|chat)\b"
    r"|\byall\b|^(?:guys|everyone,|folks|chat,)|@(?:everyone|here)\b"
)


def fold(text: str) -> str:
    """In lower case and without apostrophes, since half of chat omits them."""
    return text.casefold().replace("'", "").replace("’", "").replace("´", "")


def own_text(text: str) -> str:
    """Folded, with no links, code, quotations or named emoji."""
    return _EMOJI.sub(" ", _BORROWED.sub(" ", fold(text)))


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def speaks_to_the_room(text: str) -> bool:
    return bool(_CALLS_THE_ROOM.search(own_text(text)))


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())
