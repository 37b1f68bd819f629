"""Text normalisation and tokenising helpers, so that the other parsers can use simple patterns."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

_MOST_MARKS = 30  # on one letter, as sorting them takes quadratic time
_ACCENTS = re.compile("[\u0300-\u036f]")

# Ranges for a character class. These scripts set no space between words, and Korean sets none after a name.
HIRAGANA = r"\u3040-\u309f"
UNSPACED_WORDS = r"\u0e00-\u0eff\u30a0-\u9fff"  # Thai, Lao, katakana and Han; hiragana is mostly grammar
UNSPACED = HIRAGANA + UNSPACED_WORDS
HANGUL = r"\uac00-\ud7af"

LINK = re.compile(r"https?://\S+|\bwww\.\S+")
UPLOAD_LABEL = re.compile(r"^\[.*\]$", re.MULTILINE)  # or a link's preview; its words are somebody else's
CODE_OR_LINK = rf"```.*?```|`[^`]*`|{LINK.pattern}"
_BORROWED = re.compile(
    rf"{CODE_OR_LINK}|\"[^\"\n]*\"|“[^“”\n]*”|«[^«»\n]*»|「[^「」\n]*」|^>>> .*|^> [^\n]*",
    re.DOTALL | re.MULTILINE,
)
_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\w):[\w+-]+:|(?<!\w)[:;=]-?[dpo3](?!\w)")
QUESTION_MARKS = ("?", "？", "؟")
_LAUGH = re.compile(r"\b(?:lo++l|lmf?ao|rofl|xd|mdr|a?(?:[hjх][aeа]){2}|kkk|www)|[😂🤣笑ㅋ]|哈哈")
_WORD = re.compile(r"[^\W_]+")
_CALLS_THE_ROOM = re.compile(
    r"(?:^|[.!?,\n] ?|\b(?:hey|hi|so|btw) )any ?(?:one|body)\b"
    r"|\b(?:does|did|has|is|can|could|would) (?:any ?|some)(?:one|body)\b"
    r"|\b(?:hey|hi|hello|yo|morning|night|bye|ok|okay|you) (?:guys|all|everyone|everybody|folks|chat)\b"
    r"|\byall\b|^(?:guys|everyone,|folks|chat,)|@(?:everyone|here)\b"
)
_SENTENCE = re.compile(r"(?:[^.!?。！？؟\n]|\.(?=\w)|(?<=\d)\.)+[.!?。！？؟]*")
_QUESTION_MARK = re.compile(f"[{''.join(QUESTION_MARKS)}]")


def fold(text: str) -> str:
    """Case-folds a text and removes apostrophes, since half of chat omits them."""
    return text.casefold().replace("'", "").replace("’", "").replace("´", "")


def own_text(text: str) -> str:
    """Returns the author's own words: case-folded, with no links, code, quotations or named emoji."""
    return _EMOJI.sub(" ", _BORROWED.sub(" ", fold(text)))


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def speaks_to_the_room(text: str) -> bool:
    return bool(_CALLS_THE_ROOM.search(own_text(text)))


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def gist(text: str) -> str:
    """Normalises a text for comparison by removing case, accents and punctuation."""
    apart = _ACCENTS.sub("", "".join(unicodedata.normalize("NFKD", char) for char in fold(text)))
    runs = groupby(apart, lambda char: bool(unicodedata.combining(char)))
    bare = unicodedata.normalize("NFC", "".join("".join(run)[: _MOST_MARKS if marks else None] for marks, run in runs))
    return " ".join("".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in bare).split())


def runs_of(items: Sequence[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(items[at : at + length]) for at in range(len(items) - length + 1)}


def ends_in_question(text: str) -> bool:
    return text.rstrip().endswith(QUESTION_MARKS)


def has_question_mark(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text) and _QUESTION_MARK.search(LINK.sub("", text)))


def is_laugh(text: str) -> bool:
    return bool(_LAUGH.search(text.casefold()))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)
