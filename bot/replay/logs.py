"""Reads chat log files into one sorted, deduplicated list of entries."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, tzinfo
from itertools import groupby, pairwise
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

import rich.progress
from rich.console import Console

from bot.base.errors import UserError
from bot.domain.brief import ChannelInfo
from bot.domain.place import Place, channel_key
from bot.replay.formats import Entry, LogFile, LogRow, RecordReader

MOST_MESSAGES = 5_000_000
SOMEBODY = ""  # the author of a message that is not in the log
LONGEST_NAME = 40
NOBODY: frozenset[str] = frozenset()

_MENTION = re.compile(rf"(?<!\w)@(?=(\S.{{0,{LONGEST_NAME}}}))")
_NAME_END = re.compile(r"(?!\w)")

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Origin:
    """The Discord ids of an export's server, channel and category. JSON Lines has none, and gets placeholders."""

    server: int = 1
    channel: int = 1
    category: int = 0  # for a thread, its channel

    def place(self, personas: frozenset[str] = frozenset()) -> Place:
        return Place(channel_key(self.channel), personas, self.server, self.channel, category=self.category)


@dataclass(frozen=True, slots=True)
class Log:
    entries: list[Entry]  # oldest first, and never empty
    origin: Origin
    title: str
    zone_assumed: bool  # some timestamp had no zone
    setting: ChannelInfo


def read_log(path: Path, *more_parts: Path, zone: tzinfo = UTC) -> Log:
    """Reads and merges the parts of one channel's log. `zone` applies to timestamps that have none."""
    reader = RecordReader(zone)
    records: list[LogRow] = []
    origin, title, setting = Origin(), path.name, ChannelInfo()
    for part, part_path in enumerate(dict.fromkeys((path, *more_parts))):
        file = LogFile(part_path)
        if len(records) + file.text.count('"author"') > MOST_MESSAGES:
            raise UserError(f"{part_path} takes the log over the limit of {MOST_MESSAGES:,} messages. Use less of it.")
        records += _read_part(file, part, reader)
        if (found := _origin(file)) != Origin():
            if origin.channel not in (1, found.channel):
                raise UserError(f"{part_path} is from another channel than {path}. Replay one channel at a time.")
            name = _field(file, "channel", "name")
            origin, title = found, f"#{name}" if name else title
            setting = ChannelInfo(_field(file, "guild", "name"), name, _field(file, "channel", "topic"))
    if not records and reader.notice_type:
        raise UserError(
            f"{path} holds no chat messages, only notices of a type such as {reader.notice_type[:50]!r}. "
            'Chat has the "type" Default or Reply, or none.'
        )
    if not records:
        raise UserError(f"{path} holds no chat messages. Check the channel and the dates that were exported.")
    return Log(list(_entries(_without_repeats(_in_order(records)))), origin, title, reader.zone_assumed, setting)


def _read_part(file: LogFile, part: int, reader: RecordReader) -> list[LogRow]:
    records = list(track(file.records(reader), "Reading"))
    for record in records:
        record.part = part
    # Turned as a whole, so that messages with one timestamp and no telling ids get their order back too.
    if sum((a.at > b.at) - (a.at < b.at) for a, b in pairwise(records)) > 0:
        records.reverse()
    return records


def _field(file: LogFile, section: str, key: str) -> str:
    values = file.header.get(section)
    return str(values.get(key) or "") if isinstance(values, dict) else ""


def _origin(file: LogFile) -> Origin:
    def id_of(section: str, key: str) -> int:
        return int(text) if _is_number(text := _field(file, section, key)) else 0

    return Origin(id_of("guild", "id") or 1, id_of("channel", "id") or 1, id_of("channel", "categoryId"))


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= 20


def _in_order(records: list[LogRow]) -> Iterator[LogRow]:
    records.sort(key=attrgetter("at"))
    for _, group in groupby(records, attrgetter("at")):
        tied = list(group)
        if len(tied) > 1 and all(_is_number(record.id) for record in tied):
            tied.sort(key=lambda record: int(record.id))
        yield from tied


def _without_repeats(records: Iterator[LogRow]) -> Iterator[LogRow]:
    """Drops rows with a duplicate id. In different files the time must match too, as each may count ids from 1."""
    seen: dict[str, LogRow] = {}
    for record in records:
        if record.id:
            earlier = seen.get(record.id)
            if earlier and (earlier.part == record.part or earlier.at == record.at):
                continue
            seen[record.id] = record
        yield record


def _entries(records: Iterator[LogRow]) -> Iterator[Entry]:
    """Converts rows to entries, resolving replies and mentions from earlier messages only."""
    earlier: dict[str, tuple[int, str]] = {}  # number and author, by id
    author_by_name: dict[str, str] = {}
    for number, record in enumerate(records, 1):
        addressees = set(_named(record.text, author_by_name) if record.mentions is None else record.mentions)
        reply_to = 0
        if record.reply_to:
            reply_to, author = earlier.get(record.reply_to, (0, SOMEBODY))
            addressees.add(author)
        addressees.discard(record.author)
        earlier[record.id], author_by_name[record.name.lower()] = (number, record.author), record.author
        to = frozenset(addressees) or NOBODY
        yield Entry(record.at, record.author, record.name, record.text, record.bot, to, record.id, reply_to)


def _named(text: str, author_by_name: dict[str, str]) -> Iterator[str]:
    """Yields the authors @-mentioned in the text. Names may hold spaces, so the longest known one wins."""
    if "@" not in text:
        return
    for after in _MENTION.findall(text.lower()):
        names = [name for end in _NAME_END.finditer(after) if (name := after[: end.start()]) in author_by_name]
        if names:
            yield author_by_name[names[-1]]


def track(items: Iterable[T], label: str) -> Iterable[T]:
    """Wraps an iterable in a progress bar, if stderr is a terminal."""
    if not sys.stderr.isatty():
        return items
    return rich.progress.track(items, label, console=Console(stderr=True), transient=True)
