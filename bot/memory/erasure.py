"""Takes items out of the database, and then their last traces out of the file.

Secure deletion wipes a row, but not the copies that SQLite left in the gaps of pages when it moved rows about. Only
rewriting the file and its full-text index does that. It holds up every other use of the database, so it follows at
once only where somebody asked for an erasure, and otherwise daily.
"""

from collections import deque
from collections.abc import Collection, Iterable

from bot.config.values import DAY_S
from bot.engine.place import Place, channel_key
from bot.memory.item import Item
from bot.memory.names import names
from bot.memory.rows import LISTED, listed
from bot.memory.shelves import Shelves
from bot.store.connection import Database, Params
from bot.store.residue import note_residue, rewrite

REMEMBERED_ERASURES = 20_000


class Eraser:
    def __init__(self, db: Database, shelves: Shelves) -> None:
        self.count = 0
        self._db = db
        self._shelves = shelves
        self._next_rewrite = float("-inf")
        self._lately: deque[tuple[int, int]] = deque(maxlen=REMEMBERED_ERASURES)

    def overtook(self, place: Place, item: Item) -> bool:
        """Whether something that the item rests on was erased while the model was writing it."""
        if item.begun is None or item.begun == self.count:
            return False
        rests_on = {
            *(hash(("message", message)) for message in item.sources),
            *(hash(("member", member)) for member in (*item.speakers, *item.named, place.member)),
            *(hash(("room", room)) for room in (place.key, channel_key(place.parent))),
            hash(("server", place.server)),
        }
        return any(count > item.begun and erased in rests_on for count, erased in self._lately)

    async def messages(self, place: Place, ids: Collection[int]) -> None:
        self._note("message", ids)
        await self._erase(
            f"+room = :room AND id IN (SELECT memory FROM memory_sources WHERE message IN {LISTED})",
            {"room": place.key, **listed(ids)},
        )

    async def room(self, key: str) -> int:
        self._note("room", [key])
        erased = await self._erase("room = :key OR (parent AND CAST(parent AS TEXT) = :key)", {"key": key})
        if erased:
            await rewrite(self._db)
        return erased

    async def server(self, server: int) -> None:
        self._note("server", [server])
        await self._erase("server AND server = :server", {"server": server})
        await rewrite(self._db)

    async def member(self, member: int) -> None:
        self._note("member", [member])
        # Others may have named them in a conversation that they took no part in.
        known_as = await self._db.fetch(
            """SELECT DISTINCT scope, name FROM memory_members JOIN memories ON id = memory
            WHERE member = ? AND name NOTNULL""",
            (member,),
        )
        naming = [
            memory
            for scope, name in known_as
            for memory, text, speakers in await self._db.fetch(
                """SELECT id, text, (SELECT group_concat(name, ' ') FROM memory_members WHERE memory = id)
                FROM memories WHERE scope = ?""",
                (scope,),
            )
            if names(text, name) and not names(speakers or "", name)  # a namesake's items are their own
        ]
        await self._erase(
            f"id IN (SELECT memory FROM memory_members WHERE member = :member) OR id IN {LISTED}",
            {"member": member, **listed(naming)},
        )
        await rewrite(self._db)

    async def expired(self, now: float) -> None:
        await self._erase("expires <= :now", {"now": now})
        if now >= self._next_rewrite and await rewrite(self._db):
            self._next_rewrite = now + DAY_S

    def _note(self, kind: str, keys: Iterable[int | str]) -> None:
        self.count += 1
        self._lately.extend((self.count, hash((kind, key))) for key in keys)

    async def _erase(self, condition: str, params: Params) -> int:
        if not await self._db.fetch(f"SELECT 1 FROM memories WHERE {condition} LIMIT 1", params):
            return 0
        async with self._db.transaction() as tx:
            erased = await tx.fetch(f"DELETE FROM memories WHERE {condition} RETURNING scope", params)
            await note_residue(tx)
        self._shelves.drop({scope for (scope,) in erased})
        await self._db.scrub()
        return len(erased)
