"""Turns SQLite's disk and file errors into StoreError, and checks a database for damage."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlcipher3

from bot.base.errors import HostError

_DAMAGED = "the file is damaged. Stop the bot, and bring back a backup with `chimein restore`"
_UNWRITABLE = "it cannot be written to. Check the permissions of the data folder and its files"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk reported an error. Check that it has free space and is healthy",
    sqlite3.SQLITE_BUSY: "another program has it locked. Close that program",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreError(HostError):
    """The database could not be read or written. It may be tried again."""


def result_code(error: BaseException | None) -> int:
    """SQLite's primary result code, without the detail in its upper bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def disk_faults(name: str) -> Iterator[None]:
    """Raises a fault of the disk as `StoreError`. Bad SQL and broken constraints are bugs, and pass through."""
    try:
        yield
    except MemoryError as error:  # how SQLCipher reports some pages that it cannot decrypt
        raise damaged(name) from error
    except sqlcipher3.Error as error:
        # After such a page, it refuses every write as if the file were read-only.
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY and _is_writable(Path(name)):
            raise damaged(name) from error
        if cause := _CAUSES.get(result_code(error)):
            raise StoreError(f"cannot use the database {name}: {cause}.") from error
        raise


def damaged(name: str) -> StoreError:
    return StoreError(f"cannot use the database {name}: {_DAMAGED}.")


def _is_writable(database: Path) -> bool:
    parts = (database.with_name(database.name + ending) for ending in ("", "-wal", "-shm"))
    return all(os.access(part, os.W_OK) for part in (database.parent, *parts) if part.exists())


def count_rows(connection: sqlite3.Connection) -> dict[str, int]:
    tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    return {table: connection.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for (table,) in tables}


def require_intact(connection: sqlite3.Connection, name: Path, *, quickly: bool = False) -> None:
    """Runs an integrity check, and raises StoreError on damage. `quickly` skips comparing indexes with tables."""
    try:
        intact = connection.execute(f"PRAGMA {'quick' if quickly else 'integrity'}_check(1)").fetchall() == [("ok",)]
        # SQLCipher reads the last page of a long row as zeros when it is damaged, and SQLite's check passes that.
        if connection.execute("PRAGMA table_info(state)").fetchall():
            intact &= not connection.execute("SELECT 1 FROM state WHERE NOT json_valid(data)").fetchall()
    except (sqlcipher3.Error, MemoryError):  # a page that cannot be decrypted
        intact = False
    if not intact:
        raise StoreError(f"{name} is damaged. Stop the bot, and bring back an earlier backup with `chimein restore`.")
