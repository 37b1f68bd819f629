"""Parses a log file (a DiscordChatExporter export or JSON Lines), with line numbers in errors."""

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

_SPACE = re.compile(r"[\s\ufeff]*")
_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")  # files joined end to end have a BOM in the middle
_EXPORT = re.compile(r'\{\s*[\r\n]|[^\r\n]*?"messages"\s*:\s*\[')
_CSV = re.compile(r"[^\r\n{]*[,;\t]")


class LogFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = _read(path)
        self.header: dict[str, Any] = {}  # what an export says beside its messages
        self.offset = 0  # how far reading has come
        self._value_at = 0
        self._decoder = json.JSONDecoder(strict=False)

    def records(self, reader: RecordReader) -> Iterator[LogRow]:
        first = self._peek()
        if first and first != "{":
            raise UserError(self._other_format(first))
        is_export = _EXPORT.match(self.text, self.offset)
        values, convert = (self._export(), reader.from_export) if is_export else (self._lines(), reader.from_line)
        try:
            yield from filter(None, map(convert, values))
        except json.JSONDecodeError as error:
            at = error.pos if is_export else self._value_at
            cut_short = is_export and error.pos >= len(self.text.rstrip())
            cause = "the file ends too early" if cut_short else error.msg.removesuffix(" at").removesuffix(" starting")
            remedy = "Export the channel again." if is_export else "Each line must be one whole JSON object."
            raise self._problem(at, f"not valid JSON ({cause}). {remedy}") from None
        except RecursionError:
            raise self._problem(self._value_at, "the JSON is nested too deeply to be a message") from None
        except ValueError as error:
            raise self._problem(self._value_at, str(error)) from None

    def _problem(self, offset: int, cause: str) -> UserError:
        line = self.text.count("\n", 0, offset) + 1
        return UserError(f"{self.path}, line {line}: {cause}")

    def _other_format(self, first: str) -> str:
        if first == "<":
            return f"{self.path} is an HTML export, {EXPORT_AGAIN}"
        if first == "=":
            return f"{self.path} is a plain text export, {EXPORT_AGAIN}"
        if first == "[":
            return str(self._problem(self.offset, f"a log does not start with '['. Give {WANTED}."))
        if _CSV.match(self.text, self.offset):
            return f"{self.path} looks like a CSV export, {EXPORT_AGAIN}"
        return str(self._problem(self.offset, f"not JSON. Give {WANTED}."))

    def _lines(self) -> Iterator[object]:
        for line in _LINE.finditer(self.text):
            self._value_at, self.offset = line.span()
            yield self._decoder.decode(line[0])

    def _export(self) -> Iterator[object]:
        """Yields an export's messages one at a time, so that errors have a line number and memory use stays low."""
        found = False
        for _ in self._items("{", "}"):
            key = str(self._value())
            self._expect(":")
            if key == "messages":
                found = True
                yield from (self._value() for _ in self._items("[", "]"))
            else:
                self.header[key] = self._value()
        if not found:
            self._value_at = 0
            raise ValueError(f'there is no "messages" list. Give {WANTED}.')
        if self._peek():
            self._value_at = self.offset
            raise ValueError("more follows the end of the export. Give each part as a file of its own.")

    def _items(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._expect(",")
        self.offset += 1

    def _value(self) -> object:
        self._peek()
        self._value_at = self.offset
        value, self.offset = self._decoder.raw_decode(self.text, self.offset)
        return value

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise json.JSONDecodeError(f"Expecting '{mark}'", self.text, self.offset)
        self.offset += 1

    def _peek(self) -> str:
        if space := _SPACE.match(self.text, self.offset):
            self.offset = space.end()
        return self.text[self.offset : self.offset + 1]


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
