"""The names that members have spoken under, so that an item can be linked to those it names when it is written.

A name counts only for what is said after its owner began to use it, and never for a fact. So taking a nickname gives
nobody a hold on what is already kept.
"""

import json
from collections.abc import Iterable
from dataclasses import replace

from bot.base.durations import DAY_S
from bot.domain.place import Place
from bot.memory.items import Item, server_scope
from bot.store.connection import LISTED, Database, Params, Transaction, listed
from bot.store.residue import note_residue
from bot.text.names import key_word, key_words, plain_name, surely_names

KEPT_S = 90 * DAY_S
MOST_NAMES = 3  # a member's latest in one server
MOST_OVERTAKEN = 50  # items stored between a member's first words under a name and their summary


class Directory:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def note(self, place: Place, spoken: Iterable[tuple[int, str, float]]) -> None:
        """Records the names that members spoke under. `spoken` is (member, name, time), oldest first."""
        times: dict[tuple[int, str], list[float]] = {}
        for member, name, at in spoken:
            times.setdefault((member, plain_name(name)), []).append(at)
        if place.is_dm or not times:
            return
        async with self._db.transaction() as tx:
            for (member, name), used in times.items():
                row = {"member": member, "server": place.server, "name": name, "word": key_word(name), "at": used[-1]}
                whose = "member = :member AND server = :server"
                if await tx.fetch(
                    f"UPDATE member_names SET used_at = max(used_at, :at) WHERE {whose} AND name = :name RETURNING 1",
                    row,
                ):
                    continue
                await tx.execute("INSERT INTO member_names VALUES (:member, :server, :name, :word, :at)", row)
                await tx.execute(
                    f"""DELETE FROM member_names WHERE {whose} AND name IN
                    (SELECT name FROM member_names WHERE {whose} ORDER BY used_at DESC LIMIT -1 OFFSET {MOST_NAMES})""",
                    row,
                )
                await _link_stored(tx, member, place.server, name, since=used[0], most=MOST_OVERTAKEN)

    async def linked(self, tx: Transaction, place: Place, item: Item) -> Item:
        """Returns the item with `named` extended by the members whose names appear in its text."""
        known = await tx.fetch(
            f"SELECT member, name FROM member_names WHERE server = :server AND word IN {LISTED}",
            {"server": place.server, **listed(key_words(item.text))},
        )
        named = {member for member, name in known if _is_named(item.text, item.speakers.values(), name)}
        return replace(item, named=item.named.union(named).difference(item.speakers))

    async def link_older_items(self) -> None:
        """One-off backfill: links the items stored before the directory existed to the members that they name."""
        if not (names := await self._db.fetch("SELECT member, server, name FROM member_names WHERE word IS NULL")):
            return
        async with self._db.transaction() as tx:
            for member, server, name in names:
                await _link_stored(tx, member, server, name, since=0, most=-1)
            await tx.execute_many(
                "UPDATE member_names SET word = ? WHERE member = ? AND server = ? AND name = ?",
                ((key_word(name), member, server, name) for member, server, name in names),
            )

    async def names_of(self, member: int) -> list[str]:
        rows = await self._db.fetch("SELECT DISTINCT name FROM member_names WHERE member = ? ORDER BY name", (member,))
        return [name for (name,) in rows]

    async def erase_member(self, member: int) -> None:
        await self._erase("member = ?", (member,))

    async def erase_server(self, server: int) -> None:
        await self._erase("server = ?", (server,))

    async def expire(self, now: float) -> None:
        await self._erase("used_at < ?", (now - KEPT_S,))

    async def _erase(self, condition: str, params: Params) -> None:
        async with self._db.transaction() as tx:
            if await tx.fetch(f"DELETE FROM member_names WHERE {condition} RETURNING 1", params):
                await note_residue(tx)


def _is_named(text: str, speakers: Iterable[str], name: str) -> bool:
    """Whether the text mentions `name`. False if a speaker has a similar name, as it then means the speaker."""
    return key_word(name) not in map(key_word, speakers) and surely_names(text, name)


async def _link_stored(tx: Transaction, member: int, server: int, name: str, since: float, most: int) -> None:
    if not (word := key_word(name)):
        return
    candidates = await tx.fetch(
        """SELECT id, text, (SELECT json_group_array(name) FROM memory_members WHERE memory = id AND name NOTNULL)
        FROM memories WHERE +expires NOTNULL AND at >= ? AND id IN
        (SELECT rowid FROM memory_words WHERE memory_words MATCH ? ORDER BY rowid DESC LIMIT ?)""",
        (since, f'scope:{server_scope(server)} AND {{text pairs}}:"{word}"', most),
    )
    await tx.execute_many(
        "INSERT OR IGNORE INTO memory_members VALUES (?, ?, NULL)",
        ((memory, member) for memory, text, speakers in candidates if _is_named(text, json.loads(speakers), name)),
    )
