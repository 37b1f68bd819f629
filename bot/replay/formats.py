"""Parses a log file (a DiscordChatExporter export or JSON Lines), with errors that say where."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from sys import intern
from typing import Any

from bot.base.errors import UserError

CHAT_TYPES = frozenset({"default", "0", "message", "reply", "19"})  # any other is a notice, such as a join or a pin
REPLY_TYPES = frozenset({"reply", "19"})  # a forward or a pin also refers to a message
EARLIEST_S, LATEST_S = 631_152_000, 4_102_444_800  # the years 1990 and 2100
FLAGS = {"true": True, "1": True, "false": False, "0": False, "none": False, "": False}

MOST_BYTES = 2_000_000_000
WANTED = "a DiscordChatExporter JSON export, or JSON Lines with one message a line"
EXPORT_AGAIN = "which lacks the ids and exact times that replay needs. Export the channel again as JSON (-f Json)."

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")  # files joined end to end have a BOM in the middle
_EXPORT = re.compile(r'\s*(?:\{\s*[\r\n]|\{[^\r\n]*?"messages"\s*:\s*\[)')
_OTHER_FORMATS = {"<": "an HTML export", "=": "a plain text export"}
_BULKY = frozenset({"attachments", "embeds", "stickers", "reactions", "roles", "inlineEmojis", "avatarUrl"})


@dataclass(frozen=True, slots=True)
class Entry:
    at: float
    author: str  # an id where the log has one
    name: str
    text: str
    bot: bool = False
    addressees: frozenset[str] = frozenset()  # authors that it replies to or mentions, where the log says so
    id: str = ""  # the log's own
    reply_to: int = 0  # the number of the entry that it replies to, counting from 1


@dataclass(slots=True)
class LogRow:
    at: float
    id: str
    author: str
    name: str
    text: str
    bot: bool
    reply_to: str
    mentions: tuple[str, ...] | None  # None where only the text shows them
    part: int = 0


class RecordReader:
    """Converts a JSON message to a `LogRow`, or to None for a system notice such as a join or a pin."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self.zone_assumed = False
        self.notice_type = ""  # of the latest notice

    def from_line(self, value: object) -> LogRow | None:
        row = as_object(value, "a message")
        if (kind := _type(row)) not in CHAT_TYPES:
            self.notice_type = kind
            return None
        at, author = self._time(row, "ts"), _author(row, "author")
        reply_to = word(row, "reply_to")
        return LogRow(at, word(row, "id"), author, author, _text(row, "text"), _flag(row, "bot"), reply_to, None)

    def from_export(self, value: object) -> LogRow | None:
        row = as_object(value, "a message")
        if (kind := _type(row)) not in CHAT_TYPES:
            self.notice_type = kind
            return None
        at = self._time(row, "timestamp")
        person = as_object(_required(row, "author"), '"author"')
        author = _author(person, "id")
        name = intern(word(person, "nickname") or word(person, "name") or author)
        reference = as_object(row.get("reference") or {}, '"reference"')
        reply_to = word(reference, "messageId") if kind in REPLY_TYPES else ""
        mentioned = row.get("mentions") or []
        if not isinstance(mentioned, list):
            raise ValueError('"mentions" must be a list')
        ids = tuple(_author(as_object(member, "a mention"), "id") for member in mentioned)
        text, bot = _text(row, "content"), _flag(person, "isBot")
        return LogRow(at, word(row, "id"), author, name, text, bot, reply_to, ids if "mentions" in row else None)

    def _time(self, row: dict[str, Any], key: str) -> float:
        value = _required(row, key)
        if type(value) in (int, float):
            at = value // 1000 + value % 1000 / 1000 if LATEST_S < value < LATEST_S * 1000 else value
        else:
            try:
                moment = datetime.fromisoformat(value.strip())
            except (ValueError, AttributeError):
                moment = None
            if moment is None or len(value.strip()) <= len("2026-03-01"):
                raise ValueError(f'"{key}" is {_shown(value)}; write a date and time like 2026-03-01T18:04:05Z')
            if moment.tzinfo is None:
                moment, self.zone_assumed = moment.replace(tzinfo=self._zone), True
            at = moment.timestamp()
        if not EARLIEST_S <= at < LATEST_S:
            raise ValueError(f'"{key}" is {_shown(value)}, which is not between the years 1990 and 2100')
        return float(at)


