"""Finds the items that bear on a cue, by meaning and by words together."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

import numpy as np

from bot.memory.cue import Cue
from bot.memory.embedder import Vectors
from bot.memory.item import Kept
from bot.memory.notes import stems
from bot.memory.reach import Reach
from bot.memory.rows import KEPT_COLUMNS, LISTED, OF_PERSONA, PLACE_COLUMNS, kept_from, listed, place_from, scope_of
from bot.memory.shelves import Shelf
from bot.memory.vectors import likeness, unpack
from bot.store.connection import Database

MOST_ITEMS = 3
MOST_FACTS = 5
CANDIDATES = 40
# All in cosines. The right memory can score as low as 0.2, so the floor only keeps out what is plainly unrelated.
FLOOR = 0.25
WORD_WEIGHT = 0.1  # for a word that no other item has
OWN_BONUS = 0.08  # "my" and "I" mean the member being answered
TIMELY_BONUS = 0.08  # their item's day is yesterday, today or tomorrow


@dataclass(frozen=True, slots=True)
class Search:
    db: Database
    reach: Reach
    persona: str
    cue: Cue
    now: float
    today: date

    async def facts(self) -> list[tuple[Kept, bytes | None]]:
        rows = await self.db.fetch(
            f"""SELECT m.vector, {PLACE_COLUMNS}, {KEPT_COLUMNS} FROM {OF_PERSONA}
            WHERE m.subject IN {LISTED} AND m.scope = :scope AND m.expires IS NULL ORDER BY m.id DESC""",
            {"persona": self.persona, "scope": scope_of(self.reach.destination), **listed(self.cue.members)},
        )
        return [(kept_from(row[8:]), row[0]) for row in rows if self.reach.covers(place_from(row[1:8]))]

    def best_facts(self, facts: Sequence[tuple[Kept, bytes | None]], query: Vectors | None) -> list[Kept]:
        scores = likeness(unpack([vector for _, vector in facts]), query)
        scores += [WORD_WEIGHT * len(stems(self.cue.text) & stems(fact.text)) for fact, _ in facts]
        return [facts[at][0] for at in np.argsort(-scores, kind="stable")[:MOST_FACTS]]

    async def items(self, shelf: Shelf, query: Vectors | None) -> list[Kept]:
        meaning = likeness(shelf.vectors, query)
        shared = await self._shared_words(shelf)
        # Where meaning cannot be compared, one uncommon word has to be enough.
        by_words_alone = np.where((meaning == 0) & (shared > 0.5), FLOOR, 0)
        scores = meaning + WORD_WEIGHT * shared + by_words_alone
        scores += OWN_BONUS * np.isin(shelf.subjects, list(self.cue.members))
        timely = np.isin(shelf.ids, await self._timely())
        # To a bare "hey" or "guess how it went", the day's event is what there is to remember.
        scores += timely * (TIMELY_BONUS if self.cue.words else FLOOR)
        passing = np.flatnonzero(scores >= FLOOR)[::-1]  # the newer first among equals
        ranked = passing[np.argsort(-scores[passing], kind="stable")]
        allowed = (int(shelf.ids[at]) for at in ranked if self.reach.covers(shelf.places[at]))
        return await self._first_usable(list(islice(allowed, CANDIDATES)))

    async def _shared_words(self, shelf: Shelf) -> Vectors:
        """For each item, the cue's words that it has, each counting from 1 down to 0 the more items have it."""
        scope = scope_of(self.reach.destination)
        rows = await self.db.fetch(
            """SELECT (SELECT json_group_array(rowid) FROM memory_words WHERE memory_words MATCH value)
            FROM json_each(:listed)""",
            listed(f'scope:{scope} AND text:"{word}"' for word in self.cue.words),
        )
        shared = np.zeros(len(shelf.ids), np.float32)
        for (found,) in rows:
            has_it = np.isin(shelf.ids, json.loads(found))
            if count := int(has_it.sum()):
                shared += has_it * (1 - math.log(count) / math.log(len(shelf.ids) + 100))
        return shared

    async def _timely(self) -> list[int]:
        rows = await self.db.fetch(
            f"""SELECT id FROM memories WHERE subject IN {LISTED} AND scope = :scope
            AND last_day BETWEEN :today - 1 AND :today + 1""",
            {"scope": scope_of(self.reach.destination), "today": self.today.toordinal(), **listed(self.cue.members)},
        )
        return [memory for (memory,) in rows]

    async def _first_usable(self, ranked: Sequence[int]) -> list[Kept]:
        """Read from the database, which has the last word on what still exists."""
        rows = await self.db.fetch(
            f"""SELECT (SELECT json_group_array(message) FROM memory_sources WHERE memory = m.id), {KEPT_COLUMNS}
            FROM {OF_PERSONA} WHERE m.id IN {LISTED} AND +m.expires > :now""",
            {"persona": self.persona, "now": self.now, **listed(ranked)},
        )
        found = {row[1]: kept_from(row[1:]) for row in rows if not self.cue.in_view.issuperset(json.loads(row[0]))}
        distinct: dict[str, Kept] = {}
        for memory in ranked:
            if kept := found.get(memory):
                distinct.setdefault(kept.text, kept)
        return list(distinct.values())[:MOST_ITEMS]
