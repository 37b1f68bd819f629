"""Parses a log file (a DiscordChatExporter export or JSON Lines), with errors that say where."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.base.errors import UserError
from bot.replay.records import LogRow, RecordReader

MOST_BYTES = 2_000_000_000
WANTED = "a DiscordChatExporter JSON export, or JSON Lines with one message a line"
EXPORT_AGAIN = "which lacks the ids and exact times that replay needs. Export the channel again as JSON (-f Json)."

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")  # files joined end to end have a BOM in the middle
_EXPORT = re.compile(r'\s*(?:\{\s*[\r\n]|\{[^\r\n]*?"messages"\s*:\s*\[)')
_OTHER_FORMATS = {"<": "an HTML export", "=": "a plain text export"}
_BULKY = frozenset({"attachments", "embeds", "stickers", "reactions", "roles", "inlineEmojis", "avatarUrl"})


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
