"""Renames stored data when a bot account switches preset, as it is keyed by preset but belongs to the account."""

import hashlib
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.store.connection import Database, Params, Row

log = logging.getLogger(__name__)

KNOWN = "SELECT account, persona FROM accounts"
RECORDS = "SELECT kind, key, server, member, data FROM state WHERE kind NOT IN ('lore', 'tally', 'objections')"
_TABLES = ("memory_personas", "practice_phrases", "practice_studied", "reminders")
_BY_PERSONA = ("personas", "pinned_moods", "drifts", "characters")  # fields of records
_ASIDE = "/"  # no file, and so no preset, has it in its name; two accounts may swap theirs


def account_of(token: str) -> str:
    """A hash that identifies a token's bot account. It covers only the user id, so it survives a token reset."""
    return hashlib.sha256(token.partition(".")[0].encode()).hexdigest()[:16]


async def follow_accounts(db: Database, accounts: Mapping[str, str]) -> None:
    """Moves stored data to each account's current preset, if that changed. `accounts` maps account to preset."""
    if not accounts.items() <= (known := {row[0]: row[1] for row in await db.fetch(KNOWN)}).items():
        records = await db.fetch(RECORDS)
        async with db.transaction() as tx:
            for sql, params in renaming(known, accounts, records):
                await tx.execute(sql, params)


def renaming(
    known: Mapping[str, str], accounts: Mapping[str, str], records: Sequence[Row]
) -> Iterator[tuple[str, Params]]:
    pairs = [(known[account], preset) for account, preset in accounts.items() if account in known]
    moves = {old: new for old, new in pairs if old != new} if known else _inferred(records, set(accounts.values()))
    yield from (("REPLACE INTO accounts VALUES (?, ?)", pair) for pair in accounts.items())
    if not moves:
        return
    for old, new in moves.items():
        log.info("The account that ran as %s now runs as %s, and keeps what it knew.", old, new)
        yield from _renamed_rows(old, _ASIDE + new)
    for new in moves.values():
        yield from _renamed_rows(_ASIDE + new, new)
    yield "INSERT INTO memory_words (memory_words) VALUES ('rebuild')", ()  # it indexes a DM's scope
    changed = []
    for kind, key, server, member, data in records:
        if (renamed := _renamed(record := json.loads(data), moves)) != record:
            yield "DELETE FROM state WHERE kind = ? AND key = ?", (kind, key)
            changed.append((kind, _renamed_key(key, moves), server, member, json.dumps(renamed)))
    yield from (("REPLACE INTO state VALUES (?, ?, ?, ?, ?)", row) for row in changed)


def _inferred(records: Sequence[Row], presets: set[str]) -> dict[str, str]:
    """Guesses the rename in a 0.1.0 database, which recorded no accounts: one preset gone and one new is one bot."""
    ever = {name for kind, *_, data in records if kind == "server" for name in json.loads(data)["personas"]}
    rooms = (json.loads(data)["place"] for kind, _, server, _, data in records if kind == "room" and server)
    for ran in (ever, lately := {name for place in rooms for name in place["personas"]}):
        if len(ran - presets) == len(presets - ran) == 1:
            return dict(zip(ran - presets, presets - ran, strict=True))
    if lately - presets and presets - lately:
        log.warning("Cannot tell which account ran as %s, so what it knew is left aside.", ", ".join(lately - presets))
    return {}


def _renamed_rows(old: str, new: str) -> Iterator[tuple[str, Params]]:
    for table in _TABLES:
        yield f"UPDATE OR REPLACE {table} SET persona = ? WHERE persona = ?", (new, old)
    room = "?2 || substr(room, length(?1) + 1)"  # this and the scope as `dm_place` and `scope_of` make them
    yield (
        f"UPDATE memories SET room = {room}, scope = 'dm' || lower(hex({room})) || 'x0' WHERE instr(room, ?1) = 1",
        (f"dm:{old}:", f"dm:{new}:"),
    )


def _renamed_key(key: str, moves: Mapping[str, str]) -> str:
    """Renames the preset in a record's key: the second part for a DM or a friend, and otherwise the third."""
    parts = key.split(":")
    at = 1 if parts[0] in ("dm", "friend") else 2
    return ":".join(moves.get(part, part) if index == at else part for index, part in enumerate(parts))


def _renamed(value: Any, moves: Mapping[str, str], field: str = "") -> Any:
    if isinstance(value, dict) and field in _BY_PERSONA:
        kept = {name: each for name, each in value.items() if name not in moves}
        return kept | {moves[name]: each for name, each in value.items() if name in moves}
    if isinstance(value, dict):
        return {name: _renamed(each, moves, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, moves, field) for each in value]
    if field in ("persona", "personas"):
        return moves.get(value, value)
    return _renamed_key(value, moves) if field in ("key", "room") else value
