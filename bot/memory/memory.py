"""`Memory`, the interface to long-term memory: storing, recalling and erasing notes and facts."""

import asyncio
import json
import re
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from bot.base.durations import DAY_S
from bot.base.errors import UserError
from bot.base.translation import tr
from bot.cues.reader import Reader
from bot.domain.brief import Brief, Line
from bot.domain.place import Place
from bot.llm.encoder import Encoder
from bot.llm.model import Model
from bot.memory.corrections import worded_like
from bot.memory.directory import Directory
from bot.memory.erasure import Eraser
from bot.memory.items import (
    KEPT_COLUMNS,
    NOT_ERASED,
    PLACE_COLUMNS,
    CanQuote,
    Item,
    StoredItem,
    Thread,
    Visibility,
    as_told,
    dated,
    insert,
    kept_from,
    place_from,
    recollect,
    scope_of,
    share,
)
from bot.memory.recall import Recall
from bot.memory.summary import summarise
from bot.memory.threads import best_thread
from bot.memory.vectors import VectorCache, cosines, embed_as_int8, unpack
from bot.search.query import Query, query_for
from bot.store.connection import LISTED, Database, Transaction, listed
from bot.store.errors import StoreError
from bot.store.sources import Claim, Sources
from bot.text.names import plain_name
from bot.text.prompt_safe import one_line

CHUNK_LINES = 100
FACT_CHARACTERS = 200
MOST_FACTS = 20  # for a member in one server or DM
MOST_OWN = 500  # items that "forget that…" looks through
CLOSE = 0.5  # a cosine; it only leads to an offer
WITHHELD_S = 31 * DAY_S  # a failed summary is tried for 30
CATCH_UP_ITEMS = 32  # embedded and stored together
CATCH_UP_EVERY_S = 30
THREAD_TRIES = 3  # the best may turn out to have been deleted
_MENTION = re.compile(r"<@!?(\d{1,18}|[1-8]\d{18})>")


class Forgotten(NamedTuple):
    erased: list[StoredItem]
    withheld: bool  # there was a line that said so, from which no note will be made
    perhaps: StoredItem | None  # close in meaning only, and so not erased


