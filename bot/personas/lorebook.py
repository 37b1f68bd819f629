"""Reads a lorebook of SillyTavern, NovelAI, Agnai or RisuAI: a file of its own, or the book inside a card."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.config.lore import ALWAYS, LONGEST_TEXT, LONGEST_TITLE, MOST_ENTRIES, LoreEntry, numbered
from bot.personas.card_file import read_fields
from bot.personas.macros import MOST_READ, expanded, plain, shortened

UNTITLED_CHARACTERS = 40
LONGEST_UNNUMBERED = LONGEST_TITLE - 2 * len(" (1000)")  # it may repeat in its book, and again in the server
NAMED_KEYS, NAMED_CHARACTERS = 8, 60

_DECORATOR = re.compile(r"^@@.*", re.MULTILINE)
# What each program calls the same thing.
_BOOK = ("character_book", "characterBook", "lorebook")
_TEXT = ("content", "text", "entry")
_TITLE = ("comment", "name", "displayName")
_KEYS = ("key", "keys", "keywords")
_SECONDARY_KEYS = ("keysecondary", "secondary_keys", "secondkey")
_CONSTANT = ("constant", "forceActivation", "alwaysActive")

MOST_KEYWORDS = 50
MOST_KEY_CHARACTERS = 2000  # read of one entry

_KEY = re.compile(r"\s*/[^/]+/[a-z]*(?![^,\s])|[^,]+")
_PATTERN = re.compile(r"/(.+)/[dgimsuvy]*")
_TOKEN = re.compile(r"(?:\\s| )[+*]|\(\?[:=!<]?|\[[^\]]*\]|\\.|.")
_SPELLINGS = {r"\b": [""], "^": [""], "$": [""], r"\s": [" "], r"\s+": [" "], " +": [" "]}
_SPELLINGS |= {r"\s*": ["", " "], " *": ["", " "]}


def read_lorebook(source: bytes, name: str, called: str) -> tuple[list[LoreEntry], list[str]]:
    """Parses a lorebook into entries and notes. `name` is for errors. {{char}} becomes a card's name, or `called`."""
    fields = read_fields(source, name)
    book = _first(fields, _BOOK) or fields
    if book is not fields and isinstance(own := _first(fields, ("nickname", "name")), str):
        called = shortened(expanded(own, called), LONGEST_TITLE)
    entries, notes = lore_from(book, name, called)
    if not entries:
        raise UserError(
            tr("{name} has no entry that is switched on and has a 'content', 'text' or 'entry'.", name=name)
        )
    return [entry.model_copy(update={"book": plain(str(book.get("name") or ""))}) for entry in entries], notes


def lore_from(book: Any, name: str, called: str) -> tuple[list[LoreEntry], list[str]]:
    """Converts a parsed lorebook to entries, with notes on what changed. Stops once it is past `MOST_ENTRIES`."""
    from semantic_text_splitter import TextSplitter

    listed = book.get("entries", book.get("data")) if isinstance(book, dict) else None
    if not isinstance(listed, dict | list):
        raise UserError(
            tr("{name} is not a lorebook, nor a card that holds one: it has no list of 'entries'.", name=name)
        )
    entries: dict[str, LoreEntry] = {}
    counts: Counter[str] = Counter()
    lost_keys: list[str] = []
    closed = _closed_categories(book)
    for number, fields in enumerate(listed.values() if isinstance(listed, dict) else listed, 1):
        if len(entries) > MOST_ENTRIES:
            break
        if not isinstance(fields, dict) or not isinstance(content := _first(fields, _TEXT) or "", str):
            raise UserError(
                tr(
                    "entry {number} of {name} is malformed: it must be an object whose 'content' is text.",
                    number=number,
                    name=name,
                )
            )
        is_off = fields.get("disable") or fields.get("enabled") is False or str(fields.get("category")) in closed
        if is_off or not (text := expanded(_DECORATOR.sub("", content[:MOST_READ]), called)):
            counts[tr("Lore entries left out, as they are switched off or empty")] += 1
            continue
        keys, lost = keywords_from(_first(fields, _KEYS), called, ampersand_joins="lorebookVersion" in book)
        lost_keys += lost
        labels = (expanded(str(fields.get(key) or ""), called) for key in _TITLE)
        label = next(filter(None, (*labels, *keys)), shortened(text, UNTITLED_CHARACTERS))
        keywords = (*keys, ALWAYS) if _first(fields, _CONSTANT) else keys
        counts[tr("Lore entries split into parts of {longest_text} characters", longest_text=LONGEST_TEXT)] += (
            len(text) > LONGEST_TEXT
        )
        counts[tr("Lore entries cut to {most_read} characters", most_read=MOST_READ)] += len(content) > MOST_READ
        counts[tr("Lore entries whose secondary keys were left out")] += bool(_first(fields, _SECONDARY_KEYS))
        for part in TextSplitter(LONGEST_TEXT).chunks(text):
            title = numbered(shortened(label, LONGEST_UNNUMBERED), entries)
            entries[title.casefold()] = LoreEntry(title=title, text=part, keywords=keywords)
    notes = [f"{what}: {count}" for what, count in counts.items() if count]
    if lost_keys:
        named = ", ".join(f"`{plain(key[:NAMED_CHARACTERS]).replace('`', '')}`" for key in lost_keys[:NAMED_KEYS])
        notes.append(
            tr(
                "Keys left out, as they cannot be made keywords: {count}. They include {named}.",
                count=len(lost_keys),
                named=named,
            )
        )
    return list(entries.values()), notes


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    return next(filter(None, map(fields.get, names)), None)


def _closed_categories(book: dict[str, Any]) -> set[str]:
    """Returns the ids of NovelAI's disabled categories, whose entries count as disabled too."""
    categories = listed if isinstance(listed := book.get("categories"), list) else []
    return {str(each.get("id", "")) for each in categories if isinstance(each, dict) and each.get("enabled") is False}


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
