"""Turns a lorebook entry's keys into keywords. An untrusted /regex/ is expanded to literals, never run."""

import re
from collections.abc import Iterator

from bot.config.lore import LONGEST_TITLE
from bot.personas.macros import expanded

MOST_KEYWORDS = 50
MOST_KEY_CHARACTERS = 2000  # read of one entry

_KEY = re.compile(r"\s*/[^/]+/[a-z]*(?![^,\s])|[^,]+")
_PATTERN = re.compile(r"/(.+)/[dgimsuvy]*")
_TOKEN = re.compile(r"(?:\\s| )[+*]|\(\?[:=!<]?|\[[^\]]*\]|\\.|.")
_SPELLINGS = {r"\b": [""], "^": [""], "$": [""], r"\s": [" "], r"\s+": [" "], " +": [" "]}
_SPELLINGS |= {r"\s*": ["", " "], " *": ["", " "]}


def keywords_from(keys: object, called: str, *, ampersand_joins: bool) -> tuple[tuple[str, ...], list[str]]:
    """Returns the keywords, and the keys that gave none. `ampersand_joins` rejects NovelAI's `a & b` (AND) keys."""
    listed = _KEY.findall(keys) if isinstance(keys, str) else keys if isinstance(keys, list) else []
    keywords: dict[str, str] = {}
    left_out: list[str] = []
    characters = 0
    for key in filter(None, (str(each).strip() for each in listed if isinstance(each, str | int))):
        characters += len(key)
        is_read = characters <= MOST_KEY_CHARACTERS and not (ampersand_joins and " & " in key)
        spellings = _keywords(key, called) if is_read else []
        if not spellings or len(keywords) + len(spellings) > MOST_KEYWORDS:
            left_out.append(key)
        else:
            keywords |= {each.casefold(): each for each in spellings}
    return tuple(keywords.values()), left_out


def _keywords(key: str, called: str) -> list[str]:
    text = expanded(key, called, user="*")  # anybody, so a wildcard, which no keyword can hold
    try:
        pattern = _PATTERN.fullmatch(text)
        spellings = _spell_out(iter(_TOKEN.findall(pattern[1]))) if pattern else [text]
    except (ValueError, RecursionError):
        return []
    spellings = [" ".join(each.split()) for each in spellings]
    return spellings if all(map(_is_keyword, spellings)) else []


def _is_keyword(text: str) -> bool:
    is_telling = any(char.isalnum() or not char.isascii() for char in text)
    return is_telling and len(text) <= LONGEST_TITLE and "*" not in text


def _spell_out(tokens: Iterator[str]) -> list[str]:
    """Expands regex tokens, up to the group's end, into all matching strings. Raises ValueError if it cannot."""
    finished: list[str] = []
    starts, last = [""], [""]
    for token in tokens:
        if token == ")":
            break
        if token == "?":
            last = ["", *last]
            continue
        starts = _joined(starts, last)
        if token == "|":
            finished += starts
            starts, last = [""], [""]
        else:
            last = _spell_out(tokens) if token in ("(", "(?:") else _choices(token)
    return finished + _joined(starts, last)


def _choices(token: str) -> list[str]:
    if token in _SPELLINGS:
        return _SPELLINGS[token]
    if token.startswith("["):
        members = token[1:-1].replace(r"\s", " ")
        if members and not members.startswith("^") and "\\" not in members and "-" not in members[1:-1]:
            return list(members)
    elif token[0] not in ".*+{(" and not (token[0] == "\\" and token[-1].isalnum()):
        return [token[-1]]
    raise ValueError(token)


def _joined(starts: list[str], ends: list[str]) -> list[str]:
    joined = {(start + end).casefold(): start + end for start in starts for end in ends}
    if len(joined) > MOST_KEYWORDS:
        raise ValueError("too many spellings")
    return list(joined.values())