class Memory:
    def __init__(
        self,
        db: Database,
        model: Model,
        encoder: Encoder,
        reader: Reader,
        can_quote: CanQuote,
        sources: Sources | None = None,
    ) -> None:
        """Without `sources`, recalled items are not checked for deleted or edited source messages."""
        self.directory = Directory(db)
        self._sources = sources
        self._db = db
        self._model = model
        self._encoder = encoder
        self._reader = reader
        self._can_quote = can_quote
        self._cache = VectorCache(db)
        self.eraser = Eraser(db, self._cache)

    async def summarise(self, place: Place, lines: Sequence[Line], now: float, zone: ZoneInfo) -> list[Item]:
        """Turns lines into items for `keep`, storing only the speakers' names. Raises ModelError and UnreadError."""
        if self._sources:
            self._sources.just_read(line.id for line in lines)
        await self.directory.note(place, [(line.author, line.name, line.at) for line in lines if not line.persona])
        withheld = await self._withheld(self._db, (line.id for line in lines))
        items = await summarise(self._model, self._reader, self._encoder, place.server, lines, zone, withheld)
        return [replace(item, read_at=now) for item in items]

    async def keep(self, place: Place, personas: Collection[str], items: Sequence[Item], expires: float) -> None:
        """Embeds and stores items for these personas, skipping any from summarised or withheld messages."""
        if not (items and personas):
            return
        vectors = await embed_as_int8(self._encoder, [item.text for item in items])
        async with self._db.transaction() as tx:
            earlier = await tx.fetch(
                f"""SELECT memory, message FROM memory_sources CROSS JOIN memories m ON id = memory
                WHERE message IN {LISTED} AND +room = :room AND {NOT_ERASED}""",
                {"room": place.key, **listed(source for item in items for source in item.sources)},
            )
            summarised = {message for _, message in earlier}
            summarised |= await self._withheld(tx, (source for item in items for source in item.sources))
            items = [await self.directory.linked(tx, place, item) for item in items]
            added = [
                await insert(tx, place, item, expires, vector)
                for item, vector in zip(items, vectors, strict=True)
                if summarised.isdisjoint(item.sources)
            ]
            await share(tx, [*added, *(memory for memory, _ in earlier)], personas)
        if earlier:
            self._cache.drop({scope_of(place)})
        self._cache.added(scope_of(place), personas)

    async def remember(
        self, place: Place, personas: Collection[str], member: int, name: str, text: str, now: float
    ) -> StoredItem | None:
        """Stores a fact, and returns the member's older item that is closest to it in meaning, if any is close."""
        if len(text) > FACT_CHARACTERS:
            raise UserError(
                tr(
                    "That is {count} characters, and I can keep {fact_characters}. Try a shorter version.",
                    count=len(text),
                    fact_characters=FACT_CHARACTERS,
                )
            )
        fact = one_line(_MENTION.sub("@someone", text), 5 * FACT_CHARACTERS)
        if not fact:
            raise UserError(tr("There is nothing in that to remember. Write the fact out in words."))
        item = Item(
            fact, now, frozenset(), {member: plain_name(name)}, member, frozenset(map(int, _MENTION.findall(text)))
        )
        [vector] = await embed_as_int8(self._encoder, [fact])
        async with self._db.transaction() as tx:
            facts = await tx.fetch(
                f"""SELECT id, room, text FROM memories m
                WHERE subject = ? AND scope = ? AND expires IS NULL AND {NOT_ERASED}""",
                (member, scope_of(place)),
            )
            same = [memory for memory, room, kept in facts if room == place.key and kept.casefold() == fact.casefold()]
            if not same and len(facts) >= MOST_FACTS:
                raise UserError(
                    tr(
                        "I already keep {most_facts} facts about you here, which is the most. `/me forget` erases one.",
                        most_facts=MOST_FACTS,
                    )
                )
            await share(tx, ids := same or [await insert(tx, place, item, None, vector)], personas)
        await self.directory.note(place, [(member, name, now)])
        return await self._closest(fact, [kept for kept in await self.own(member, place) if kept.id not in ids])

    async def own(self, member: int, place: Place | None = None, most: int = MOST_OWN) -> list[StoredItem]:
        """Lists a member's facts, then the notes about them, newest first. Omits others' notes that cite them."""
        found = await self._db.fetch(
            f"""SELECT {KEPT_COLUMNS} FROM memory_members s CROSS JOIN memories m ON m.id = s.memory
            WHERE s.member = :member AND coalesce(m.scope = :scope, TRUE) AND {NOT_ERASED}
            AND (m.subject = :member OR NOT m.subject AND instr(m.text, s.name || ' ') = 1)
            ORDER BY m.expires NOTNULL, m.at DESC, m.id DESC LIMIT :most""",
            {"member": member, "scope": scope_of(place) if place else None, "most": most},
        )
        return [kept_from(row) for row in found]

    async def forget(self, place: Place, member: int, phrase: str, lines: Sequence[Line], now: float) -> Forgotten:
        """Erases a member's own items that match the phrase's words, and withholds matching lines from notes.

        Without a phrase, their last line is meant. From a DM it reaches every server.
        """
        own = await self.own(member, None if place.is_dm else place)
        last = [] if phrase else lines[-1:]
        phrase = phrase or "".join(line.text for line in last)
        items = [own[at] for at in worded_like(phrase, [as_told(kept) for kept in own])]
        said = last or [lines[at] for at in worded_like(phrase, [line.text for line in lines])]
        await self.withhold([line.id for line in said], now)
        await self.eraser.items([kept.id for kept in items])
        return Forgotten(items, bool(said), None if items or not phrase else await self._closest(phrase, own))

    async def forget_item(self, member: int, memory: int) -> StoredItem | None:
        """Erases one of a member's own items and returns it, or returns None if they have no such item."""
        kept = next((kept for kept in await self.own(member, most=-1) if kept.id == memory), None)
        await self.eraser.items([memory] if kept else [])
        return kept

    async def withhold(self, messages: Collection[int], now: float) -> None:
        """Marks messages so that no note is made from them."""
        async with self._db.transaction() as tx:
            rows = [(message, now + WITHHELD_S) for message in messages if message]
            await tx.execute_many("REPLACE INTO memory_withheld VALUES (?, ?)", rows)

    async def recall(
        self, place: Place, brief: Brief, now: float, zone: ZoneInfo, summaries: bool = True, query: Query | None = None
    ) -> dict[int, str]:
        """Returns relevant notes and the facts of whoever is answered, as text by id, newest first per person."""
        query, today = query or await query_for(brief), datetime.fromtimestamp(now, zone).date()
        search = Recall(self._db, self._encoder, Visibility(place, self._can_quote), brief, query, now, today)
        items = await search.notes(await self._cache.get(scope_of(place), brief.preset)) if summaries else []
        found = await self._confirmed(place, [*items, *await search.facts()])
        newest_first = sorted(found, key=lambda kept: (-kept.at, -kept.id))
        of_subject = {each.subject: [kept for kept in newest_first if kept.subject == each.subject] for each in found}
        found = [of_subject[kept.subject].pop(0) for kept in found]
        return {kept.id: str(recollect(dated(kept, zone), now, zone)) for kept in found}

    async def all_kept(self, ids: Collection[int]) -> bool:
        """Whether none of these items has been erased."""
        select = f"SELECT id FROM memories m WHERE id IN {LISTED} AND {NOT_ERASED}"
        return not ids or len(await self._db.fetch(select, listed(ids))) == len(ids)

    async def thread(self, place: Place, preset: str, member: int, now: float, zone: ZoneInfo) -> Thread | None:
        for _ in range(THREAD_TRIES):
            erasures = self.eraser.count
            kept = await best_thread(self._db, Visibility(place, self._can_quote), preset, member, now, zone)
            if kept and await self._confirmed(place, [kept]):
                return Thread(kept.id, recollect(kept, now, zone))
            if erasures == self.eraser.count:
                break
        return None

    async def picked_up(self, thread_id: int, preset: str, now: float) -> None:
        async with self._db.transaction() as tx:
            await tx.execute(
                "UPDATE memory_personas SET picked_up = picked_up + 1, picked_at = ? WHERE memory = ? AND persona = ?",
                (now, thread_id, preset),
            )

    async def put_back(self, thread_id: int, preset: str) -> None:
        async with self._db.transaction() as tx:
            await tx.execute(
                "UPDATE memory_personas SET picked_up = picked_up - 1 WHERE memory = ? AND persona = ?",
                (thread_id, preset),
            )

    async def about(self, member: int) -> list[StoredItem]:
        """Lists a member's facts and all the notes made from their words, oldest first."""
        found = await self._db.fetch(
            f"""SELECT {KEPT_COLUMNS} FROM memory_members s CROSS JOIN memories m ON m.id = s.memory
            WHERE s.member = ? AND s.name NOTNULL AND {NOT_ERASED} ORDER BY m.at, m.id""",
            (member,),
        )
        return [kept_from(row) for row in found]

    async def erase_member(self, member: int) -> None:
        await self.directory.erase_member(member)
        await self.eraser.member(member)

    async def erase_server(self, server: int) -> None:
        await self.directory.erase_server(server)
        await self.eraser.server(server)

    async def expire(self, now: float) -> None:
        await self.directory.expire(now)
        await self.eraser.expired(now)
        async with self._db.transaction() as tx:
            await tx.execute("DELETE FROM memory_withheld WHERE expires <= ?", (now,))
        # This runs on starting too, so the first reply after a restart need not make do with words alone.
        if await self._db.fetch("SELECT 1 FROM memories LIMIT 1"):
            self._encoder.warm_up()

    async def catch_up(self) -> None:
        """Embeds the items that lack a vector, newest first, sleeping between batches for as long as each took."""
        while True:
            missing = await self._db.fetch(
                f"""SELECT id, scope, text FROM memories WHERE id IN (SELECT id FROM memories m
                INDEXED BY memories_without_vector WHERE vector IS NULL AND {NOT_ERASED} ORDER BY id DESC LIMIT ?)""",
                (CATCH_UP_ITEMS,),
            )
            if not missing or await self._encoder.embed([]) is None:
                return
            began = time.monotonic()
            ids, scopes, texts = zip(*missing, strict=True)
            vectors = await embed_as_int8(self._encoder, texts)
            async with self._db.transaction() as tx:
                await tx.execute_many("UPDATE memories SET vector = ? WHERE id = ?", zip(vectors, ids, strict=True))
            self._cache.drop(scopes)
            await asyncio.sleep(time.monotonic() - began)

    async def keep_caught_up(self) -> None:
        """Runs `catch_up` periodically until cancelled."""
        while True:
            with suppress(StoreError):  # on a full disk, words alone serve until the next round
                await self.catch_up()
            await asyncio.sleep(CATCH_UP_EVERY_S)

    async def _closest(self, text: str, among: Sequence[StoredItem]) -> StoredItem | None:
        if not (among and self._encoder.ready) or (query := await self._encoder.embed([text])) is None:
            return None
        ids = listed(kept.id for kept in among)
        vectors = {
            row[0]: row[1] for row in await self._db.fetch(f"SELECT id, vector FROM memories WHERE id IN {LISTED}", ids)
        }
        found = np.nan_to_num(cosines(unpack([vectors.get(kept.id) for kept in among]), query.ravel()))
        return among[int(found.argmax())] if found.max() >= CLOSE else None

    @staticmethod
    async def _withheld(db: Database | Transaction, messages: Iterable[int]) -> set[int]:
        rows = await db.fetch(f"SELECT message FROM memory_withheld WHERE message IN {LISTED}", listed(messages))
        return {message for (message,) in rows}

    async def _confirmed(self, destination: Place, found: list[StoredItem]) -> list[StoredItem]:
        """Filters to items whose source messages are verified, and erases any whose sources were deleted or edited."""
        if not (self._sources and found):
            return found
        erasures, claims = self.eraser.count, await self._claims(destination, found)
        await self._sources.check(claims.values(), destination)
        with suppress(StoreError):  # they are left out all the same
            for claim in claims.values():
                if self._sources.is_gone(claim.place):
                    await self.eraser.room(claim.place.key)
                elif outdated := self._sources.outdated(claim):
                    await self.eraser.messages(claim.place, outdated)
        if erasures != self.eraser.count:  # a member may have erased one during the check
            claims = await self._claims(destination, found)
        return [kept for kept in found if kept.id in claims and self._sources.stands(claims[kept.id], destination)]

    async def _claims(self, destination: Place, found: list[StoredItem]) -> dict[int, Claim]:
        """Loads the Claim of each item that is not erased, by id, in the order of `found`."""
        stored = await self._db.fetch(
            f"""SELECT m.id, m.at, m.read_at,
            (SELECT json_group_array(message) FROM memory_sources WHERE memory = m.id), {PLACE_COLUMNS}
            FROM json_each(:listed) CROSS JOIN memories m ON m.id = value WHERE {NOT_ERASED}""",
            listed(kept.id for kept in found),
        )
        return {
            memory: Claim.of(
                destination if where[0] == destination.key else place_from(tuple(where)),
                json.loads(messages),
                at,
                read_at,
            )
            for memory, at, read_at, messages, *where in stored
        }