def as_object(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be a JSON object, in braces")
    return value


def word(row: dict[str, Any], key: str) -> str:
    """Reads an id or name field, given as text or a whole number, as a string. Empty if it is missing."""
    value = row.get(key)
    if isinstance(value, str):
        return value.strip()
    # Data frames write the ids of a column with gaps as 7.0. A larger float has lost digits.
    if type(value) is int or (type(value) is float and value.is_integer() and value < 2**53):
        return str(int(value))
    if value is None:
        return ""
    raise ValueError(f'"{key}" is {_shown(value)}; it must be text or a whole number')


def _required(row: dict[str, Any], key: str) -> Any:
    if key not in row:
        raise ValueError(f'"{key}" is missing')
    return row[key]


def _author(row: dict[str, Any], key: str) -> str:
    if not (author := word(row, key)):
        raise ValueError(f'"{key}" is missing or empty')
    return intern(author)


def _text(row: dict[str, Any], key: str) -> str:
    value = _required(row, key)
    if isinstance(value, dict | list):
        raise ValueError(f'"{key}" must be text')
    return "" if value is None else str(value)


def _type(row: dict[str, Any]) -> str:
    return word(row, "type").lower() or "default"


def _flag(row: dict[str, Any], key: str) -> bool:
    flag = FLAGS.get(str(row.get(key)).strip().lower())
    if flag is None:
        raise ValueError(f'"{key}" is {_shown(row[key])}; it must be true or false')
    return flag


def _shown(value: object) -> str:
    return repr(value)[:50]


class LogFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = _read(path)
        self.header: dict[str, Any] = {}  # what an export says beside its messages

    def records(self, reader: RecordReader) -> Iterator[LogRow]:
        first = next(_LINE.finditer(self.text), ["{"])[0]
        if not first.startswith("{"):
            is_csv = first[0] != "[" and any(mark in first for mark in ",;\t")
            kind = _OTHER_FORMATS.get(first[0], "a CSV export" if is_csv else "")
            raise UserError(
                f"{self.path} looks like {kind}, {EXPORT_AGAIN}" if kind else f"{self.path} is not {WANTED}."
            )
        return filter(None, self._export(reader) if _EXPORT.match(self.text) else self._lines(reader))

    def _lines(self, reader: RecordReader) -> Iterator[LogRow | None]:
        decode = json.JSONDecoder(strict=False).decode
        for line in _LINE.finditer(self.text):
            try:
                yield reader.from_line(decode(line[0]))
            except (ValueError, RecursionError) as error:
                number = self.text.count("\n", 0, line.start()) + 1
                cause = _cause(error, "Each line must be one whole JSON object.")
                raise UserError(f"{self.path}, line {number}: {cause}") from None

    def _export(self, reader: RecordReader) -> Iterator[LogRow | None]:
        number = 0
        try:
            self.header = json.loads(self.text, strict=False, object_pairs_hook=_without_bulk)
            if not isinstance(messages := self.header.pop("messages", None), list):
                raise UserError(f'{self.path} has no "messages" list. Give {WANTED}.')
            for number, message in enumerate(messages, 1):  # noqa: B007 (an error names it)
                yield reader.from_export(message)
        except (ValueError, RecursionError) as error:
            where = f"message {number}" if number else f"line {getattr(error, 'lineno', 1)}"
            cause = _cause(error, "Export the channel again, and give each part as a file of its own.")
            raise UserError(f"{self.path}, {where}: {cause}") from None


def _without_bulk(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Builds a JSON object without the fields that would take most of the memory."""
    return {key: value for key, value in pairs if key not in _BULKY}


def _cause(error: Exception, remedy: str) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at').removesuffix(' starting')}). {remedy}"
    return "the JSON is nested too deeply to be a message" if isinstance(error, RecursionError) else str(error)


def _read(path: Path) -> str:
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name the log in it, or each part of an export.")
        if path.stat().st_size > MOST_BYTES:
            raise UserError(f"{path} is over the limit of 2 GB a file. Export it in parts, or a shorter period.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}. Check the path and its permissions.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{path}, line {line}: not UTF-8 text. Unpack it if it is packed, or save it as UTF-8."
        ) from None
