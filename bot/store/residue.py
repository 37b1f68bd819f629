"""Finishes erasures in the background: deletes the marked items, and rewrites the file while it is in use.

Secure deletion wipes a row, but not the copies that SQLite left in the gaps of pages. Only a rewrite does that. A
thread makes a clean copy from a snapshot, and repeats on it what was committed meanwhile. Until the copy is renamed
the old file is whole, and what is owed stands in it, so a start takes up what a crash cut short.
"""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from threading import Event

from bot.base.durations import MINUTE_S
from bot.store.connection import Commit, Database, File, Transaction
from bot.store.database import connect
from bot.store.errors import StoreError, disk_faults, require_intact
from bot.store.scratch import scratch_file

log = logging.getLogger(__name__)

BATCH_ITEMS = 10  # deleted in one transaction, which others may have to wait for
# Each rewrite that follows soon on another waits twice as long, so that a flood of erasures cannot wear the disk out.
SHORTEST_WAIT_S, LONGEST_WAIT_S = 1, 10 * MINUTE_S
STOP_GRACE_S = 2

FEW_COMMITS = 2  # which others may be kept waiting for
MOST_CATCH_UPS = 20
STEPS_BETWEEN_LOOKS = 10_000  # SQLite's, for whether the copy is still wanted


async def note_residue(tx: Transaction) -> None:
    await tx.execute("INSERT INTO residue DEFAULT VALUES")
    tx.db.has_residue.set()


async def keep_clean(db: Database) -> None:
    wait_s = SHORTEST_WAIT_S
    while True:
        db.has_residue.clear()
        if not await clean(db):
            db.has_residue.set()
        ended = time.monotonic()
        await db.has_residue.wait()
        if time.monotonic() - ended > LONGEST_WAIT_S:
            wait_s = SHORTEST_WAIT_S
        await _delete_until(db, time.monotonic() + wait_s)
        wait_s = min(2 * wait_s, LONGEST_WAIT_S)


async def clean_briefly(db: Database) -> None:
    """Runs `clean` with a short timeout, so that a large file cannot hold up shutdown."""
    with suppress(TimeoutError):
        async with asyncio.timeout(STOP_GRACE_S):
            await clean(db)


async def clean(db: Database) -> bool:
    """Deletes the items marked as erased, and rewrites the file if needed. Returns whether that succeeded."""
    try:
        await _delete_marked(db)
        # Any item that is marked by now, and not yet deleted, notes its residue again when it is.
        [(latest,)] = await db.fetch("SELECT max(id) FROM residue")
        if latest and db.file:
            await rewrite(db, db.file, latest)
    except StoreError as error:
        log.warning("The last traces of erased data stay until the database can be rewritten: %s", error)
        return False
    except Exception:
        log.exception("Rewriting the database failed, and will be tried again")
        return False
    return True


async def _delete_until(db: Database, deadline: float) -> None:
    """Keeps deleting newly marked items until `deadline`, so that they do not wait for the next rewrite."""
    while (left_s := deadline - time.monotonic()) > 0:
        await asyncio.sleep(min(left_s, SHORTEST_WAIT_S))
        if db.has_residue.is_set():
            db.has_residue.clear()
            with suppress(Exception):  # the rewrite tries again, and reports it
                await _delete_marked(db)
                await db.scrub()


async def _delete_marked(db: Database) -> None:
    while marked := await db.fetch("SELECT memory FROM memory_erased LIMIT ?", (BATCH_ITEMS,)):
        began = time.monotonic()
        async with db.transaction() as tx:
            await tx.execute_many("DELETE FROM memories WHERE id = ?", marked)
            await tx.execute_many("DELETE FROM memory_erased WHERE memory = ?", marked)
            await tx.execute("INSERT INTO residue DEFAULT VALUES")
        await asyncio.sleep(time.monotonic() - began)  # so a run of reads seldom meets a second batch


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
