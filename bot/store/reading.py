"""Reads a database without claiming, migrating or changing it, so also while the bot runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlcipher3

from bot.store.database import choose_key, connect
from bot.store.errors import StoreError, disk_faults
from bot.store.keys import Key


def find_key(path: Path, given: str | None) -> Key:
    """For a database that exists. Refuses a missing or wrong key, and a newer version."""
    return choose_key(path, given)


@contextmanager
def read_snapshot(path: Path, key: Key, name: Path | None = None) -> Iterator[sqlite3.Connection]:
    """Every read in the block sees the same moment. `name` stands for `path` in messages."""
    uri = f"{path.absolute().as_uri()}?mode=ro"
    with disk_faults(str(name or path)), closing(connect(uri, key, uri=True)) as connection:
        connection.execute("BEGIN")
        yield connection


def count_rows(connection: sqlite3.Connection) -> dict[str, int]:
    tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    return {table: connection.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for (table,) in tables}


def require_intact(connection: sqlite3.Connection, name: Path) -> None:
    try:
        intact = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlcipher3.Error:  # a page that cannot be decrypted
        intact = False
    if not intact:
        raise StoreError(f"{name} is damaged. Stop the bot, and bring back an earlier backup with `chimein restore`.")
