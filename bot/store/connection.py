"""One connection, shared by many tasks."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiosqlite

from bot.store.errors import StoreError, disk_faults

Params = Sequence[Any] | Mapping[str, Any]
Row = tuple[Any, ...]


class Transaction:
    """The statements of one `Database.transaction()` block."""

    def __init__(self, connection: aiosqlite.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self.ended = False

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        self._require_open()
        with disk_faults(self._name):
            return [tuple(row) for row in await self._connection.execute_fetchall(sql, params)]

    async def execute(self, sql: str, params: Params = ()) -> None:
        await self.fetch(sql, params)

    async def execute_many(self, sql: str, rows: Iterable[Params]) -> None:
        self._require_open()
        with disk_faults(self._name):
            cursor = await self._connection.executemany(sql, list(rows))
            await cursor.close()

    def _require_open(self) -> None:
        if self.ended:
            raise RuntimeError("this transaction has ended")
        # SQLite rolls back by itself on a full disk. Whatever ran next would be committed on its own.
        if not self._connection.in_transaction:
            raise StoreError(f"a write to the database {self._name} was undone by an earlier fault. Check the disk.")


class Database:
    def __init__(self, connection: aiosqlite.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """One at a time. On disk when the block ends; undone if it raises or is cancelled.

        A cancellation that arrives during the commit itself comes too late: the whole transaction is kept.
        """
        async with self._turn():
            transaction = Transaction(self._connection, self._name)
            try:
                with disk_faults(self._name):
                    await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                yield transaction
                await transaction.execute("COMMIT")
            except BaseException:
                # This joins the connection's queue at once, so it runs even if the task is cancelled again.
                with disk_faults(self._name):
                    await self._connection.rollback()
                raise
            finally:
                transaction.ended = True

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        """Reads what is committed. Inside a transaction, use that transaction's `fetch`."""
        async with self._turn():
            with disk_faults(self._name):
                return [tuple(row) for row in await self._connection.execute_fetchall(sql, params)]

    async def scrub(self) -> None:
        """Empties the write-ahead log, which would otherwise keep old copies of erased rows."""
        await self.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._holder is asyncio.current_task():
            raise RuntimeError("this task has a transaction open and would wait for itself; use that transaction")
        async with self._lock:
            self._holder = asyncio.current_task()
            try:
                yield
            finally:
                self._holder = None
