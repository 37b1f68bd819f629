"""Erases items by marking them, which is quick and hides them at once. `bot.store.residue` does the rest."""

import json
from collections.abc import Collection

from bot.domain.place import Place
from bot.memory.items import server_scope
from bot.memory.vectors import VectorCache
from bot.store.connection import LISTED, Database, Params, listed
from bot.store.residue import note_residue


class Eraser:
    def __init__(self, db: Database, cache: VectorCache) -> None:
        self.count = 0
        self._db = db
        self._cache = cache

    async def messages(self, place: Place, ids: Collection[int]) -> None:
        await self._erase(
            f"""SELECT id FROM memory_sources CROSS JOIN memories ON id = memory
            WHERE message IN {LISTED} AND +room = :room""",
            {"room": place.key, **listed(ids)},
        )

    async def room(self, key: str) -> int:
        return await self._erase(
            """SELECT id FROM memories WHERE room = :key
            UNION ALL SELECT id FROM memories WHERE parent != 0 AND parent = :key""",
            {"key": key},
        )

    async def server(self, server: int) -> None:
        await self._erase("SELECT id FROM memories WHERE scope = ?", (server_scope(server),))

    async def member(self, member: int) -> None:
        await self._erase("SELECT memory AS id FROM memory_members WHERE member = ?", (member,))

    async def items(self, ids: Collection[int]) -> None:
        await self._erase("SELECT value AS id FROM json_each(:listed)", listed(ids))

    async def expired(self, now: float) -> None:
        await self._erase("SELECT id FROM memories WHERE expires <= ?", (now,))

    async def _erase(self, select_ids: str, params: Params) -> int:
        async with self._db.transaction() as tx:
            [(found,)] = await tx.fetch(
                f"SELECT json_group_array(DISTINCT id) FROM ({select_ids}) WHERE id NOT IN memory_erased", params
            )
            if not (ids := json.loads(found)):
                return 0
            await tx.execute("INSERT INTO memory_erased SELECT value FROM json_each(?)", (found,))
            await note_residue(tx)
        self.count += 1
        self._cache.drop_holding(ids)
        return len(ids)
