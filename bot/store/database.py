"""Opens the encrypted database: one process at a time, with the right key, at the present schema."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

import filelock
import sqlcipher3

from bot.base.errors import UserError
from bot.store.connection import Database, File, Transaction
from bot.store.errors import StoreError, disk_faults, result_code
from bot.store.keys import KEY_VARIABLE, Key, make_key_file, read_key_file, read_salt
from bot.store.scratch import remove_abandoned

__all__ = ["Database", "StoreError", "Transaction", "open_database", "open_scratch_database"]

DATABASE_NAME = "chimein.db"
LOCK_NAME = "chimein.lock"
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON")

MIGRATIONS = Path(__file__).parent / "migrations"


@asynccontextmanager
async def open_database(data_dir: Path, key: str | None) -> AsyncIterator[Database]:
    """Locks the data folder and opens its database. `key` is CHIMEIN_DB_KEY; without it, a key file is used or made."""
    path = data_dir / DATABASE_NAME
    with claim(data_dir):
        checked_key = await asyncio.to_thread(choose_key, path, key)
        remove_abandoned(data_dir)
        async with _open(await asyncio.to_thread(_file_at, path, checked_key)) as database:
            yield database


@asynccontextmanager
async def open_scratch_database() -> AsyncIterator[Database]:
    """Opens a temporary in-memory database with the full schema."""
    async with _open(None) as database:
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
    """Reads the schema version, which also tests the key. Read-only, as closing a writer would checkpoint the WAL."""
    wrong_key = UserError(
        f"the key in {key.origin} does not open {path}. Use the key that the database was made with; "
        "if this is that key, the file is damaged and needs restoring from a backup. Nothing was changed."
    )
    if not key.secret or "\0" in key.secret:
        raise wrong_key
    try:
        with read_snapshot(path, key, immutable=not has_log) as connection:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])
    except StoreError as error:
        if result_code(error.__cause__) == sqlite3.SQLITE_NOTADB:
            raise wrong_key from None
        raise


@contextmanager
def read_snapshot(
    path: Path, key: Key, name: Path | None = None, *, immutable: bool = False
) -> Iterator[sqlite3.Connection]:
    """Opens a read-only connection to one consistent snapshot. `name` replaces `path` in error messages."""
    uri = f"{path.absolute().as_uri()}?{'immutable=1' if immutable else 'mode=ro'}"
    with disk_faults(str(name or path)):
        while True:  # until the running bot has not put a rewritten file in its place meanwhile
            before = path.stat()
            with closing(connect(uri, key, uri=True)) as connection:
                try:
                    connection.execute("BEGIN")
                    connection.execute("SELECT count(*) FROM sqlite_schema")
                except sqlcipher3.Error:
                    if os.path.samestat(before, path.stat()):
                        raise
                if os.path.samestat(before, path.stat()):
                    yield connection
                    return


def connect(target: str, key: Key | None, *, uri: bool = False) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlcipher3.connect(target, isolation_level=None, uri=uri)
    if key:
        connection.execute(key.pragma())
        connection.execute("PRAGMA cipher_log_level = NONE")  # it would print its own errors beside ours
    return connection


def _file_at(path: Path, key: Key) -> File:
    """Creates the database if need be, and returns it with its derived key, so that reopening it is fast."""
    if not _has_content(path):
        with disk_faults(str(path)):
            _connect_to_write(File(path, key)).close()
    return File(path.resolve(), key.stretched(read_salt(path)))


def _connect_to_write(file: File | None) -> sqlite3.Connection:
    connection = connect(str(file.path), file.key) if file else connect(":memory:", None)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        migrate(connection, read_migrations())
    except BaseException:
        connection.close()
        raise
    return connection


@asynccontextmanager
async def _open(file: File | None) -> AsyncIterator[Database]:
    logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines hold every value that is stored
    database = Database(lambda: _connect_to_write(file), file)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


def read_migrations(folder: Path = MIGRATIONS) -> dict[int, str]:
    scripts: dict[int, str] = {}
    for path in folder.glob("[0-9]*.sql"):
        number = int(path.name.partition("_")[0])
        if number in scripts:
            raise RuntimeError(f"two migrations are numbered {number}")
        scripts[number] = path.read_text(encoding="utf-8")
    return dict(sorted(scripts.items()))


def migrate(connection: sqlite3.Connection, scripts: dict[int, str]) -> None:
    """Applies each pending migration in its own transaction, together with its version number."""
    [(version,)] = connection.execute("PRAGMA user_version")
    for number, script in scripts.items():
        if number > version:
            try:
                connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n;PRAGMA user_version = {number}; COMMIT;")
            except BaseException:
                connection.rollback()
                raise
