"""Reads a lorebook of SillyTavern, NovelAI, Agnai or RisuAI: a file of its own, or the book inside a card."""

import re
from collections import Counter
from typing import Any

from bot.base.errors import UserError
from bot.config.lore import ALWAYS, LONGEST_TEXT, LONGEST_TITLE, MOST_ENTRIES, LoreEntry, numbered
from bot.personas.card_file import read_fields
from bot.personas.keywords import keywords_from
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


def read_lorebook(source: bytes, name: str, called: str) -> tuple[list[LoreEntry], list[str]]:
    """Parses a lorebook into entries and notes. `name` is for errors. {{char}} becomes a card's name, or `called`."""
    fields = read_fields(source, name, "lorebook", "entries")
    book = _first(fields, _BOOK) or fields
    if book is not fields and isinstance(own := _first(fields, ("nickname", "name")), str):
        called = shortened(expanded(own, called), LONGEST_TITLE)
    entries, notes = lore_from(book, name, called)
    if not entries:
        raise UserError(f"{name} has no entry that is switched on and has a 'content', 'text' or 'entry'.")
    return [entry.model_copy(update={"book": plain(str(book.get("name") or ""))}) for entry in entries], notes


def lore_from(book: Any, name: str, called: str) -> tuple[list[LoreEntry], list[str]]:
    """Converts a parsed lorebook to entries, with notes on what changed. Stops once it is past `MOST_ENTRIES`."""
    from semantic_text_splitter import TextSplitter

    listed = book.get("entries", book.get("data")) if isinstance(book, dict) else None
    if not isinstance(listed, dict | list):
        raise UserError(f"{name} is not a lorebook, nor a card that holds one: it has no list of 'entries'.")
    entries: dict[str, LoreEntry] = {}
    counts: Counter[str] = Counter()
    lost_keys: list[str] = []
    closed = _closed_categories(book)
    for number, fields in enumerate(listed.values() if isinstance(listed, dict) else listed, 1):
        if len(entries) > MOST_ENTRIES:
            break
        if not isinstance(fields, dict) or not isinstance(content := _first(fields, _TEXT) or "", str):
            raise UserError(f"entry {number} of {name} is malformed: it must be an object whose 'content' is text.")
        is_off = fields.get("disable") or fields.get("enabled") is False or str(fields.get("category")) in closed
        if is_off or not (text := expanded(_DECORATOR.sub("", content[:MOST_READ]), called)):
            counts["Lore entries left out, as they are switched off or empty"] += 1
            continue
        keys, lost = keywords_from(_first(fields, _KEYS), called, ampersand_joins="lorebookVersion" in book)
        lost_keys += lost
        labels = (expanded(str(fields.get(key) or ""), called) for key in _TITLE)
        label = next(filter(None, (*labels, *keys)), shortened(text, UNTITLED_CHARACTERS))
        keywords = (*keys, ALWAYS) if _first(fields, _CONSTANT) else keys
        counts[f"Lore entries split into parts of {LONGEST_TEXT:,} characters"] += len(text) > LONGEST_TEXT
        counts[f"Lore entries cut to {MOST_READ:,} characters"] += len(content) > MOST_READ
        counts["Lore entries whose secondary keys were left out"] += bool(_first(fields, _SECONDARY_KEYS))
        for part in TextSplitter(LONGEST_TEXT).chunks(text):
            title = numbered(shortened(label, LONGEST_UNNUMBERED), entries)
            entries[title.casefold()] = LoreEntry(title=title, text=part, keywords=keywords)
    notes = [f"{what}: {count:,}." for what, count in counts.items() if count]
    if lost_keys:
        named = ", ".join(f"`{plain(key[:NAMED_CHARACTERS]).replace('`', '')}`" for key in lost_keys[:NAMED_KEYS])
        notes.append(f"Keys left out, as they cannot be made keywords: {len(lost_keys):,}. They include {named}.")
    return list(entries.values()), notes


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    return next(filter(None, map(fields.get, names)), None)


def _closed_categories(book: dict[str, Any]) -> set[str]:
    """Returns the ids of NovelAI's disabled categories, whose entries count as disabled too."""
    categories = listed if isinstance(listed := book.get("categories"), list) else []
    return {str(each.get("id", "")) for each in categories if isinstance(each, dict) and each.get("enabled") is False}
