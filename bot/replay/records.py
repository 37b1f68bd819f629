"""Parses and validates single messages of a log. Raises ValueError for a bad one."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from sys import intern
from typing import Any

CHAT_TYPES = frozenset({"default", "0", "message", "reply", "19"})  # any other is a notice, such as a join or a pin
REPLY_TYPES = frozenset({"reply", "19"})  # a forward or a pin also refers to a message
EARLIEST_S, LATEST_S = 631_152_000, 4_102_444_800  # the years 1990 and 2100
FLAGS = {"true": True, "1": True, "false": False, "0": False, "none": False, "": False}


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
