"""Read-only checks of a database: row counts and integrity. Safe while the bot runs."""

import sqlite3
from pathlib import Path

import sqlcipher3

from bot.store.errors import StoreError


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
