"""Pages that were split or rebalanced can hold old copies of an erased row, until the file is rewritten."""

import logging

from bot.store.connection import Database, Transaction
from bot.store.errors import StoreError

log = logging.getLogger(__name__)


async def note_residue(tx: Transaction) -> None:
    await tx.execute("INSERT INTO residue DEFAULT VALUES")


async def rewrite(db: Database) -> bool:
    """Whether it did. That takes room for a second copy, and the lack of it must not hold up other writes."""
    [(latest,)] = await db.fetch("SELECT max(id) FROM residue")
    if latest is None:
        return False
    try:
        await db.fetch("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
        await db.fetch("VACUUM")
        await db.fetch("DELETE FROM residue WHERE id <= ?", (latest,))
    except StoreError as error:
        log.warning("The last traces of erased data stay until the database can be rewritten: %s", error)
        return False
    await db.scrub()
    return True
