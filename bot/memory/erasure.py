"""Erases items by marking them, which is quick and hides them at once. `bot.store.residue` does the rest."""

import json
from collections import deque
from collections.abc import Collection, Iterable

from bot.domain.place import Place, channel_key
from bot.memory.items import Item, server_scope
from bot.memory.vectors import VectorCache
from bot.store.connection import LISTED, Database, Params, listed
from bot.store.residue import note_residue

REMEMBERED_ERASURES = 20_000


class Eraser:
    def __init__(self, db: Database, cache: VectorCache) -> None:
        self.count = 0
        self._db = db
        self._cache = cache
        self._lately: deque[tuple[int, int]] = deque(maxlen=REMEMBERED_ERASURES)

    def overtook(self, place: Place, item: Item) -> bool:
        """Whether any of the item's messages, members, room or server was erased while it was being summarised."""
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
            f"""SELECT id FROM memory_sources CROSS JOIN memories ON id = memory
            WHERE message IN {LISTED} AND +room = :room""",
            {"room": place.key, **listed(ids)},
        )

    async def room(self, key: str) -> int:
        self._note("room", [key])
        return await self._erase(
            """SELECT id FROM memories WHERE room = :key
            UNION ALL SELECT id FROM memories WHERE parent != 0 AND parent = :key""",
            {"key": key},
        )

    async def server(self, server: int) -> None:
        self._note("server", [server])
        await self._erase("SELECT id FROM memories WHERE scope = ?", (server_scope(server),))

    async def member(self, member: int) -> None:
        self._note("member", [member])
        await self._erase("SELECT memory AS id FROM memory_members WHERE member = ?", (member,))

    async def items(self, ids: Collection[int]) -> None:
        self.count += 1
        await self._erase("SELECT value AS id FROM json_each(:listed)", listed(ids))

    async def expired(self, now: float) -> None:
        await self._erase("SELECT id FROM memories WHERE expires <= ?", (now,))

    def _note(self, kind: str, keys: Iterable[int | str]) -> None:
        self.count += 1
        self._lately.extend((self.count, hash((kind, key))) for key in keys)

    async def _erase(self, select_ids: str, params: Params) -> int:
        async with self._db.transaction() as tx:
            [(found,)] = await tx.fetch(
                f"SELECT json_group_array(DISTINCT id) FROM ({select_ids}) WHERE id NOT IN memory_erased", params
            )
            if not (ids := json.loads(found)):
                return 0
            await tx.execute("INSERT INTO memory_erased SELECT value FROM json_each(?)", (found,))
            await note_residue(tx)
        self._cache.drop_holding(ids)
        return len(ids)
