"""Stores embeddings as bytes, and keeps those of lately used servers and DMs in RAM."""

import asyncio
import re
from collections.abc import Collection, Sequence

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from bot.domain.place import Place
from bot.llm.encoder import DIMENSIONS, Encoder, Vectors
from bot.memory.items import OF_PERSONA, PLACE_COLUMNS, place_from
from bot.store.connection import Database, Row
from bot.text.times.days import without_dates

SCALE = 400  # a unit vector's parts are almost all under 0.3
_BLOCK_ROWS = 1024
_ATTRIBUTION = re.compile(r"^.{1,40}? (?:said:?|mentioned) (?:they\S* )?")

SCOPE_ITEMS = 25_000  # a server's newest; older ones are not recalled
CACHED_ITEMS = 100_000  # of 408 bytes each
SCOPE_OVERHEAD_ITEMS = 5  # so that empty scopes are bounded too


async def embed_as_int8(encoder: Encoder, texts: Sequence[str]) -> Sequence[bytes | None]:
    """Embeds notes for storing. Each is None if the encoder has not loaded."""
    # What all items have in common would make them all alike.
    gists = [without_dates(_ATTRIBUTION.sub("", text)) for text in texts]
    vectors = await encoder.embed_if_ready(gists)
    packed = {gist: np.clip(np.rint(row * SCALE), -127, 127).astype(np.int8).tobytes() for gist, row in vectors.items()}
    return [packed.get(gist) for gist in gists]


def unpack(blobs: Sequence[bytes | None]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(blob or bytes(DIMENSIONS) for blob in blobs), np.int8).reshape(-1, DIMENSIONS)


def cosines(rows: NDArray[np.int8], query_vector: Vectors | None) -> Vectors:
    """The cosine between each stored vector and the query's. It is NaN where either is missing."""
    found = np.zeros(len(rows), np.float32)
    if query_vector is not None:
        for start in range(0, len(rows), _BLOCK_ROWS):  # so that no wide copy of all the rows is ever made
            found[start : start + _BLOCK_ROWS] = rows[start : start + _BLOCK_ROWS].astype(np.float32) @ query_vector
    return np.where(found == 0, np.nan, found / SCALE)


class ScopeVectors:
    """The embeddings of one persona's notes in one server or DM, oldest first."""

    def __init__(self) -> None:
        self.ids = np.zeros(0, np.int64)
        self.subjects = np.zeros(0, np.int64)
        self.places: list[Place] = []
        self.vectors = unpack([])
        self.behind = True  # there may be newer items in the database

    def extended(self, rows: list[Row]) -> "ScopeVectors":
        """Returns a copy with `rows` appended. It never mutates, as a search may be using this one."""
        places = {place: place_from(place) for place in {row[3:] for row in rows}}
        vectors = ScopeVectors()
        vectors.ids = np.append(self.ids, np.array([row[0] for row in rows], np.int64))[-SCOPE_ITEMS:]
        vectors.subjects = np.append(self.subjects, np.array([row[1] for row in rows], np.int64))[-SCOPE_ITEMS:]
        vectors.vectors = np.concatenate([self.vectors, unpack([row[2] for row in rows])])[-SCOPE_ITEMS:]
        vectors.places = [*self.places, *(places[row[3:]] for row in rows)][-SCOPE_ITEMS:]
        vectors.behind = False
        return vectors


class VectorCache:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cache: LRUCache[tuple[str, str], ScopeVectors] = LRUCache(
            CACHED_ITEMS, lambda vectors: len(vectors.ids) + SCOPE_OVERHEAD_ITEMS
        )
        self._loading = asyncio.Lock()

    @property
    def size(self) -> int:
        return int(self._cache.currsize)

    async def get(self, scope: str, persona: str) -> ScopeVectors:
        key = scope, persona
        async with self._loading:
            vectors = self._cache.setdefault(key, ScopeVectors())
            if not vectors.behind:
                return vectors
            rows = await self._db.fetch(
                f"""SELECT m.id, m.subject, m.vector, {PLACE_COLUMNS} FROM {OF_PERSONA}
                WHERE m.scope = :scope AND m.id > :newest AND +m.expires IS NOT NULL ORDER BY m.id DESC LIMIT :most""",
                {"persona": persona, "scope": scope, "newest": int(vectors.ids.max(initial=0)), "most": SCOPE_ITEMS},
            )
            vectors = vectors.extended(rows[::-1])
            if key in self._cache:  # or it was dropped meanwhile, and holds what has been erased
                self._cache[key] = vectors
            return vectors

    def added(self, scope: str, personas: Collection[str]) -> None:
        for persona in personas:
            if vectors := self._cache.get((scope, persona)):
                vectors.behind = True

    def drop_holding(self, ids: Collection[int]) -> None:
        erased = set(ids)
        for key in [key for key, vectors in self._cache.items() if not erased.isdisjoint(vectors.ids.tolist())]:
            del self._cache[key]

    def drop(self, scopes: Collection[str]) -> None:
        for key in [key for key in self._cache if key[0] in scopes]:
            del self._cache[key]
