"""Finishes erasures in the background: deletes the items that were marked, and then rewrites the file.

Secure deletion wipes a row, but not the copies that SQLite left in the gaps of pages when it moved rows about. Only a
rewrite does that. What is owed stands in the database, so a start takes up what a crash cut short.
"""

import asyncio
import logging
import time
from contextlib import suppress

from bot.base.durations import MINUTE_S
from bot.store.connection import Database, Transaction
from bot.store.errors import StoreError
from bot.store.rewrite import rewrite

log = logging.getLogger(__name__)

BATCH_ITEMS = 10  # deleted in one transaction, which others may have to wait for
# Each rewrite that follows soon on another waits twice as long, so that a flood of erasures cannot wear the disk out.
SHORTEST_WAIT_S, LONGEST_WAIT_S = 1, 10 * MINUTE_S
STOP_GRACE_S = 2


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
