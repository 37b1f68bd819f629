"""Faults of the disk, told apart from mistakes in SQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlcipher3

from bot.errors import HostError

_DAMAGED = "the file is damaged. Restore the data folder from a backup"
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


def result_code(error: Exception) -> int:
    """SQLite's primary result code, without the detail in its upper bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def disk_faults(name: str) -> Iterator[None]:
    """Raises a fault of the disk as `StoreError`. Bad SQL and broken constraints are bugs, and pass through."""
    try:
        yield
    except sqlcipher3.Error as error:
        if cause := _CAUSES.get(result_code(error)):
            raise StoreError(f"cannot use the database {name}: {cause}.") from error
        raise
