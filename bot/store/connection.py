"""One async database connection, shared by many tasks under a lock."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.errors import StoreError, disk_faults
from bot.store.keys import Key

LISTED = "(SELECT value FROM json_each(:listed))"  # a list of any length, as one parameter

Params = Sequence[Any] | Mapping[str, Any]
Row = tuple[Any, ...]

BUSY_WAIT_MS = 5000
Commit = list[tuple[str, Params]]


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    key: Key


class Transaction:
    """The statements of one `Database.transaction()` block.

    A rewrite repeats them on its copy, so they must give the same result each time: no `random()`, and no time of day.
    """

    def __init__(self, db: "Database", connection: aiosqlite.Connection) -> None:
        self.db = db
        self.statements: Commit = []
        self.ended = False
        self._connection = connection
        self._name = db.name

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        self._require_open()
        with disk_faults(self._name):
            rows = await self._connection.execute_fetchall(sql, params)
        self.statements.append((sql, params))
        return [tuple(row) for row in rows]

    async def execute(self, sql: str, params: Params = ()) -> None:
        await self.fetch(sql, params)

    async def execute_many(self, sql: str, rows: Iterable[Params]) -> None:
        self._require_open()
        with disk_faults(self._name):
            cursor = await self._connection.executemany(sql, listed := list(rows))
            await cursor.close()
        self.statements += ((sql, params) for params in listed)

    def _require_open(self) -> None:
        if self.ended:
            raise RuntimeError("this transaction has ended")
        # SQLite rolls back by itself on a full disk. Whatever ran next would be committed on its own.
        if not self._connection.in_transaction:
            raise StoreError(f"a write to the database {self._name} was undone by an earlier fault. Check the disk.")


class Database:
    def __init__(self, connect: Callable[[], sqlite3.Connection], file: File | None) -> None:
        self.file = file  # None in memory
        self.has_residue = asyncio.Event()
        self._connect = connect
        self._connection: aiosqlite.Connection
        self._is_open = False
        self.name = str(file.path) if file else ":memory:"
        self._recorded: list[Commit] | None = None
        self._recorded_changes = 0  # the connection's own count, which shows a write that the record lacks
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None

    async def open(self) -> None:
        with disk_faults(self.name):
            self._connection = await aiosqlite.Connection(self._connect, iter_chunk_size=64)
        self._is_open = True

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Runs the block as a transaction, under the lock. Commits at its end; rolls back on error or cancellation.

        A cancellation that arrives during the commit itself comes too late: the whole transaction is kept.
        """
        async with self._turn():
            transaction = Transaction(self, self._connection)
            try:
                with disk_faults(self.name):
                    await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                recorded = self._recorded if await self._is_all_recorded() else None
                yield transaction
                await self._commit(transaction, recorded)
            except BaseException:
                # This joins the connection's queue at once, so it runs even if the task is cancelled again.
                with disk_faults(self.name):
                    await self._connection.rollback()
                raise
            finally:
                transaction.ended = True

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        """Reads what is committed. Inside a transaction, use that transaction's `fetch`."""
        async with self._turn():
            with disk_faults(self.name):
                return [tuple(row) for row in await self._connection.execute_fetchall(sql, params)]

    async def scrub(self) -> None:
        """Truncates the write-ahead log to drop copies of erased rows, unless a backup or a rewrite is reading it."""
        async with self._turn():
            with disk_faults(self.name):
                await self._connection.executescript(
                    f"PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = {BUSY_WAIT_MS}"
                )

    @asynccontextmanager
    async def recording(self) -> AsyncIterator[list[Commit]]:
        """Yields a list that collects each commit's statements, for replay. The table `commits` counts them."""
        commits: list[Commit] = []
        async with self._turn():
            if self._recorded is not None:
                raise StoreError(f"the database {self.name} is being rewritten already.")
            await self._connection.execute_fetchall("UPDATE commits SET count = 0")
            self._recorded_changes = await self._changes()
            self._recorded = commits
        try:
            yield commits
        finally:
            self._recorded = None

    async def move_to(self, copy: Path, finish: Callable[[], Awaitable[None]]) -> None:
        """Replaces the database file with `copy`, after `finish` has updated it. Holds the lock throughout."""
        moving = asyncio.create_task(self._move_to(copy, finish))
        try:
            await asyncio.shield(moving)
        except asyncio.CancelledError:
            await asyncio.gather(moving, return_exceptions=True)
            raise

    async def _move_to(self, copy: Path, finish: Callable[[], Awaitable[None]]) -> None:
        async with self._turn():
            if not await self._is_all_recorded():
                raise StoreError(f"a write to {self.name} was cut short while it was being copied.")
            await finish()
            # This removes the log, which would not fit the copy. It fails while another process has the file open.
            await self._connection.execute_fetchall("PRAGMA journal_mode = DELETE")
            await self._connection.close()
            self._is_open, self._recorded = False, None
            await asyncio.to_thread(copy.replace, self.name)

    async def _commit(self, transaction: Transaction, recorded: list[Commit] | None) -> None:
        if recorded is None or await self._changes() == self._recorded_changes:
            await transaction.execute("COMMIT")
        else:
            statements = list(transaction.statements)
            await transaction.execute("UPDATE commits SET count = count + 1")
            await transaction.execute("COMMIT")
            recorded.append(statements)
            self._recorded_changes = await self._changes()

    async def _is_all_recorded(self) -> bool:
        return self._recorded is not None and await self._changes() == self._recorded_changes

    async def _changes(self) -> int:
        [(changes,)] = await self._connection.execute_fetchall("SELECT total_changes()")
        return int(changes)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._holder is asyncio.current_task():
            raise RuntimeError("this task has a transaction open and would wait for itself; use that transaction")
        async with self._lock:
            self._holder = asyncio.current_task()
            try:
                if not self._is_open:  # after a rewrite
                    await self.open()
                yield
            finally:
                self._holder = None


def listed(values: Iterable[int | str]) -> dict[str, str]:
    return {"listed": json.dumps(list(values))}
