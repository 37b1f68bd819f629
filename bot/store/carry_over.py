"""Carries over what a restore must not undo: opt-outs, erasures, and reminders delivered or cancelled since."""

import json
import secrets
import sqlite3

from pydantic import TypeAdapter

from bot.engine.state.opt_outs import OptOuts
from bot.store import accounts

_OPT_OUTS = TypeAdapter(OptOuts)
_OF_A_MEMBER = ("state", "practice_phrases", "practice_studied", "member_names", "reminder_pings")
_MEMBERS = " UNION ".join(
    f"SELECT member FROM {table}" for table in (*_OF_A_MEMBER, "memory_members", "reminders", "reminder_zones")
)


def carry_opt_outs(replaced: sqlite3.Connection, restored: sqlite3.Connection) -> int:
    """Copies later opt-outs, and erases those members' data. Returns how many could not be copied.

    They are kept by a keyed hash. Where the two keys differ, only members whom the backup knows can be recognised.
    """
    later, kept = _opt_outs(replaced), _opt_outs(restored)
    members = [member for (member,) in restored.execute(_MEMBERS) if member]
    recognised = {member: opt_out for member in members if (opt_out := later.of(member))}
    newer = {
        member: opt_out
        for member, opt_out in recognised.items()
        if not (earlier := kept.of(member)) or earlier.up_to < opt_out.up_to
    }
    for member in newer:
        _erase_member(replaced, restored, member)
    kept.secret = kept.secret or later.secret
    if kept.secret == later.secret:
        for hashed, opt_out in later.by_hash.items():
            kept.by_hash[hashed] = max(opt_out, kept.by_hash.get(hashed, opt_out), key=lambda each: each.up_to)
    else:
        for member, opt_out in newer.items():
            kept.note(member, opt_out)
    if kept.by_hash:
        restored.execute("REPLACE INTO state VALUES ('objections', '', 0, 0, ?)", (_OPT_OUTS.dump_json(kept).decode(),))
    return 0 if kept.secret == later.secret else len(later.by_hash) - len(recognised)


def carry_presets(replaced: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Applies later preset changes to the restored data, so that renamed friendships are not taken as ended."""
    if _has(replaced, "accounts") and (present := dict(replaced.execute(accounts.KNOWN).fetchall())):
        known, records = dict(restored.execute(accounts.KNOWN).fetchall()), restored.execute(accounts.RECORDS)
        for sql, params in accounts.renaming(known, present, records.fetchall()):
            restored.execute(sql, params)


def carry_items(replaced: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Erases the memories that were erased since the backup. Both databases must stem from the same one."""
    erased = _deleted_ids(replaced, restored, "memories")
    if _has(replaced, "memory_erased"):
        erased += replaced.execute("SELECT memory FROM memory_erased")
    restored.executemany("INSERT OR IGNORE INTO memory_erased SELECT id FROM memories WHERE id = ?", erased)


def carry_reminders(replaced: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    restored.executemany("DELETE FROM reminders WHERE id = ?", _deleted_ids(replaced, restored, "reminders"))
    # A repeating one has moved on, and one that was being sent is looked for before it is sent again.
    restored.executemany(
        """UPDATE reminders SET due = ?1, sent_text = ?2, sent_nonce = ?3, sent_by_dm = ?4, sent_at = ?5
        WHERE id = ?6 AND member = ?7 AND text = ?8 AND due <= ?1""",
        replaced.execute("SELECT due, sent_text, sent_nonce, sent_by_dm, sent_at, id, member, text FROM reminders"),
    )


def carry_ended_friendships(replaced: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Deletes friendships and practice phrases removed since the backup, unless another restore came in between."""
    if _restores(replaced) != _restores(restored):
        return
    for table, columns, which in (
        ("state", "kind, key", "kind = 'friend'"),
        ("practice_phrases", "member, persona, language, phrase", "TRUE"),
    ):
        select = f"SELECT {columns} FROM {table} WHERE {which}"
        ended = set(restored.execute(select)).difference(replaced.execute(select))
        restored.executemany(
            f"DELETE FROM {table} WHERE ({columns}) = ({', '.join('?' for _ in columns.split())})", ended
        )


def skip_used_ids(replaced: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Advances the id sequences past those of the replaced database, as a reused id would mislead the next restore."""
    mark = secrets.token_hex(8)
    for table in ("memories", "reminders"):
        ours, theirs = _last_id(restored, table), _last_id(replaced, table)
        restored.execute("INSERT INTO skipped_ids VALUES (?, ?, ?, ?)", (table, ours + 1, theirs, mark))
        restored.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(ours, theirs)))


def _opt_outs(connection: sqlite3.Connection) -> OptOuts:
    row = connection.execute("SELECT data FROM state WHERE kind = 'objections'").fetchone()
    return _OPT_OUTS.validate_python(json.loads(row[0])) if row else OptOuts()


def _erase_member(replaced: sqlite3.Connection, restored: sqlite3.Connection, member: int) -> None:
    restored.execute(
        "INSERT OR IGNORE INTO memory_erased SELECT memory FROM memory_members WHERE member = ?", (member,)
    )
    for table in _OF_A_MEMBER:
        restored.execute(f"DELETE FROM {table} WHERE member = ?", (member,))
    restored.execute("UPDATE reminders SET for_all = 0 WHERE member = ?", (member,))
    # An opt-out leaves these, and an erasure does not.
    for table in ("reminders", "reminder_zones"):
        if not replaced.execute(f"SELECT 1 FROM {table} WHERE member = ?", (member,)).fetchall():
            restored.execute(f"DELETE FROM {table} WHERE member = ?", (member,))


def _deleted_ids(replaced: sqlite3.Connection, restored: sqlite3.Connection, table: str) -> list[tuple[int]]:
    """The ids of the backup's rows in `table` that have since been deleted from the replaced database."""
    skipped = []
    if _has(replaced, "skipped_ids"):
        skipped = replaced.execute("SELECT first, last FROM skipped_ids WHERE name = ?", (table,)).fetchall()
    had = restored.execute(f"SELECT id FROM {table} WHERE id <= ?", (_last_id(replaced, table),))
    missing = set(had).difference(replaced.execute(f"SELECT id FROM {table}"))
    return [(id_,) for (id_,) in missing if not any(first <= id_ <= last for first, last in skipped)]


def _last_id(connection: sqlite3.Connection, table: str) -> int:
    return int(connection.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()[0] or 0)


def _restores(connection: sqlite3.Connection) -> set[tuple[str]]:
    return set(connection.execute("SELECT restore FROM skipped_ids")) if _has(connection, "skipped_ids") else set()


def _has(connection: sqlite3.Connection, table: str) -> bool:
    """Whether the table exists. The replaced database is not migrated, so its schema may be older."""
    return bool(connection.execute(f"PRAGMA table_info({table})").fetchall())
