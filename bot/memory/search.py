"""One look into memory, for one persona and one place."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

import numpy as np

from bot.memory.cue import Cue
from bot.memory.embedder import Embedder, Vectors
from bot.memory.item import Kept
from bot.memory.ranking import WORD_WEIGHT, rank
from bot.memory.reach import Reach
from bot.memory.rows import KEPT_COLUMNS, LISTED, OF_PERSONA, PLACE_COLUMNS, kept_from, listed, place_from, scope_of
from bot.memory.shelves import Shelf
from bot.memory.stems import stems
from bot.memory.vectors import is_readable, likeness, unpack
from bot.store.connection import Database

RECALLED_ITEMS = 3
RECALLED_FACTS = 5
CANDIDATES = 40
FAR_BEHIND = 0.25  # beside a clear match, a faint one is only noise

_ASKS_AROUND = re.compile(r"\b(?:any ?(?:one|body)|some ?(?:one|body)|who (?:here|was|is|has|had))\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Search:
    db: Database
    embedder: Embedder
    reach: Reach
    persona: str
    cue: Cue
    now: float
    today: date

    async def facts(self) -> list[Kept]:
        """Those of whoever is being answered. Nobody else's come up, as they were told in private."""
        rows = await self.db.fetch(
            f"""SELECT m.vector, {PLACE_COLUMNS}, {KEPT_COLUMNS} FROM {OF_PERSONA}
            WHERE m.subject IN {LISTED} AND m.scope = :scope AND m.expires IS NULL ORDER BY m.id DESC""",
            {"persona": self.persona, "scope": scope_of(self.reach.destination), **listed(self.cue.members)},
        )
        rows = [row for row in rows if self.reach.covers(place_from(row[1:8]))]
        facts = [kept_from(row[8:]) for row in rows]
        if len(facts) <= RECALLED_FACTS:
            return facts
        self.embedder.warm_up()
        scores = likeness(unpack([row[0] for row in rows]), await self._embedded(self.cue.text))
        scores += [WORD_WEIGHT * len(stems(self.cue.text) & stems(fact.text)) for fact in facts]
        return [facts[at] for at in np.argsort(-scores, kind="stable")[:RECALLED_FACTS]]

    async def items(self, shelf: Shelf) -> list[Kept]:
        if not shelf.places:
            return []
        # An item starts with whom it is about, so a word that starts items is a name.
        leading = await self._matching(f'text:^"{word}"' for word in self.cue.words)
        named = {word: ids for word, ids in zip(self.cue.words, leading, strict=True) if np.isin(ids, shelf.ids).any()}
        if named:
            about = np.isin(shelf.ids, [memory for ids in named.values() for memory in ids])
        else:
            about = np.isin(shelf.subjects, [] if _ASKS_AROUND.search(self.cue.text) else list(self.cue.members))
        # A name only says whom the cue is about, unless it is all there is: "what is Ana up to?"
        words = [word for word in self.cue.words if word not in named]
        by_word = await self._matching(f'{{text pairs}}:"{word}"' for word in words)
        nameless = re.sub(r"\w+", lambda word: "" if word[0].casefold() in named else word[0], self.cue.text)
        self.embedder.warm_up()
        query = await self._embedded(nameless) if words else None
        open_ended = not words and (named or self.cue.asks_to_recall)
        ranked = rank(shelf, query, by_word, about, shelf.ids[about].tolist() if open_ended else await self._timely())
        allowed = ((int(shelf.ids[at]), score) for at, score in ranked if self.reach.covers(shelf.places[at]))
        scores = dict(islice(allowed, CANDIDATES))
        best = await self._first_usable(list(scores))
        return [kept for kept in best if scores[kept.id] >= scores[best[0].id] - FAR_BEHIND]

    async def _embedded(self, text: str) -> Vectors | None:
        vectors = await self.embedder.embed([text]) if self.embedder.ready and is_readable(text) else None
        return None if vectors is None else vectors.ravel()

    async def _matching(self, phrases: Iterable[str]) -> list[list[int]]:
        rows = await self.db.fetch(
            """SELECT (SELECT json_group_array(rowid) FROM memory_words WHERE memory_words MATCH value)
            FROM json_each(:listed) ORDER BY key""",
            listed(f"scope:{scope_of(self.reach.destination)} AND {phrase}" for phrase in phrases),
        )
        return [json.loads(ids) for (ids,) in rows]

    async def _timely(self) -> list[int]:
        """The items of whoever is being answered whose day is yesterday, today or tomorrow."""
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
        return list(distinct.values())[:RECALLED_ITEMS]
