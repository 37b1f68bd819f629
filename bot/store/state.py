"""Keeps the engine's records across restarts."""

import json
from collections.abc import Iterable

from bot.domain.requests import Record
from bot.store.connection import Database, Row
from bot.store.errors import damaged
from bot.store.residue import note_residue

_SELECT = "SELECT kind, key, server, member, data FROM state"


class StateStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def load(self) -> list[Record]:
        return self._records(await self._db.fetch(f"{_SELECT} ORDER BY kind, key"))

    async def about(self, member: int) -> list[Record]:
        return self._records(await self._db.fetch(f"{_SELECT} WHERE member = ? ORDER BY kind, key", (member,)))

    async def save(self, records: Iterable[Record]) -> None:
        """Saves records in one transaction. One without data is deleted; for the same kind and key, the last wins."""
        latest = {(record.kind, record.key): record for record in records}
        if not latest:
            return
        deleted = [identity for identity, record in latest.items() if record.data is None]
        written = [
            (record.kind, record.key, record.server, record.member, json.dumps(dict(record.data)))
            for record in latest.values()
            if record.data is not None
        ]
        async with self._db.transaction() as tx:
            await tx.execute_many("DELETE FROM state WHERE kind = ? AND key = ?", deleted)
            await tx.execute_many(
                "REPLACE INTO state (kind, key, server, member, data) VALUES (?, ?, ?, ?, ?)", written
            )

    async def erase_server(self, server: int) -> None:
        """Deletes a server's records. Server 0 deletes nothing, as those belong to DMs and the bot itself."""
        await self._erase("server", server)

    async def erase_member(self, member: int) -> None:
        await self._erase("member", member)

    async def _erase(self, column: str, id_: int) -> None:
        async with self._db.transaction() as tx:
            await tx.execute(f"DELETE FROM state WHERE {column} = ? AND {column} != 0", (id_,))
            await note_residue(tx)

    def _records(self, rows: list[Row]) -> list[Record]:
        try:
            return [Record(kind, key, server, member, json.loads(data)) for kind, key, server, member, data in rows]
        except ValueError:  # SQLCipher reads the last page of a long row as zeros when it is damaged
            raise damaged(self._db.name) from None
