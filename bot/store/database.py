"""Opens the encrypted database: one process at a time, with the right key, at the present schema."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite
import filelock
import sqlcipher3

from bot.errors import UserError
from bot.store.connection import Database, Transaction
from bot.store.errors import StoreError, disk_faults, result_code
from bot.store.keys import KEY_VARIABLE, Key, make_key_file, read_key_file
from bot.store.schema import migrate, read_migrations

__all__ = ["Database", "StoreError", "Transaction", "open_database", "open_scratch_database"]

DATABASE_NAME = "chimein.db"
LOCK_NAME = "chimein.lock"
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON")


@asynccontextmanager
async def open_database(data_dir: Path, key: str | None) -> AsyncIterator[Database]:
    """`key` is the value of CHIMEIN_DB_KEY. Without one, the key file is used, or made along with a new database."""
    path = data_dir / DATABASE_NAME
    with claim(data_dir):
        checked_key = await asyncio.to_thread(choose_key, path, key)
        async with _open(str(path), checked_key) as database:
            yield database


@asynccontextmanager
async def open_scratch_database() -> AsyncIterator[Database]:
    """The same schema in memory, gone when the block ends."""
    async with _open(":memory:", None) as database:
        yield database


@contextmanager
def claim(data_dir: Path) -> Iterator[None]:
    with ExitStack() as held:
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(data_dir / LOCK_NAME, timeout=0))
        except filelock.Timeout:
            raise UserError(
                f"another chimein is already running on {data_dir}. Stop it first; each bot needs its own data_dir."
            ) from None
        except OSError as error:
            raise UserError(
                f"cannot write to the data folder {data_dir}: {error.strerror}. "
                "Make it a folder that you can write to, or set data_dir to another."
            ) from None
        yield


def choose_key(path: Path, given: str | None) -> Key:
    has_log = _has_content(path.with_name(f"{path.name}-wal"))
    if not _has_content(path):
        if has_log:
            raise UserError(
                f"{path} is missing or empty, but its log {path.name}-wal is still there. "
                "Restore the database, or remove the log to start afresh."
            )
        return Key(given, KEY_VARIABLE) if given else make_key_file(path.parent)
    try:
        key = Key(given, KEY_VARIABLE) if given else read_key_file(path)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}. Check its permissions.") from None
    if _peek_version(path, key, has_log) > max(read_migrations()):
        raise UserError(f"{path} was written by a newer version of chimein. Upgrade chimein. Nothing was changed.")
    return key


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _peek_version(path: Path, key: Key, has_log: bool) -> int:
    """Read-only, since merely closing a writable connection folds the log into a database that we may refuse."""
    wrong_key = UserError(
        f"the key in {key.origin} does not open {path}. Use the key that the database was made with; "
        "if this is that key, the file is damaged and needs restoring from a backup. Nothing was changed."
    )
    if not key.secret or "\0" in key.secret:
        raise wrong_key
    uri = f"{path.absolute().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"
    with disk_faults(str(path)), closing(connect(uri, key, uri=True)) as connection:
        try:
            connection.execute("SELECT count(*) FROM sqlite_schema")
        except sqlcipher3.Error as error:
            if result_code(error) == sqlite3.SQLITE_NOTADB:
                raise wrong_key from None
            raise
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def connect(target: str, key: Key | None, *, uri: bool = False) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlcipher3.connect(target, isolation_level=None, uri=uri)
    if key:
        connection.execute(key.pragma())
        connection.execute("PRAGMA cipher_log_level = NONE")  # it would print its own errors beside ours
    return connection


@asynccontextmanager
async def _open(target: str, key: Key | None) -> AsyncIterator[Database]:
    logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines hold every value that is stored
    with disk_faults(target):
        connection = await aiosqlite.Connection(lambda: connect(target, key), iter_chunk_size=64)
    try:
        with disk_faults(target):
            for pragma in _PRAGMAS:
                await connection.execute_fetchall(f"PRAGMA {pragma}")
            await migrate(connection, read_migrations())
        yield Database(connection, target)
    finally:
        await connection.close()
