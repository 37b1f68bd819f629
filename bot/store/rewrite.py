"""Rewrites the database's file while it is in use.

A thread makes a clean copy from a snapshot, and then repeats on it what was committed meanwhile. Others wait only for
the last few commits and a rename. Until that rename the old file is whole, so a crash loses nothing.
"""

import asyncio
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event

from bot.store.connection import Commit, Database, File
from bot.store.database import connect
from bot.store.errors import StoreError, disk_faults
from bot.store.reading import require_intact
from bot.store.scratch import scratch_file

FEW_COMMITS = 2  # which others may be kept waiting for
MOST_CATCH_UPS = 20
STEPS_BETWEEN_LOOKS = 10_000  # SQLite's, for whether the copy is still wanted


async def rewrite(db: Database, file: File, residue: int) -> None:
    """Rewrites the file to purge deletions up to row id `residue`. On StoreError, nothing has changed."""
    copy, run = _Copy(file), asyncio.get_running_loop().run_in_executor
    with ThreadPoolExecutor(1, "rewrite") as thread, disk_faults(str(file.path)):
        try:
            async with db.recording() as commits:
                await run(thread, copy.make, residue)
                for _ in range(MOST_CATCH_UPS):
                    await run(thread, copy.catch_up, tuple(commits))
                    if len(commits) - copy.commits <= FEW_COMMITS:
                        break
                await db.move_to(copy.path, lambda: run(thread, copy.finish, tuple(commits)))
        except OSError as error:
            raise StoreError(f"cannot copy the database {file.path}: {error.strerror}.") from None
        finally:
            copy.abandoned.set()
            await asyncio.shield(run(thread, copy.held.close))


class _Copy:
    """The clean copy that a rewrite builds. Its methods must all run on one thread."""

    def __init__(self, file: File) -> None:
        self.abandoned = Event()
        self.held = ExitStack()
        self.commits = 0
        self._file = file

    def make(self, residue: int) -> None:
        self.path = self.held.enter_context(scratch_file(self._file.path.parent, self._file.path.stat().st_size))
        with closing(self._connect(f"{self._file.path.absolute().as_uri()}?mode=ro")) as original:
            original.execute("VACUUM INTO ?", (str(self.path),))
        self._connection = self.held.enter_context(closing(self._connect(self.path.absolute().as_uri())))
        for pragma in ("journal_mode = OFF", "synchronous = OFF", "secure_delete = ON", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        # The index keeps the first letters of deleted words, to find its pages by.
        self._connection.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
        self._connection.execute("DELETE FROM residue WHERE id <= ?", (residue,))
        require_intact(self._connection, self._file.path, quickly=True)
        [(self.commits,)] = self._connection.execute("SELECT count FROM commits")

    def catch_up(self, commits: Sequence[Commit]) -> None:
        for commit in commits[self.commits :]:
            self._connection.execute("BEGIN")
            for sql, params in commit:
                self._connection.execute(sql, params).fetchall()
            self._connection.execute("COMMIT")
        self.commits = len(commits)
        self._sync()

    def finish(self, commits: Sequence[Commit]) -> None:
        self.catch_up(commits)
        self._connection.execute("PRAGMA journal_mode = WAL")  # later, this would have to wait for a backup
        self._connection.close()
        self._sync()

    def _sync(self) -> None:
        with self.path.open("r+b") as file:
            os.fsync(file.fileno())

    def _connect(self, uri: str) -> sqlite3.Connection:
        connection = connect(uri, self._file.key, uri=True)
        connection.set_progress_handler(self.abandoned.is_set, STEPS_BETWEEN_LOOKS)
        return connection
